import type { Precision } from '@noisegrid/encoders';
import { ANY_BATCH, ANY_LENGTH, type Shape } from '@noisegrid/engine';
import * as tf from '@tensorflow/tfjs-core';
import type { Layers } from './layers.ts';
import { scoreTokens } from './scores.ts';
import type { Settings } from './settings.ts';
import { attendToSound, soundShapes } from './sound-attention.ts';

/** The inputs of `decodeStep`: the embedded tokens, a mask of the text's empty places, the text's memory, then the sound's. */
export function stepShapes({ config }: Settings, precision: Precision): Shape[] {
  const { d_model: width, decoder_attention_heads: heads } = config;
  const text = Array.from({ length: 2 * config.decoder_layers }, () => [
    ANY_BATCH,
    heads,
    ANY_LENGTH,
    width / heads,
  ]);
  const sound = soundShapes(width, precision).map((shape) => [ANY_BATCH, ...shape]);
  return [[ANY_BATCH, width], [ANY_LENGTH], ...text, ...sound];
}

/** One token of each row. Returns its key and value in each layer, then `scoreTokens` of the next. */
export function decodeStep(inputs: tf.Tensor[], layers: Layers, { config, tokens }: Settings): tf.Tensor[] {
  const { d_model: width, decoder_attention_heads: heads, decoder_layers: depth } = config;
  const [embedded, mask] = inputs as [tf.Tensor, tf.Tensor];
  const text = inputs.slice(2, 2 + 2 * depth);
  const sound = inputs.slice(2 + 2 * depth);
  const remembered: tf.Tensor[] = [];

  const project = (x: tf.Tensor, part: string): tf.Tensor =>
    tf.reshape(layers.linear(x, part), [-1, heads, 1, width / heads]);

  /** The new token is scored beside the earlier ones, so that their memory is never copied. */
  function attendToText(x: tf.Tensor, layer: number): tf.Tensor {
    const block = `layers.${layer}.self_attn`;
    const normed = layers.norm(x, `${block}_layer_norm`);
    const query = tf.mul(project(normed, `${block}.q_proj`), (width / heads) ** -0.5);
    const key = project(normed, `${block}.k_proj`);
    const value = project(normed, `${block}.v_proj`);
    remembered.push(key, value);
    const earlier = tf.add(tf.matMul(query, text[2 * layer]!, false, true), mask);
    const shares = tf.softmax(tf.concat([tf.matMul(query, key, false, true), earlier], 3));
    const ofNew = tf.mul(tf.slice(shares, [0, 0, 0, 0], [-1, -1, -1, 1]), value);
    const ofEarlier = tf.matMul(tf.slice(shares, [0, 0, 0, 1]), text[2 * layer + 1]!);
    return layers.linear(tf.reshape(tf.add(ofNew, ofEarlier), [-1, width]), `${block}.out_proj`);
  }

  let x = embedded;
  for (let layer = 0; layer < depth; layer++) {
    x = tf.add(x, attendToText(x, layer));
    const block = `layers.${layer}.encoder_attn`;
    x = tf.add(x, attendToSound(layers.norm(x, `${block}_layer_norm`), sound, { layers, block, heads }));
    x = layers.feedForward(x, `layers.${layer}`);
  }
  const states = layers.norm(x, 'layer_norm');
  return [...remembered, ...scoreTokens(states, layers.read('embed_tokens.weight'), layers, tokens)];
}
