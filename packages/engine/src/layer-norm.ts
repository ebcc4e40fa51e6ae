import * as tf from '@tensorflow/tfjs-core';
import { TRACER } from './trace.ts';

const centre = (x: tf.Tensor): tf.Tensor => tf.sub(x, tf.mean(x, -1, true));

/** Zero mean and unit variance along the last axis, with no learned scale. Compiles to one fused node. */
export function layerNorm(input: tf.Tensor, epsilon = 1e-5): tf.Tensor {
  const deviation = (x: tf.Tensor): tf.Tensor =>
    tf.sqrt(tf.add(tf.mean(tf.square(centre(x)), -1, true), epsilon));
  return tf.customGrad((...args) => {
    const [x, save] = args as [tf.Tensor, tf.GradSaveFunc];
    const value =
      tf.getBackend() === TRACER
        ? (tf.engine().runKernel('LayerNorm', { x }, { epsilon }) as tf.Tensor)
        : tf.div(centre(x), deviation(x));
    save([x, value]);
    const gradFunc = (dy: tf.Tensor, [before, after]: tf.Tensor[]): tf.Tensor =>
      tf.div(tf.sub(centre(dy), tf.mul(after!, tf.mean(tf.mul(dy, after!), -1, true))), deviation(before!));
    return { value, gradFunc };
  })(input);
}
