import { layerNorm } from '@noisegrid/engine';
import { affine, HIDDEN, type Fusion } from '@noisegrid/models';
import * as tf from '@tensorflow/tfjs-core';
import { sum } from './sum.ts';

const [WIDTH, HEADS] = [64, 4];

/** Another token's score may pass a token's own by this much before it is cut, which keeps exp() within float32. */
const REACH = 60;

/** `[WIDTH, HEADS]`: `value` where a column belongs to a head. */
const headMatrix = (value: number): number[][] =>
  Array.from({ length: WIDTH }, (_, column) =>
    Array.from({ length: HEADS }, (_, head) => (Math.floor((column * HEADS) / WIDTH) === head ? value : 0)),
  );

/**
 * One pre-norm transformer encoder layer, shared by the modalities' tokens, then mean pooling and a linear classifier.
 * The softmax is taken relative to each token's own score, which leaves terms that depend on two modalities only.
 */
export const crossAttention: Fusion = {
  branch({ modality, features }, layers) {
    const token = layers.dropout(layers.dense(`${modality}.token`, features, WIDTH, 'relu'));
    const normal = layerNorm(token);
    return [token, ...['query', 'key', 'value'].map((role) => layers.dense(role, normal, WIDTH))];
  },
  join(branches, layers) {
    const [toHeads, fromHeads] = [
      tf.tensor(headMatrix((WIDTH / HEADS) ** -0.5)),
      tf.transpose(tf.tensor(headMatrix(1))),
    ];
    const tokens = branches.map(([token, query, key, value], own) => {
      const others = branches
        .filter((_, at) => at !== own)
        .map(([, , otherKey, otherValue]) => {
          const score = affine(tf.mul(query!, tf.sub(otherKey!, key!)), toHeads);
          const weight = affine(tf.exp(tf.minimum(score, REACH)), fromHeads);
          return { weight, term: tf.mul(weight, otherValue!) };
        });
      const attended = tf.div(
        sum([value!, ...others.map(({ term }) => term)]),
        sum([tf.scalar(1), ...others.map(({ weight }) => weight)]),
      );
      return tf.add(token!, layers.dense('attended', attended, WIDTH));
    });
    const hidden = tokens.map((token) =>
      layers.dropout(layers.dense('expand', layerNorm(token), HIDDEN, 'relu')),
    );
    // Everything from here on is linear, so the pooling comes first and the last two layers are one product.
    const classify = tf.div(layers.weight('output.weight', [WIDTH, layers.classes], WIDTH), tokens.length);
    const reduce = tf.matMul(layers.weight('reduce.weight', [HIDDEN, WIDTH], HIDDEN), classify);
    return tf.add(
      affine(sum(tokens), classify, layers.weight('output.bias', [layers.classes], WIDTH)),
      affine(sum(hidden), reduce),
    );
  },
};
