import * as tf from '@tensorflow/tfjs-core';
import { TRACER } from './trace.ts';

/**
 * Convolves `[batch, time, channels]` along time, keeping its length, with a kernel in PyTorch's layout:
 * `[channels, channels / groups, taps]`. It has no gradient.
 */
export function groupedConv(x: tf.Tensor, kernel: tf.Tensor): tf.Tensor {
  const [channels, width, taps] = kernel.shape as [number, number, number];
  const [groups, pads] = [channels / width, [taps >> 1, (taps - 1) >> 1] as [number, number]];
  if (tf.getBackend() === TRACER)
    return tf.engine().runKernel('GroupedConv', { x, kernel }, { groups, pads }) as tf.Tensor;
  const kernels = tf.split<tf.Tensor3D>(tf.transpose(kernel, [2, 1, 0]), groups, 2);
  return tf.concat(
    tf
      .split<tf.Tensor3D>(tf.pad(x, [[0, 0], pads, [0, 0]]), groups, 2)
      .map((part, group) => tf.conv1d(part, kernels[group]!, 1, 'valid')),
    2,
  );
}
