import { corpusSchema, FACE_COLUMNS, type FaceBlock } from '@noisegrid/corpus';
import { z } from 'zod';
import { levelsSchema } from './grid.ts';

export const TRAININGS = ['clean', 'mixed', 'matched'] as const;
export type Training = (typeof TRAININGS)[number];

/** One value or a list of them, read as a list. */
const list = <T extends z.ZodType>(item: T) => z.union([item, z.array(item).min(1)]).transform((value) => [...new Set([value].flat())] as z.output<T>[]);

const faceBlock = z.enum(Object.keys(FACE_COLUMNS) as [FaceBlock]);

export const studySchema = z.strictObject({
  corpus: corpusSchema,
  features: z
    .strictObject({
      text: z.enum(['tfidf']).default('tfidf'),
      audio: z.enum(['acoustic', 'loudness', 'pitch', 'mfcc']).default('acoustic'),
      face: list(faceBlock).default(['action-units']),
    })
    .prefault({}),
  noise: z
    .strictObject({
      audio: z.string().default('babble').describe('babble, white, pink, or the path of a recording of noise.'),
      text: z.enum(['paper']).default('paper').describe('The kind of word errors.'),
      detector: z.string().default('built-in').describe('What finds speech: built-in, silero (from the hub), or the path of silero_vad.onnx.'),
      normalise: z.boolean().default(true).describe("Remove case, punctuation and transcribers' marks from text."),
    })
    .prefault({}),
  grid: z
    .strictObject({
      wer: levelsSchema.optional().describe('Default: 0 to 0.5 in steps of 0.01.'),
      snr: levelsSchema.optional().describe('Speech over added noise in dB. Default: clean, and -10 to 30 in steps of 1.'),
      face: levelsSchema.optional().describe('Default: both, speaker, listener, neither.'),
    })
    .prefault({}),
  models: list(z.string()).optional().describe('text, audio, face, a fusion, or a fusion of some modalities such as tensor:text+audio. Default: all that the corpus supports.'),
  training: list(z.enum(TRAININGS)).default(['clean', 'mixed']),
  folds: z
    .strictObject({
      count: z.int().min(2).max(100).default(5),
      grouped: z.boolean().default(true).describe('Keep each group in one fold. Without this, scores are optimistic for new groups.'),
    })
    .prefault({}),
  fit: z
    .strictObject({
      epochs: z.int().min(1).max(10_000).default(100),
      patience: z.int().min(1).default(10).describe('Epochs without a better validation score before training stops.'),
      batch: z.int().min(2).max(1024).default(128),
    })
    .prefault({}),
  seed: z.int().default(1),
  repeats: z.int().min(1).max(100).default(1).describe('Average over this many seeds, counting up from "seed".'),
  tolerance: z.number().gt(0).lt(1).default(0.2).describe('The share of the margin over the baseline that a model may lose and still hold.'),
  floor: z.number().min(0).max(1).optional().describe('The macro-F1 that a model must keep. Default: from "tolerance" and the best single modality.'),
  by: list(z.string()).optional().describe('Columns by whose values the scores are also split.'),
  predictions: list(z.strictObject({ wer: levelsSchema.optional(), snr: levelsSchema.optional(), face: levelsSchema.optional() }))
    .optional()
    .describe('Cells whose out-of-fold predictions are written. An axis that is left out is at its cleanest.'),
});

/** A study file's contents. */
export type StudyFile = z.input<typeof studySchema>;

export type StudySettings = z.output<typeof studySchema>;

export const studyJsonSchema = (): object => ({ title: 'noisegrid study', ...z.toJSONSchema(studySchema, { io: 'input', target: 'draft-7' }) });
