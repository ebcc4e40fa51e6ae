import { normalizeEncoding } from '@exodus/bytes/encoding.js';
import { z } from 'zod';

/** What a column of the utterance table can mean. */
export const ROLES = [
  'id',
  'group',
  'recording',
  'speaker',
  'label',
  'text',
  'asr',
  'audio',
  'channel',
  'video',
  'openface',
  'start',
  'end',
] as const;
export type Role = (typeof ROLES)[number];

/** The tracker whose files are fetched from their makers. */
export const BUILT_IN_TRACKER = 'mediapipe';

const cell = z.union([z.string(), z.number(), z.boolean()]);
const cells = z.union([cell, z.array(cell)]);
const path = z.string().min(1);
const paths = z.union([path, z.array(path).min(1)]);
const clip = path.includes('{id}').optional();
const pathsByLevel = z.union([paths, z.record(z.string(), paths)]);

const pattern = z.string().refine((source) => {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}, 'not a regular expression');

const column = z.union([z.string(), z.strictObject({ from: z.string(), match: pattern })]);
const columnByRole = Object.fromEntries(ROLES.map((role) => [role, column])) as Record<Role, typeof column>;

export const corpusSchema = z.strictObject({
  utterances: paths.describe(
    'Tables (CSV, TSV, xlsx) or transcripts (ELAN, TextGrid, WebVTT, SRT): a path, a glob or a list.',
  ),
  synthetic: z.boolean().optional().describe('Marks made-up data as such in every result.'),
  encoding: z
    .string()
    .refine(normalizeEncoding, 'not a known text encoding')
    .optional()
    .describe('Of text files with no byte-order mark. Default: utf-8.'),
  columns: z
    .strictObject({ ...columnByRole, label: z.union([column, z.array(column).min(1)]) })
    .partial()
    .optional()
    .describe(
      'Your name for a column, or the part of one that a regular expression captures. "file" is the name of the file. "label" may list a column for each coder.',
    ),
  where: z
    .record(z.string(), z.union([cells, z.strictObject({ not: cells })]))
    .optional()
    .describe('Keep only the rows with (or, under "not", without) these values.'),
  marks: z
    .enum(['jefferson', 'chat', 'remove'])
    .optional()
    .describe('What brackets and codes in the transcript mean. Needed only where brackets may hold speech.'),
  spellings: z
    .record(z.string(), cell)
    .optional()
    .describe('Spellings of the same word, such as { uh-huh: mm-hmm }, for WER and for the models.'),
  labels: z
    .strictObject({
      tier: z
        .union([z.string(), z.array(z.string())])
        .optional()
        .describe('The ELAN or Praat tiers that hold the labels; * matches anything.'),
      table: paths.optional().describe('Tables of labels, matched by id or by time.'),
      merge: z
        .record(z.string(), cell)
        .optional()
        .describe('Labels to rename, such as { disagree: conflict }.'),
      drop: z.array(cell).optional().describe('Labels whose rows are left out.'),
      blank: cell.optional().describe('The class of rows with no label, or "drop" to leave them out.'),
      split: z
        .union([z.string().min(1), z.array(z.string().min(1)).min(1)])
        .optional()
        .describe('What stands between several codes in one cell, such as ";".'),
      prefer: z
        .array(cell)
        .optional()
        .describe('Of several codes, the one that is listed first here counts.'),
      disagree: z
        .string()
        .min(1)
        .optional()
        .describe(
          "Where coders disagree: drop, majority, first, prefer, or the name of one coder's tier, column or table.",
        ),
    })
    .optional(),
  speakers: path
    .optional()
    .describe('A table with a row for each speaker. Its columns serve "by" and "where".'),
  recordings: z
    .union([path, z.array(z.record(z.string(), cell))])
    .optional()
    .describe(
      'A table or a list with a row for each recording: recording, group, audio, video, openface, offset, left, right.',
    ),
  clips: z
    .strictObject({ audio: clip, video: clip, openface: clip })
    .optional()
    .describe('A file for each utterance, where the table has no column for it: a path with {id} in it.'),
  seats: z
    .record(z.string(), z.union([z.enum(['left', 'middle', 'right']), z.int().min(1)]))
    .optional()
    .describe('Where each speaker sits in the image, where that never changes. Numbers count from the left.'),
  tracker: path
    .optional()
    .describe(
      'Track the faces in the videos: mediapipe (from its makers), or a folder that holds its two model files.',
    ),
  confidence: z
    .number()
    .min(0)
    .max(1)
    .optional()
    .describe('A tracked face with less confidence than this is lost. Default: 0.5.'),
  channels: z.record(z.string(), z.int().min(1)).optional().describe("Each speaker's audio channel, from 1."),
  asr: z
    .record(z.string(), pathsByLevel)
    .optional()
    .describe(
      'Named recognisers: a column, or files (WebVTT, SRT, Whisper JSON, a table by id), or files for each SNR.',
    ),
  faces: z
    .strictObject({ speaker: paths.optional(), listener: paths.optional() })
    .optional()
    .describe('Ready-made face features by id (CSV or .npy), in place of OpenFace files.'),
  vectors: z
    .strictObject({ text: pathsByLevel.optional(), audio: pathsByLevel.optional() })
    .optional()
    .describe('Ready-made text or audio features by id: files of the clean level, or files for each level.'),
});

/** The `corpus` section of a study file. */
export type CorpusSettings = z.infer<typeof corpusSchema>;
