import { canonical, corpusSchema, FACE_COLUMNS, MODALITIES, type FaceBlock } from '@noisegrid/corpus';
import { z } from 'zod';
import { levelsSchema } from './grid.ts';

export const TRAININGS = ['clean', 'mixed', 'matched'] as const;
export type Training = (typeof TRAININGS)[number];

/** One value or a list of them, read as a list. */
const list = <T extends z.ZodType>(item: T) =>
  z.union([item, z.array(item).min(1)]).transform((value) => [...new Set([value].flat())] as z.output<T>[]);

const faceBlock = z.enum(Object.keys(FACE_COLUMNS) as [FaceBlock]);

const encoder = z.strictObject({
  model: z.string(),
  layer: z
    .int()
    .min(0)
    .optional()
    .describe('The layer whose output is averaged. Default: the last for text, the middle one for audio.'),
  precision: z
    .enum(['int8', 'float32'])
    .optional()
    .describe('Of the layers that are not fine-tuned. Default: int8 on a CPU, float32 on a GPU.'),
  tune: z
    .union([z.int().min(0), z.literal('all')])
    .optional()
    .describe('How many of the top layers of a text encoder to fine-tune in each fold.'),
  epochs: z.int().min(1).max(100).optional().describe('Of fine-tuning. Default: 3.'),
  rate: z
    .number()
    .positive()
    .max(0.1)
    .optional()
    .describe('Of fine-tuning. Default: 2e-4 for up to four layers, else 5e-5.'),
});
export type EncoderSettings = z.infer<typeof encoder>;

const external = z.strictObject({
  reads: z.enum(MODALITIES),
  command: z
    .array(z.union([z.string(), z.int()]).transform(String))
    .min(1)
    .describe("The program, then each argument. It runs in the study's folder, with no shell."),
  trains: z
    .boolean()
    .default(true)
    .describe('If false, one run answers for every fold and kind of training.'),
});

const share = z.number().min(0).lt(1);

const condition = z.strictObject({
  room: z
    .union([z.number().min(0).max(5), z.string().min(1)])
    .optional()
    .describe('The path of an impulse response, or a reverberation time in seconds.'),
  snr: levelsSchema
    .optional()
    .describe('Speech over added noise in dB: one level or several. Default: clean.'),
  band: z
    .tuple([z.number().min(0), z.number().min(200)])
    .refine(
      ([low, high]) => high >= low + 200 && low < 7800,
      'expected [low, high] in Hz, at least 200 apart and from under 7800',
    )
    .optional()
    .describe('The lowest and highest frequencies that the device passes, in Hz.'),
  clip: share.optional().describe('The share of samples that are clipped in speech of the usual level.'),
  dropouts: share.optional().describe('The share of 20 ms packets that are lost.'),
  video: z
    .strictObject({
      face_pixels: z.number().min(8).optional().describe('Shrink the picture until a face is this wide.'),
      blur: z
        .number()
        .min(0)
        .max(0.5)
        .optional()
        .describe("The blur's deviation, as a share of a face's width."),
      light: z
        .number()
        .gt(0)
        .max(1)
        .optional()
        .describe('The share of the light that is left. Sensor noise rises as it falls.'),
      crf: z
        .int()
        .min(0)
        .max(51)
        .optional()
        .describe('Compress with H.264 at this rate factor: 23 is usual, and 51 the worst.'),
    })
    .optional()
    .describe('A worse camera, in whose frames the faces are tracked again. Needs corpus.tracker.'),
  face: levelsSchema.optional().describe('One face level. Default: both.'),
  asr: z
    .string()
    .min(1)
    .optional()
    .describe(
      'whisper-tiny, whisper-base, whisper-small, wav2vec, a hub id, a folder, or a name in corpus.asr.',
    ),
  language: z.string().optional().describe("For Whisper: the talk's language, such as de. Default: en."),
});

export const studySchema = z.strictObject({
  corpus: corpusSchema,
  features: z
    .strictObject({
      text: z
        .union([z.string(), encoder])
        .default('tfidf')
        .describe('tfidf, bert, roberta, a hub id, or a local folder or ONNX file.'),
      audio: z
        .union([z.string(), encoder])
        .default('acoustic')
        .describe('acoustic, loudness, pitch, mfcc, wav2vec, a hub id, or a local folder or ONNX file.'),
      face: list(faceBlock)
        .default(['action-units'])
        .describe('With corpus.tracker, the default is expression, and pose can be added.'),
    })
    .prefault({}),
  noise: z
    .strictObject({
      audio: z
        .string()
        .default('babble')
        .describe('babble, white, pink, or the path of a recording of noise.'),
      text: z
        .enum(['replay', 'sound-alike', 'paper', 'learned'])
        .optional()
        .describe(
          "The kind of word errors. Default: replay if the corpus has a recogniser's output; else sound-alike, with limits under paper too.",
        ),
      detector: z
        .string()
        .default('built-in')
        .describe('What finds speech: built-in, silero (from its makers), or the path of silero_vad.onnx.'),
      normalise: z
        .boolean()
        .default(true)
        .describe("Remove case, punctuation and transcribers' marks from text."),
    })
    .prefault({}),
  grid: z
    .strictObject({
      wer: levelsSchema.optional().describe('Default: 0 to 1 in steps of 0.01.'),
      snr: levelsSchema
        .optional()
        .describe(
          'Speech over added noise in dB. Default: clean, and -10 to 30 in steps of 1, or of 5 with an audio encoder.',
        ),
      face: levelsSchema.optional().describe('Default: both, speaker, listener, neither.'),
    })
    .prefault({}),
  conditions: z
    .record(z.string(), condition)
    .optional()
    .describe(
      'Whole set-ups by name: a room, added noise, a device, a camera, a face level and a recogniser.',
    ),
  models: list(z.string())
    .optional()
    .describe(
      'text, audio, face, a fusion, or a fusion of some modalities such as tensor:text+audio. Default: all that the corpus supports.',
    ),
  fusions: z
    .record(z.string().regex(/^[a-z][a-z0-9-]*$/), z.string())
    .optional()
    .describe('Your own fusions: a name in lower case, and the path of its module.'),
  external: z
    .record(z.string().regex(/^[a-z][a-z0-9-]*$/), external)
    .optional()
    .describe('Your own models: a name in lower case, the modality that each reads, and its command.'),
  training: list(z.enum(TRAININGS)).default(['clean', 'mixed']),
  folds: z
    .strictObject({
      count: z.int().min(2).max(100).default(5),
      grouped: z
        .boolean()
        .default(true)
        .describe('Keep each group in one fold. Without this, scores are optimistic for new groups.'),
      scripted: z
        .boolean()
        .optional()
        .describe('Different groups read the same script, so the same talk in two groups is no copy.'),
    })
    .prefault({}),
  fit: z
    .strictObject({
      epochs: z.int().min(1).max(10_000).default(100),
      patience: z
        .int()
        .min(1)
        .optional()
        .describe(
          'Epochs without a better validation score before training stops. Default: 9 for a small corpus, down to 3 for a large one; 10 under the paper recipe.',
        ),
      batch: z
        .int()
        .min(2)
        .max(1024)
        .optional()
        .describe('Default: 128 for a small corpus, up to 512 for a large one; 128 under the paper recipe.'),
      recipe: z
        .enum(['steady', 'paper'])
        .default('steady')
        .describe(
          'How networks learn: with class weights, weight decay and averaging, or with SMOTE and Adam as in the paper.',
        ),
      standardise: z
        .enum(['auto', 'speaker', 'corpus'])
        .default('auto')
        .describe(
          'Whether audio and face features become z-scores within each speaker or over the corpus. Default: chosen on the training groups.',
        ),
    })
    .prefault({}),
  seed: z.int().default(1),
  repeats: z
    .int()
    .min(1)
    .max(100)
    .default(1)
    .describe('Average over this many seeds, counting up from "seed".'),
  tolerance: z
    .number()
    .gt(0)
    .lt(1)
    .default(0.2)
    .describe('The share of the margin over the baseline that a model may lose and stay over the floor.'),
  floor: z
    .number()
    .min(0)
    .max(1)
    .optional()
    .describe('The score that a model must keep. Default: from "tolerance" and the best single modality.'),
  target: z
    .union([z.string(), z.number()])
    .transform((name) => canonical(String(name)))
    .optional()
    .describe('The class by whose F1 the limits and the verdict go. Default: macro-F1.'),
  by: list(z.string())
    .optional()
    .describe(
      'Columns, or the observed snr, posterior_snr or face_condition, by which the scores are also split.',
    ),
  within: z.string().optional().describe('As "by", but models are trained and tested within each bin.'),
  bin: z.number().min(0.5).default(5).describe('The width of an observed-SNR bin, in dB.'),
  predictions: list(
    z.strictObject({
      wer: levelsSchema.optional(),
      snr: levelsSchema.optional(),
      face: levelsSchema.optional(),
    }),
  )
    .optional()
    .describe(
      'Cells whose out-of-fold predictions are written. An axis that is left out is at its cleanest.',
    ),
});

/** A study file's contents. */
export type StudyFile = z.input<typeof studySchema>;

export type StudySettings = z.output<typeof studySchema>;

export const studyJsonSchema = (): object => ({
  title: 'noisegrid study',
  ...z.toJSONSchema(studySchema, { io: 'input', target: 'draft-7' }),
});
