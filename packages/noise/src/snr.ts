import { median } from '@noisegrid/corpus';

/** Clips shorter than this many samples (80 ms) count as missing. */
const SHORTEST = 1280;

export const decibels = (ratio: number): number => 10 * Math.log10(ratio);

/** Whether a clip holds anything to measure. An offset alone is no sound. */
export const hasSound = (clip: Float32Array): boolean =>
  clip.length >= SHORTEST && clip.some((sample) => sample !== clip[0]);

/** Why an utterance's noise cannot be measured. */
export type UnknownSnr = 'no speech' | 'no pause' | 'gated pauses';

/** Mean squares in one utterance. */
export interface Powers {
  /** Of the speech alone while it lasts. Where the floor is unknown, of all the sound. */
  speech: number;
  /** Of the noise under it. NaN if that is `unknown`. */
  floor: number;
  unknown?: UnknownSnr;
}

/** Speech over noise in dB, counting the power of `added` noise too. NaN where the floor is unknown. */
export const measuredSnr = ({ speech, floor }: Powers, added = 0): number =>
  decibels(speech / (floor + added));

/** The paper's measure: noisy speech over noise, in dB. */
export const posteriorSnr = ({ speech, floor }: Powers): number => decibels(1 + speech / floor);

/** The median of the values that are known. */
export const knownMedian = (values: number[]): number =>
  median(values.filter((value) => !Number.isNaN(value)));

/** Those of some utterances that hold speech; all of them if none does. */
export function withSpeech<T>(utterances: T[], powersOf: (utterance: T) => Powers): T[] {
  const spoken = utterances.filter((utterance) => powersOf(utterance).unknown !== 'no speech');
  return spoken.length > 0 ? spoken : utterances;
}

/** The typical speech power of a recording's utterances. */
export const recordingSpeech = (utterances: Powers[]): number =>
  median(withSpeech(utterances, (powers) => powers).map(({ speech }) => speech));

/** The gain that puts noise of power 1 at `snr` dB under a recording's `speech`. One gain serves all its utterances. */
export const noiseGain = (speech: number, snr: number): number => Math.sqrt(speech / 10 ** (snr / 10));
