import { classify, type Fusion } from '@noisegrid/models';
import * as tf from '@tensorflow/tfjs-core';
import { sum } from './sum.ts';

/** The mean of the one-modality classifiers' probabilities, over the modalities that are present. */
export const late: Fusion = {
  trainedApart: true,
  additive: true,
  sumsProbabilities: true,
  branch: (input, layers) => [tf.mul(tf.softmax(classify(input, layers)), input.present)],
  join: (branches) => sum(branches.flat()),
};
