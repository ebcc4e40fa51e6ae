// Attention to the sound, which is most of a decoder's reading. No layer keeps keys or values of its own: a query is
// taken back through the keys' weights, and the values' weights come after the mixing. So all layers read one copy
// of the encoder's states, which stays in the CPU's cache.
import type { Precision } from '@noisegrid/encoders';
import { byteMatMul, toBytes, type Shape } from '@noisegrid/engine';
import * as tf from '@tensorflow/tfjs-core';
import type { Layers } from './layers.ts';
import { POSITIONS } from './settings.ts';

/** The runtime reads bytes about three times as fast from narrow tiles as from rows of 1,500. */
const TILE = 32;
const TILES = Math.ceil(POSITIONS / TILE);

/** The states are kept in strips of this many channels, for the same reason. */
const stripOf = (width: number): number => (width % 128 === 0 ? 128 : width);

/** What `soundMemory` gives for one window. In 8 bits, the first two are kept as bytes. */
export const soundShapes = (width: number, precision: Precision): Shape[] => [
  precision === 'int8' ? [width / stripOf(width), POSITIONS, stripOf(width)] : [POSITIONS, width],
  precision === 'int8' ? [TILES, width, TILE] : [width, POSITIONS],
  [1, width],
  [1, width],
];

/** The states, scaled from −1 to 1 in each channel; their transpose; and each channel's centre and spread. */
export function soundMemory(states: tf.Tensor, precision: Precision): tf.Tensor[] {
  const centre = tf.mean(states, 0, true);
  const centred = tf.sub(states, centre);
  const spread = tf.maximum(tf.max(tf.abs(centred), 0, true), 1e-10);
  const scaled = tf.div(centred, spread);
  if (precision === 'float32') return [scaled, tf.transpose(scaled), centre, spread];
  const bytes = toBytes(scaled);
  const filled = tf.pad(bytes, [
    [0, TILES * TILE - POSITIONS],
    [0, 0],
  ]);
  const strips = tf.transpose(tf.reshape(bytes, [POSITIONS, -1, stripOf(bytes.shape[1]!)]), [1, 0, 2]);
  return [strips, tf.transpose(tf.reshape(filled, [TILES, TILE, -1]), [0, 2, 1]), centre, spread];
}

/** For `[batch, heads, width]` queries, each head's mean of the states under its attention. */
function mixStates(queries: tf.Tensor, sound: tf.Tensor[], precision: Precision): tf.Tensor {
  const [states, transposed, centre, spread] = sound as [tf.Tensor, tf.Tensor, tf.Tensor, tf.Tensor];
  // The centre adds the same to all of a head's scores, which the softmax ignores.
  const scaled = tf.mul(queries, spread);
  const flip = (x: tf.Tensor): tf.Tensor => tf.transpose(x, [0, 2, 1]);
  let mixed: tf.Tensor;
  if (precision === 'int8') {
    const tiles = byteMatMul(tf.expandDims(scaled, 1), transposed);
    const scores = tf.reshape(tf.transpose(tiles, [0, 2, 1, 3]), [-1, queries.shape[1]!, TILES * TILE]);
    const shares = tf.softmax(tf.slice(scores, [0, 0, 0], [-1, -1, POSITIONS]));
    // Most of the shares round to zero. The states are centred, so those go to the mean state and are not lost.
    const strips = byteMatMul(tf.expandDims(shares, 1), states, { signed: false });
    mixed = tf.reshape(tf.transpose(strips, [0, 2, 1, 3]), queries.shape);
  } else {
    // The runtime copies the right side of a product, so the large matrix stands on the left.
    const shares = tf.softmax(flip(tf.matMul(states, scaled, false, true)));
    mixed = flip(tf.matMul(transposed, shares, false, true));
  }
  return tf.add(tf.mul(mixed, spread), centre);
}

/** The attention `block` of a decoder layer, on normalised `[batch, width]`. */
export function attendToSound(
  x: tf.Tensor,
  sound: tf.Tensor[],
  { layers, block, heads }: { layers: Layers; block: string; heads: number },
): tf.Tensor {
  const width = x.shape[1]!;
  const byHead = (joined: tf.Tensor, part: string, transpose: boolean): tf.Tensor => {
    const weights = tf.split(layers.tensor(`${block}.${part}.weight`), heads, 0);
    const products = tf
      .split(joined, heads, 1)
      .map((input, head) => tf.matMul(input, weights[head]!, false, transpose));
    return tf.concat(products, 1);
  };
  const query = tf.mul(layers.linear(x, `${block}.q_proj`), (width / heads) ** -0.5);
  const queries = tf.reshape(byHead(query, 'k_proj', false), [-1, heads, width]);
  const mixed = tf.reshape(mixStates(queries, sound, layers.precision), [-1, heads * width]);
  const values = tf.add(byHead(mixed, 'v_proj', true), layers.tensor(`${block}.v_proj.bias`));
  return layers.linear(values, `${block}.out_proj`);
}
