import { InputError } from '@noisegrid/corpus';
import { z } from 'zod';

const share = z.number().min(0).max(1);

const schema = z.object({
  pairs: z.int().min(1).max(2000).default(25),
  utterances: z.int().min(1).max(500_000).default(9943),
  seed: z.int().default(1),
  textSignal: share.default(0.7),
  audioSignal: share.default(0.65),
  faceSignal: share.default(0.6),
  snr: z.number().min(-20).max(80).default(25),
  snrSpread: z.number().min(0).max(40).default(4),
  faceLoss: share.default(0.15),
});

export interface SimulateOptions {
  /** Default: 25. */
  pairs?: number;
  /** In all. Default: 9,943. */
  utterances?: number;
  seed?: number;
  /** How often a moment of confusion or conflict shows in each modality, 0 to 1. At 0 the modality knows nothing. */
  textSignal?: number;
  audioSignal?: number;
  faceSignal?: number;
  /** Ordinary speech over the room's noise, in dB; each pair's room is within `snrSpread` of it. */
  snr?: number;
  snrSpread?: number;
  /** How often a learner's face is lost for most of an utterance. */
  faceLoss?: number;
}

export type Settings = Required<SimulateOptions>;

/** Keeps each recording well inside the limit on the length of audio. */
const MOST_PER_PAIR = 5000;

export function settingsOf(options: SimulateOptions): Settings {
  const { data, error } = schema.safeParse(options);
  if (!data)
    throw new InputError(
      error.issues.map(({ path, message }) => ({
        cause: `${path.join('.')}: ${message}.`,
        fix: 'See "noisegrid simulate --help".',
      })),
    );
  if (data.utterances < data.pairs || data.utterances > MOST_PER_PAIR * data.pairs) {
    throw new InputError({
      cause: `Each pair needs 1 to ${MOST_PER_PAIR} utterances.`,
      fix: 'Change --pairs or --utterances.',
    });
  }
  return data;
}
