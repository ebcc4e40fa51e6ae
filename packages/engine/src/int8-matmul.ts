import * as tf from '@tensorflow/tfjs-core';
import { BYTE_RANGE, SAFE_RANGE } from './int8.ts';
import { TRACER } from './trace.ts';

/**
 * `[rows, inputs]` times the transpose of constant `[outputs, inputs]` weights, with both rounded to 8 bits.
 * No row depends on another. It has no gradient, and an eager engine does not round.
 */
export function int8MatMul(x: tf.Tensor, weights: tf.Tensor): tf.Tensor {
  if (tf.getBackend() !== TRACER) return tf.matMul(x, weights, false, true);
  return tf.engine().runKernel('Int8MatMul', { x, weights }) as tf.Tensor;
}

/** Values from −1 to 1 as whole numbers that fit an Int8Array, for `byteMatMul`. */
export const toBytes = (x: tf.Tensor): tf.Tensor => tf.round(tf.mul(x, BYTE_RANGE));

function wholeProduct(x: tf.Tensor, bytes: tf.Tensor): tf.Tensor {
  if (tf.getBackend() === TRACER) return tf.engine().runKernel('ByteMatMul', { x, bytes }) as tf.Tensor;
  const rows = tf.broadcastTo(tf.round(x), [...bytes.shape.slice(0, -2), ...x.shape.slice(-2)]);
  return tf.matMul(rows, bytes);
}

/**
 * `[..., rows, inputs]` times the `[..., inputs, outputs]` that `toBytes` was given. `bytes` must be an input of
 * the program, which takes it as an Int8Array. Each row of `x` is rounded to 7 bits of its own largest value, or to 14.
 */
export function byteMatMul(x: tf.Tensor, bytes: tf.Tensor, bits: 7 | 14): tf.Tensor {
  const largest = tf.maximum(tf.max(tf.abs(x), -1, true), 1e-30);
  const steps = tf.mul(x, tf.div(SAFE_RANGE, largest));
  const scales = tf.div(largest, SAFE_RANGE * BYTE_RANGE);
  if (bits === 7) return tf.mul(wholeProduct(steps, bytes), scales);
  // What rounding left over goes in as more rows, so the bytes are read once.
  const rest = tf.mul(tf.sub(steps, tf.round(steps)), 2 * SAFE_RANGE);
  const [coarse, fine] = tf.split(wholeProduct(tf.concat([steps, rest], -2), bytes), 2, -2);
  return tf.mul(tf.add(coarse!, tf.div(fine!, 2 * SAFE_RANGE)), scales);
}
