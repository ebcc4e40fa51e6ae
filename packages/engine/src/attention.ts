import * as tf from '@tensorflow/tfjs-core';
import { TRACER } from './trace.ts';

/**
 * Scaled dot-product attention with no mask, on `[batch, length, width]` each. It compiles to one node,
 * which never holds all the scores at once, and then has no gradient.
 */
export function attention(query: tf.Tensor, key: tf.Tensor, value: tf.Tensor, heads: number): tf.Tensor {
  if (tf.getBackend() === TRACER)
    return tf.engine().runKernel('Attention', { query, key, value }, { heads }) as tf.Tensor;
  const [batch, , width] = query.shape as [number, number, number];
  const byHead = (x: tf.Tensor): tf.Tensor =>
    tf.transpose(tf.reshape(x, [batch, -1, heads, width / heads]), [0, 2, 1, 3]);
  const scores = tf.div(tf.matMul(byHead(query), byHead(key), false, true), Math.sqrt(width / heads));
  return tf.reshape(tf.transpose(tf.matMul(tf.softmax(scores), byHead(value)), [0, 2, 1, 3]), query.shape);
}

/**
 * `attention` within one sequence of a fixed length, on `[length, width]` each, with both products in 8 bits.
 * It has no gradient, and an eager engine does not round.
 */
export function int8Attention(query: tf.Tensor, key: tf.Tensor, value: tf.Tensor, heads: number): tf.Tensor {
  if (tf.getBackend() === TRACER)
    return tf.engine().runKernel('Int8Attention', { query, key, value }, { heads }) as tf.Tensor;
  const mixed = attention(tf.expandDims(query), tf.expandDims(key), tf.expandDims(value), heads);
  return tf.reshape(mixed, query.shape);
}
