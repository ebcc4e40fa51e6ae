import type { Shape } from '@noisegrid/engine';
import * as tf from '@tensorflow/tfjs-core';
import { adam, adamSchedule, BETA1, BETA2 } from './adam.ts';

export interface Pace {
  rate: number;
  /** The share of each weight that a step takes away, under a rule that has decay. */
  decay?: number;
}

/** How weights follow their gradients. Its state is the weights, and then its moments. */
export interface UpdateRule {
  stateShapes: (weights: Shape[]) => Shape[];
  /** The scalars that `step` takes, for `count` steps after `done`. */
  schedule: (done: number, count: number, pace: Pace) => Float32Array[];
  step: (state: tf.Tensor[], gradients: tf.Tensor[], scalars: tf.Tensor[]) => tf.Tensor[];
}

export const adamRule: UpdateRule = {
  stateShapes: (shapes) => [...shapes, ...shapes, ...shapes],
  schedule: (done, count, { rate }) => adamSchedule(done, count, rate),
  step: (state, gradients, [rate, epsilon]) => adam(state, gradients, rate!, epsilon!),
};

/**
 * Adam with one second moment for each tensor, and weight decay. Adam's own moves every weight at the same pace, so a
 * word that was seen twice counts as much as one that was seen a hundred times, and a small corpus is learned by heart.
 */
export const layerwiseRule: UpdateRule = {
  stateShapes: (shapes) => [...shapes, ...shapes, ...shapes.map(() => [])],
  schedule: (done, count, { rate, decay = 0 }) => [
    ...adamSchedule(done, count, rate),
    new Float32Array(count).fill(1 - decay),
  ],
  step(state, gradients, [rate, epsilon, kept]) {
    const count = gradients.length;
    const first = gradients.map((gradient, at) => tf.add(tf.mul(state[count + at]!, BETA1), gradient));
    const second = gradients.map((gradient, at) =>
      tf.add(tf.mul(state[2 * count + at]!, BETA2), tf.mean(tf.square(gradient))),
    );
    const weights = first.map((moment, at) => {
      const pace = tf.div(rate!, tf.add(tf.sqrt(second[at]!), epsilon!));
      return tf.sub(tf.mul(state[at]!, kept!), tf.mul(moment, pace));
    });
    return [...weights, ...first, ...second];
  },
};
