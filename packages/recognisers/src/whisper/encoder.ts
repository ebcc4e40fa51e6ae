import { gelu } from '@noisegrid/encoders';
import { attention } from '@noisegrid/engine';
import * as tf from '@tensorflow/tfjs-core';
import type { Layers } from './layers.ts';
import { type Settings } from './settings.ts';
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
  const kernel = layers.tensor(`${part}.weight`);
  const matrix = tf.reshape(tf.transpose(kernel, [2, 1, 0]), [3 * channels, -1]);
  return gelu(layers.addBias(tf.matMul(tf.concat(taps, 1), matrix), part));
}

function encoderLayer(x: tf.Tensor, layers: Layers, layer: string, heads: number): tf.Tensor {
  const normed = layers.norm(x, `${layer}.self_attn_layer_norm`);
  const project = (part: string): tf.Tensor =>
    tf.expandDims(layers.linear(normed, `${layer}.self_attn.${part}`));
  const mixed = attention(project('q_proj'), project('k_proj'), project('v_proj'), heads);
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
