import * as tf from '@tensorflow/tfjs-core';
import { BYTE_RANGE, SAFE_RANGE } from './int8.ts';
import { TRACER } from './trace.ts';

/**
 * `[rows, inputs]` times the transpose of constant `[outputs, inputs]` weights, with both rounded to 8 bits.
 * No row depends on another. It has no gradient, and an eager engine does not round.
 * Both are first `rotated`, which takes a little longer and leaves about a third of the error in a transformer.
 */
export function int8MatMul(x: tf.Tensor, weights: tf.Tensor, { rotated = true } = {}): tf.Tensor {
  if (tf.getBackend() !== TRACER) return tf.matMul(x, weights, false, true);
  return tf.engine().runKernel('Int8MatMul', { x, weights }, { rotated }) as tf.Tensor;
}

/** Values from −1 to 1 as whole numbers that fit an Int8Array, for `byteMatMul`. */
export const toBytes = (x: tf.Tensor): tf.Tensor => tf.round(tf.mul(x, BYTE_RANGE));

function wholeProduct(x: tf.Tensor, bytes: tf.Tensor, signed: boolean): tf.Tensor {
  if (tf.getBackend() === TRACER)
    return tf.engine().runKernel('ByteMatMul', { x, bytes }, { signed }) as tf.Tensor;
  const rows = tf.broadcastTo(tf.round(x), [...bytes.shape.slice(0, -2), ...x.shape.slice(-2)]);
  return tf.matMul(rows, bytes);
}

/**
 * `[..., rows, inputs]` times the `[..., inputs, outputs]` that `toBytes` was given. `bytes` must be an input of
 * the program, which takes it as an Int8Array. Each row of `x` is rounded to 7 bits of its own largest value.
 * An `x` that is never negative need not be `signed`, which halves its steps.
 */
export function byteMatMul(x: tf.Tensor, bytes: tf.Tensor, { signed = true } = {}): tf.Tensor {
  const range = signed ? SAFE_RANGE : 2 * SAFE_RANGE + 1;
  const largest = tf.maximum(tf.max(signed ? tf.abs(x) : x, -1, true), 1e-30);
  const steps = tf.mul(x, tf.div(range, largest));
  return tf.mul(wholeProduct(steps, bytes, signed), tf.div(largest, range * BYTE_RANGE));
}
