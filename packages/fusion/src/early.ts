import { affine, classifierHead, HIDDEN, type Fusion } from '@noisegrid/models';
import * as tf from '@tensorflow/tfjs-core';
import { sum } from './sum.ts';

/** The paper's classifier on the concatenated z-scores. Its first layer is a sum of one projection for each modality. */
export const early: Fusion = {
  zScoreTerms: true,
  branch({ modality, features }, layers) {
    const fanIn = Object.values(layers.widths).reduce((a, b) => a + b);
    return [affine(features, layers.weight(`${modality}.weight`, [features.shape[1]!, HIDDEN], fanIn))];
  },
  join(branches, layers) {
    const bias = layers.weight(
      'bias',
      [HIDDEN],
      Object.values(layers.widths).reduce((a, b) => a + b),
    );
    return classifierHead('head', tf.relu(sum([bias, ...branches.flat()])), layers);
  },
};
