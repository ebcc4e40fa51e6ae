import type { Shape, StepFunction } from '@noisegrid/engine';
import * as tf from '@tensorflow/tfjs';
import { adam } from './adam.ts';
import type { Network } from './network.ts';

/** Cross-entropy. Each row of `targets` is one-hot times the row's weight, so a row of zeros pads a batch. */
export function crossEntropy(logits: tf.Tensor, targets: tf.Tensor): tf.Tensor {
  return tf.customGrad((...args) => {
    const [x, save] = args as [tf.Tensor, tf.GradSaveFunc];
    save([x]);
    return {
      value: tf.neg(tf.sum(tf.mul(targets, tf.logSoftmax(x)))),
      gradFunc: (dy: tf.Tensor, [saved]: tf.Tensor[]) => tf.mul(dy, tf.sub(tf.mul(tf.softmax(saved!), tf.sum(targets, -1, true)), targets)),
    };
  })(logits);
}

/** The shapes of a training batch: the network's inputs, the targets, then the dropout masks. */
export const batchShapes = (network: Network, rows: number): Shape[] => [...network.inputShapes(rows), [rows, network.classes], ...network.masks.map((size) => [rows, size])];

/** The gradient of the loss on one batch for each weight. */
export function gradients(network: Network, weights: tf.Tensor[], batch: tf.Tensor[]): tf.Tensor[] {
  const count = 2 * network.modalities.length;
  const loss = (...own: tf.Tensor[]): tf.Tensor => crossEntropy(network.forward(batch.slice(0, count), network.bind(own, batch.slice(count + 1))), batch[count]!);
  return tf.grads(loss)(weights);
}

/** The arguments of `Engine.compileLoop` for training: each step takes Adam's schedule and then a batch. */
export function trainingStep(network: Network, rows: number): [StepFunction, Shape[], Shape[]] {
  const shapes = network.weightShapes;
  const step: StepFunction = (state, [rate, epsilon, ...batch]) => adam(state, gradients(network, state.slice(0, shapes.length), batch), rate!, epsilon!);
  return [step, [...shapes, ...shapes, ...shapes], [[], [], ...batchShapes(network, rows)]];
}
