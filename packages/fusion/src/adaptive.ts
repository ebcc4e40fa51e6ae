import {
  affine,
  classify,
  cuesOf,
  familiarityOf,
  type Fusion,
  type Input,
  type Layers,
  type QualityColumns,
} from '@noisegrid/models';
import * as tf from '@tensorflow/tfjs-core';
import { sum } from './sum.ts';

/** The gate learns from only the validation groups, so its inputs are kept small, which keeps its slopes small. */
const CUE_SCALE = 0.3;

function columnsOf({ modality, features }: Input, layers: Layers): QualityColumns {
  return { cues: layers.cues[modality] ?? [features.shape[1]! - 1], shift: layers.shifts[modality] };
}

/** `[rows, any]`: the input's own cues, and the classifier's confidence. */
function quality(input: Input, logits: tf.Tensor, layers: Layers): tf.Tensor {
  const confidence = affine(tf.square(tf.softmax(logits)), tf.ones([layers.classes, 1]));
  const cues = cuesOf(input.features, columnsOf(input, layers));
  return tf.mul(tf.concat([cues, tf.mul(tf.sub(confidence, 0.7), 0.5)], 1), CUE_SCALE);
}

/** A weighted product of the one-modality classifiers' opinions: the sum of their logits, each times its weight. */
function weightedProduct(adapts: boolean): Fusion {
  return {
    trainedApart: true,
    additive: true,
    weighs: true,
    branch(input, layers) {
      const { modality, present } = input;
      const logits = classify(input, layers);
      let trust = layers.weight(`${modality}.trust`, [1], Infinity);
      let damping = present;
      if (adapts) {
        const cues = quality(input, logits, layers);
        trust = affine(cues, layers.weight(`${modality}.gate`, [cues.shape[1]!, 1], Infinity), trust);
        damping = tf.mul(present, familiarityOf(input.features, columnsOf(input, layers)));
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
