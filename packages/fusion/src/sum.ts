import * as tf from '@tensorflow/tfjs-core';

/** Adds from left to right, so on a grid only the last addition is done for every cell. */
export const sum = (terms: tf.Tensor[]): tf.Tensor => terms.reduce((a, b) => tf.add(a, b));
