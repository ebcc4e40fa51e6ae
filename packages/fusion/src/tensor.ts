import type { Modality } from '@noisegrid/corpus';
import { sizeOf } from '@noisegrid/engine';
import { affine, classifierHead, HIDDEN, type Fusion } from '@noisegrid/models';
import * as tf from '@tensorflow/tfjs-core';

const EMBEDDING: Record<Modality, number> = { text: 16, audio: 16, face: 8 };

/** A wider outer product is dearer to build than its last factor is to contract. */
const WIDEST_OUTER = 512;

const widthOf = ({ shape }: tf.Tensor): number => shape.at(-1)!;
const leading = ({ shape }: tf.Tensor): number[] => shape.slice(0, -1);

/**
 * `(z₁ ⊗ z₂ ⊗ …) · core`, one factor at a time. A factor with the rows of the one before it joins their outer
 * product; one with a grid axis of its own is contracted after it, so that no cell's outer product is ever built.
 */
function contract([first, ...rest]: tf.Tensor[], core: tf.Tensor): tf.Tensor {
  let result = first!;
  const joins = (factor: tf.Tensor): boolean =>
    tf.util.arraysEqual(leading(factor), leading(result)) &&
    widthOf(result) * widthOf(factor) <= WIDEST_OUTER;
  while (rest[0] && joins(rest[0])) {
    const outer = tf.mul(tf.expandDims(result, -1), tf.expandDims(rest.shift()!, -2));
    result = tf.reshape(outer, [...leading(result), -1]);
  }
  result = affine(result, tf.reshape(core, [result.shape.at(-1)!, -1]));
  for (const factor of rest) {
    const [count, width, blocks] = [factor.shape[0]!, factor.shape.at(-1)!, sizeOf(leading(result))];
    // Tiled by hand: tfjs's own backends compute a broadcast matMul wrongly.
    const levels =
      blocks > count ? tf.tile(tf.reshape(factor, [count, 1, -1]), [1, blocks / count, 1]) : factor;
    const product = tf.matMul(
      tf.reshape(levels, [blocks, -1, width]),
      tf.reshape(result, [blocks, width, -1]),
    );
    result = tf.reshape(product, [
      ...tf.backend_util.assertAndGetBroadcastShape(leading(result), leading(factor)),
      -1,
    ]);
  }
  return result;
}

const swapFaceAndText = (cells: tf.Tensor): tf.Tensor => tf.transpose(cells, [0, 2, 1, 3, 4]);

/** Tensor fusion (Zadeh et al. 2017): the paper's classifier on the outer product of embeddings that each end in a 1. */
export const tensor: Fusion = {
  branch({ modality, features }, layers) {
    const hidden = layers.dropout(layers.dense(`${modality}.hidden`, features, HIDDEN, 'relu'));
    return [
      tf.pad(
        tf.tanh(layers.dense(`${modality}.embedding`, hidden, EMBEDDING[modality])),
        [
          [0, 0],
          [0, 1],
        ],
        1,
      ),
    ];
  },
  join(branches, layers) {
    const factors = branches.flat();
    const widths = factors.map(widthOf);
    // The product of the three 1s is itself 1, so the core's last row is the layer's bias.
    const core = layers.weight('core', [sizeOf(widths), HIDDEN], sizeOf(widths));
    const head = (hidden: tf.Tensor): tf.Tensor => classifierHead('head', tf.relu(hidden), layers);
    if (factors[0]!.rank < 5) return head(contract(factors, core));

    // On a grid of three axes the text is contracted first, which leaves a quarter as much for the rest.
    const [face, text, audio] = factors.map(swapFaceAndText);
    const byText = tf.transpose(tf.reshape(core, [widths[0]!, widths[1]!, -1]), [1, 0, 2]);
    return swapFaceAndText(head(contract([text!, face!, audio!], byText)));
  },
};
