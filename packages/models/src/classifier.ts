import type * as tf from '@tensorflow/tfjs-core';
import type { Fusion, Input, Layers } from './network.ts';

/** The width of the paper's two hidden layers. */
export const HIDDEN = 128;

/** The paper's classifier from the output of its first layer on. */
export function classifierHead(name: string, first: tf.Tensor, layers: Layers): tf.Tensor {
  const second = layers.dense(`${name}.second`, layers.dropout(first), HIDDEN, 'relu');
  return layers.dense(`${name}.output`, layers.dropout(second), layers.classes);
}

/** The logits of the paper's classifier on one modality. */
export const classify = ({ modality, features }: Input, layers: Layers): tf.Tensor =>
  classifierHead(modality, layers.dense(`${modality}.first`, features, HIDDEN, 'relu'), layers);

/** A model of one modality. */
export const classifier: Fusion = {
  additive: true,
  branch: (input, layers) => [classify(input, layers)],
  join: (branches) => branches[0]![0]!,
};
