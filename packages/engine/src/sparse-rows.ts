import * as tf from '@tensorflow/tfjs-core';
import type { SparseParts } from './sparse.ts';
import { TRACER } from './trace.ts';

/** The matrix that these parts stand for. Where it is the left side of a product, the compiled engine never builds it. */
export function sparseRows(parts: SparseParts<tf.Tensor>): tf.Tensor {
  const { present, base, block, blockColumns, rows, columns, values } = parts;
  if (tf.getBackend() === TRACER)
    return tf.engine().runKernel('SparseRows', { present, base, block, blockColumns, rows, columns, values });
  const width = base.shape[1]!;
  const spread = tf.cast(tf.equal(blockColumns, tf.range(0, width)), 'float32');
  const places = tf.cast(tf.concat([rows, columns], 1), 'int32');
  const entries = tf.scatterND(places, tf.reshape(values, [-1]), [present.shape[0]!, width]);
  return tf.addN([tf.mul(present, base), tf.matMul(block, spread), entries]);
}
