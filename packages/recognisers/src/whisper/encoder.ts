import { gelu, tapsFirst } from '@noisegrid/encoders';
import { attention, int8Attention } from '@noisegrid/engine';
import * as tf from '@tensorflow/tfjs-core';
import type { Layers } from './layers.ts';
import type { Settings } from './settings.ts';
import { spectrogram } from './spectrogram.ts';

/** A convolution of three taps along `[frames, channels]`, as one product. */
function convolve(x: tf.Tensor, layers: Layers, part: string, stride: number): tf.Tensor {
  const [frames, channels] = x.shape as [number, number];
  const edged = tf.pad(x, [
    [1, 1],
    [0, 0],
  ]);
  const taps = [0, 1, 2].map((tap) => {
    const hops = tf.reshape(tf.slice(edged, [tap, 0], [frames, channels]), [-1, stride * channels]);
    return tf.slice(hops, [0, 0], [frames / stride, channels]);
  });
  const windows = tf.concat(taps, 1);
  // The first convolution is too small to gain from 8 bits.
  const rounds = layers.precision === 'int8' && stride > 1;
  const { shape, values } = tapsFirst(layers.read(`${part}.weight`));
  const matrix = tf.tensor(values, shape);
  const product = rounds ? layers.product(windows, matrix) : tf.matMul(windows, matrix, false, true);
  return gelu(layers.addBias(product, part));
}

function encoderLayer(x: tf.Tensor, layers: Layers, layer: string, heads: number): tf.Tensor {
  const normed = layers.norm(x, `${layer}.self_attn_layer_norm`);
  const query = layers.linear(normed, `${layer}.self_attn.q_proj`);
  const key = layers.linear(normed, `${layer}.self_attn.k_proj`);
  const value = layers.linear(normed, `${layer}.self_attn.v_proj`);
  const mixed =
    layers.precision === 'int8'
      ? int8Attention(query, key, value, heads)
      : attention(tf.expandDims(query), tf.expandDims(key), tf.expandDims(value), heads);
  const attended = layers.linear(tf.reshape(mixed, x.shape), `${layer}.self_attn.out_proj`);
  return layers.feedForward(tf.add(x, attended), layer);
}

/** One padded window to its `[positions, width]` states. */
export function encode(hops: tf.Tensor, layers: Layers, config: Settings['config']): tf.Tensor {
  let x = convolve(spectrogram(hops, config.num_mel_bins), layers, 'conv1', 1);
  x = tf.add(convolve(x, layers, 'conv2', 2), layers.tensor('embed_positions.weight'));
  for (let layer = 0; layer < config.encoder_layers; layer++)
    x = encoderLayer(x, layers, `layers.${layer}`, config.encoder_attention_heads);
  return layers.norm(x, 'layer_norm');
}
