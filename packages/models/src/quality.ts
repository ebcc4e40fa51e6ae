import * as tf from '@tensorflow/tfjs-core';
import { affine } from './network.ts';

// How good an input is, judging by the input alone. Networks and exports use the tensor forms, and linear sweeps the plain ones.

/** Inputs like those of training have a mean squared z-score of about 1. Past this, their weight falls. */
const FAMILIAR = 3;

/** A cue counts up to this many deviations. */
const CUE_LIMIT = 2;

/** Where an input tells its quality. */
export interface QualityColumns {
  cues: number[];
  /** Of an input that is standardised within its speaker: how far the speaker lies from the training rows, from 0 to 1. */
  shift?: number;
}

/** `[rows, columns]`: some columns of the features. */
function pick(features: tf.Tensor, columns: number[]): tf.Tensor {
  const width = features.shape[1]!;
  const picker = Array.from({ length: width }, (_, column) =>
    columns.map((wanted) => Number(wanted === column)),
  );
  return affine(features, tf.tensor(picker));
}

/** `[rows, cues]`: estimated SNR, tracked share or familiar words, and the flags. */
export const cuesOf = (features: tf.Tensor, { cues }: QualityColumns): tf.Tensor =>
  tf.clipByValue(pick(features, cues), -CUE_LIMIT, CUE_LIMIT);

export const limitCue = (value: number): number => Math.max(-CUE_LIMIT, Math.min(CUE_LIMIT, value));

/** `[rows, 1]`: 1 for a familiar input, and towards 0 for one unlike any in training. A gate that was trained clean cannot learn this. */
export function familiarityOf(features: tf.Tensor, { shift }: QualityColumns): tf.Tensor {
  if (shift !== undefined) return tf.sub(1, pick(features, [shift]));
  const width = features.shape[1]!;
  const spread = affine(tf.square(features), tf.fill([width, 1], 1 / width));
  return tf.div(1, tf.add(1, tf.square(tf.mul(0.5, tf.relu(tf.sub(spread, FAMILIAR))))));
}

/** As `familiarityOf`, for one dense row. */
export function familiarity(features: ArrayLike<number>, { shift }: QualityColumns): number {
  if (shift !== undefined) return 1 - features[shift]!;
  let spread = 0;
  for (let column = 0; column < features.length; column++) spread += features[column]! ** 2 / features.length;
  return 1 / (1 + (0.5 * Math.max(0, spread - FAMILIAR)) ** 2);
}
