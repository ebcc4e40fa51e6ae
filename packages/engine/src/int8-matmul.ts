import * as tf from '@tensorflow/tfjs';
import { TRACER } from './trace.ts';

/**
 * `[rows, inputs]` times the transpose of constant `[outputs, inputs]` weights, with both rounded to 8 bits.
 * No row depends on another. It has no gradient, and an eager engine does not round.
 */
export function int8MatMul(x: tf.Tensor, weights: tf.Tensor): tf.Tensor {
  if (tf.getBackend() !== TRACER) return tf.matMul(x, weights, false, true);
  return tf.engine().runKernel('Int8MatMul', { x, weights }) as tf.Tensor;
}
