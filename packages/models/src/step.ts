import type { Shape, StepFunction } from '@noisegrid/engine';
import * as tf from '@tensorflow/tfjs-core';
import type { Network, Weights } from './network.ts';
import { shapesIn, wholeBatch, type SparseLayout } from './sparse-batches.ts';
import { adamRule, type UpdateRule } from './update-rules.ts';

/** Cross-entropy. Each row of `targets` is one-hot times the row's weight, so a row of zeros pads a batch. */
export function crossEntropy(logits: tf.Tensor, targets: tf.Tensor): tf.Tensor {
  return tf.customGrad((...args) => {
    const [x, save] = args as [tf.Tensor, tf.GradSaveFunc];
    save([x]);
    return {
      value: tf.neg(tf.sum(tf.mul(targets, tf.logSoftmax(x)))),
      gradFunc: (dy: tf.Tensor, [saved]: tf.Tensor[]) =>
        tf.mul(dy, tf.sub(tf.mul(tf.softmax(saved!), tf.sum(targets, -1, true)), targets)),
    };
  })(logits);
}

/** The shapes of a training batch: the network's inputs, the targets, then the dropout masks. */
export const batchShapes = (network: Network, rows: number): Shape[] => [
  ...network.inputShapes(rows),
  [rows, network.classes],
  ...network.masks.map((size) => [rows, size]),
];

/** The names of the weights that are not `frozen`, in the network's order. */
export const trainable = (network: Network, frozen: Weights): string[] =>
  [...network.weights.keys()].filter((name) => !(name in frozen));

/** The gradient of the loss on one batch for each trainable weight. Beside frozen weights there is no dropout. */
export function gradients(
  network: Network,
  weights: tf.Tensor[],
  batch: tf.Tensor[],
  frozen: Weights = {},
): tf.Tensor[] {
  const count = 2 * network.modalities.length;
  const loss = (...own: tf.Tensor[]): tf.Tensor => {
    const rest = [...own];
    const all = Array.from(network.weights, ([name, { shape }]) =>
      name in frozen ? tf.tensor(frozen[name]!, shape) : rest.shift()!,
    );
    return crossEntropy(
      network.forward(
        batch.slice(0, count),
        network.bind(all, own.length < all.length ? undefined : batch.slice(count + 1)),
      ),
      batch[count]!,
    );
  };
  return tf.grads(loss)(weights);
}

interface StepOptions {
  frozen?: Weights;
  rule?: UpdateRule;
  sparse?: SparseLayout;
}

/** The arguments of `Engine.compileLoop` for training: each step takes the rule's scalars and then a batch. */
export function trainingStep(
  network: Network,
  rows: number,
  { frozen = {}, rule = adamRule, sparse }: StepOptions = {},
): [StepFunction, Shape[], Shape[]] {
  const shapes = trainable(network, frozen).map((name) => network.weights.get(name)!.shape);
  const scalars = rule.schedule(0, 0, { rate: 0 }).map((): Shape => []);
  const step: StepFunction = (state, inputs) => {
    const weights = state.slice(0, shapes.length);
    const batch = wholeBatch(sparse, inputs.slice(scalars.length));
    return rule.step(state, gradients(network, weights, batch, frozen), inputs);
  };
  return [step, rule.stateShapes(shapes), [...scalars, ...shapesIn(sparse, batchShapes(network, rows))]];
}
