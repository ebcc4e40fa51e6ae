import { affine, classify, type Fusion, type Input, type Layers } from '@noisegrid/models';
import * as tf from '@tensorflow/tfjs-core';
import { sum } from './sum.ts';

/** The gate learns from only the validation groups, so its inputs are kept small, which keeps its slopes small. */
const CUE_SCALE = 0.3;

/** Inputs like those of training have a mean squared z-score of about 1. Past this, their weight falls. */
const FAMILIAR = 3;

/** `[rows, any]`: the input's own cues (estimated SNR, tracked share or familiar words, and flags), and the classifier's confidence. */
function quality({ modality, features }: Input, logits: tf.Tensor, layers: Layers): tf.Tensor {
  const width = features.shape[1]!;
  const cues = layers.cues[modality] ?? [width - 1];
  const picker = tf.tensor(
    Array.from({ length: width }, (_, column) => cues.map((cue) => Number(cue === column))),
  );
  const confidence = affine(tf.square(tf.softmax(logits)), tf.ones([layers.classes, 1]));
  return tf.mul(
    tf.concat([tf.clipByValue(affine(features, picker), -2, 2), tf.mul(tf.sub(confidence, 0.7), 0.5)], 1),
    CUE_SCALE,
  );
}

/** `[rows, 1]`: 1 for a familiar input, and towards 0 for one unlike any in training. A gate that was trained clean cannot learn this. */
function familiarity({ features }: Input): tf.Tensor {
  const width = features.shape[1]!;
  const spread = affine(tf.square(features), tf.fill([width, 1], 1 / width));
  return tf.div(1, tf.add(1, tf.square(tf.mul(0.5, tf.relu(tf.sub(spread, FAMILIAR))))));
}

/** A weighted product of the one-modality classifiers' opinions: the sum of their logits, each times its weight. */
function weightedProduct(adapts: boolean): Fusion {
  return {
    trainedApart: true,
    weighs: true,
    branch(input, layers) {
      const { modality, present } = input;
      const logits = classify(input, layers);
      let [trust, damping] = [layers.weight(`${modality}.trust`, [1], Infinity), present];
      if (adapts) {
        const cues = quality(input, logits, layers);
        trust = affine(cues, layers.weight(`${modality}.gate`, [cues.shape[1]!, 1], Infinity), trust);
        damping = tf.mul(present, familiarity(input));
      }
      const weight = tf.mul(tf.mul(tf.sigmoid(trust), 2), damping);
      // Each classifier leans towards the larger classes, which must count once and not once for each.
      const leaning = layers.weight(`${modality}.leaning`, [layers.classes], Infinity);
      return [tf.mul(tf.sub(logits, leaning), weight), weight];
    },
    join: (branches, layers) =>
      sum([layers.weight('prior', [layers.classes], Infinity), ...branches.map(([logits]) => logits!)]),
  };
}

/** Weighs each modality by the quality of each utterance's own input. */
export const adaptive = weightedProduct(true);

/** The control for `adaptive`: the same model, with one weight for each modality that is present. */
export const adaptiveConstant = weightedProduct(false);
