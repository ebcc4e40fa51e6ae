import { affine, classify, type Fusion, type Input, type Layers } from '@noisegrid/models';
import * as tf from '@tensorflow/tfjs';
import { sum } from './sum.ts';

const E = (name: string, usual: number): number => Number(process.env[name] ?? usual);

/** `[rows, any]`: what the input itself says about its quality. */
function quality({ modality, features }: Input, logits: tf.Tensor, layers: Layers): tf.Tensor {
  const width = features.shape[1]!;
  const cues = layers.cues[modality] ?? [width - 1];
  const picker = tf.tensor(Array.from({ length: width }, (_, column) => cues.map((cue) => Number(cue === column))));
  const confidence = affine(tf.square(tf.softmax(logits)), tf.ones([layers.classes, 1]));
  return tf.concat([tf.clipByValue(affine(features, picker), -2, 2), tf.mul(tf.sub(confidence, 0.7), E('CONF', 1))], 1);
}

/** `[rows, 1]`: near 1 for an input like those of training, and falling as its z-scores grow. */
function familiarity({ features }: Input): tf.Tensor {
  const width = features.shape[1]!;
  const spread = affine(tf.minimum(tf.square(features), E('CAP', 25)), tf.fill([width, 1], 1 / width));
  return tf.div(1, tf.add(1, tf.square(tf.mul(E('SL', 1), tf.relu(tf.sub(spread, E('TH', 1.5)))))));
}

function weighted(adapts: boolean): Fusion {
  return {
    trainedApart: !process.env.JOINT,
    weighs: true,
    branch(input, layers) {
      const logits = classify(input, layers);
      let trust = layers.weight(`${input.modality}.trust`, [1], Infinity);
      if (adapts) {
        const signs = quality(input, logits, layers);
        trust = affine(signs, layers.weight(`${input.modality}.gate`, [signs.shape[1]!, 1], Infinity), trust);
      }
      const weight = tf.mul(tf.mul(tf.mul(tf.sigmoid(trust), 2), input.present), adapts ? familiarity(input) : 1);
      const votes = process.env.PROB ? tf.mul(tf.softmax(logits), E('PROB', 4)) : process.env.CLIP ? tf.mul(E('CLIP', 3), tf.tanh(tf.div(tf.sub(logits, tf.mean(logits, -1, true)), E('CLIP', 3)))) : logits;
      return [tf.mul(votes, weight), weight];
    },
    join: (branches) => sum(branches.map(([logits]) => logits!)),
  };
}

export const adaptive = weighted(true);
export const adaptiveConstant = weighted(false);
