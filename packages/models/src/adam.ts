import * as tf from '@tensorflow/tfjs-core';

export const LEARNING_RATE = 1e-3;
export const BETA1 = 0.9;
export const BETA2 = 0.999;
const EPSILON = 1e-8;

/**
 * One step of Adam as a pure function. The moments are kept as plain decaying sums, and all constant factors
 * are folded into the two scalars of `adamSchedule`, which saves passes over the weights.
 */
export function adam(
  state: tf.Tensor[],
  gradients: tf.Tensor[],
  rate: tf.Tensor,
  epsilon: tf.Tensor,
): tf.Tensor[] {
  const count = gradients.length;
  const first = gradients.map((gradient, at) => tf.add(tf.mul(state[count + at]!, BETA1), gradient));
  const second = gradients.map((gradient, at) =>
    tf.add(tf.mul(state[2 * count + at]!, BETA2), tf.square(gradient)),
  );
  const weights = first.map((moment, at) =>
    tf.sub(state[at]!, tf.mul(tf.div(moment, tf.add(tf.sqrt(second[at]!), epsilon)), rate)),
  );
  return [...weights, ...first, ...second];
}

/** The weights, then their two moments at zero. */
export const adamState = (weights: Float32Array[]): Float32Array[] => [
  ...weights,
  ...[...weights, ...weights].map(({ length }) => new Float32Array(length)),
];

/** The `rate` and `epsilon` inputs for `count` steps after `done`. */
export function adamSchedule(
  done: number,
  count: number,
  learningRate = LEARNING_RATE,
): [Float32Array, Float32Array] {
  const steps = Float32Array.from({ length: count }, (_, at) => done + at + 1);
  const spread = (step: number): number => Math.sqrt((1 - BETA2 ** step) / (1 - BETA2));
  return [
    steps.map((step) => (learningRate * (1 - BETA1) * spread(step)) / (1 - BETA1 ** step)),
    steps.map((step) => EPSILON * spread(step)),
  ];
}
