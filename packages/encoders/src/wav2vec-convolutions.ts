import { int8MatMul, type Constant, type Engine } from '@noisegrid/engine';
import * as tf from '@tensorflow/tfjs-core';
import type { Config } from './config.ts';
import { tapsFirst } from './convolution.ts';
import type { Checkpoint } from './safetensors.ts';
import {
  byName,
  gelu,
  linear,
  norm,
  readParts,
  type Named,
  type Precision,
  type Tensors,
} from './transformer.ts';

/** A clip goes through in chunks of this many output frames, so one program serves clips of every length. */
const FRAMES = 16;
const CHUNKS = { cpu: 1, gpu: 48 };

const EPSILON = 1e-5;
const part = (layer: number, name: string): string => `feature_extractor.conv_layers.${layer}.${name}`;

/** `[batch, length, channels]` to the windows that a convolution sees: `[batch, windows, taps × channels]`. */
function windows(x: tf.Tensor, taps: number, stride: number): tf.Tensor {
  const [batch, length, channels] = x.shape as [number, number, number];
  const count = (length - taps) / stride + 1;
  const hops = tf.reshape(
    length % stride === 0
      ? x
      : tf.pad(x, [
          [0, 0],
          [0, stride - (length % stride)],
          [0, 0],
        ]),
    [batch, -1, stride * channels],
  );
  if (taps === stride) return hops;
  return tf.concat(
    Array.from({ length: Math.ceil(taps / stride) }, (_, hop) =>
      tf.slice(hops, [0, hop, 0], [batch, count, Math.min(stride, taps - hop * stride) * channels]),
    ),
    2,
  );
}

function transposed({ shape, values }: Constant): Constant {
  const [rows, columns] = shape as [number, number];
  const flipped = values.map((_, index) => values[(index % rows) * columns + Math.floor(index / rows)]!);
  return { shape: [columns, rows], values: flipped };
}

/**
 * The first layer's matrix, with a last row for its bias, and the normalisation of each channel over the whole clip
 * folded in. The layer is linear, so each channel's mean and variance follow from those of the clip's windows.
 */
function normalisedMatrix(
  clip: Float32Array,
  { shape, values }: Constant,
  stride: number,
  scale: Float32Array,
  shift: Float32Array,
): Float32Array {
  const [taps, channels] = shape as [number, number];
  const count = Math.floor((clip.length - taps) / stride) + 1;
  const [means, products] = [new Float64Array(taps), new Float64Array(taps * taps)];
  for (let start = 0; start < count * stride; start += stride) {
    for (let i = 0; i < taps; i++) {
      means[i]! += clip[start + i]! / count;
      for (let j = 0; j <= i; j++) products[i * taps + j]! += clip[start + i]! * clip[start + j]!;
    }
  }
  const folded = new Float32Array((taps + 1) * channels);
  for (let channel = 0; channel < channels; channel++) {
    let [mean, square] = [0, 0];
    for (let i = 0; i < taps; i++) {
      mean += values[i * channels + channel]! * means[i]!;
      for (let j = 0; j <= i; j++)
        square +=
          ((i === j ? 1 : 2) *
            values[i * channels + channel]! *
            values[j * channels + channel]! *
            products[i * taps + j]!) /
          count;
    }
    const gain = scale[channel]! / Math.sqrt(square - mean * mean + EPSILON);
    for (let i = 0; i < taps; i++) folded[i * channels + channel] = gain * values[i * channels + channel]!;
    folded[taps * channels + channel] = shift[channel]! - gain * mean;
  }
  return folded;
}

/** Wav2Vec's convolutions: each clip to `[frames, channels]`. */
export async function convolutions(
  engine: Engine,
  checkpoint: Checkpoint,
  { conv_kernel: taps, conv_stride: strides, feat_extract_norm: kind }: Config,
  precision: Precision,
) {
  const tensors: Tensors =
    kind === 'layer'
      ? readParts(
          checkpoint,
          taps.map((_, layer) => part(layer, 'layer_norm')),
        )
      : {};
  for (const layer of taps.keys()) {
    const matrix = tapsFirst(checkpoint.read(part(layer, 'conv.weight')));
    const bias = part(layer, 'conv.bias');
    tensors[part(layer, 'conv.weight')] = matrix;
    tensors[bias] = checkpoint.has(bias)
      ? checkpoint.read(bias)
      : { shape: [matrix.shape[0]!], values: new Float32Array(matrix.shape[0]!) };
  }
  const first = transposed(tensors[part(0, 'conv.weight')]!);
  const channels = tensors[part(taps.length - 1, 'conv.bias')]!.shape[0]!;
  const chunks = CHUNKS[engine.device];
  const [scale, shift] = ['weight', 'bias'].map(
    (name) => checkpoint.read(part(0, `layer_norm.${name}`)).values,
  );
  const firstMatrix = (clip: Float32Array): Float32Array =>
    kind === 'group'
      ? normalisedMatrix(clip, first, strides[0]!, scale!, shift!)
      : Float32Array.of(...first.values, ...tensors[part(0, 'conv.bias')]!.values);
  const span = taps.reduceRight((length, own, layer) => (length - 1) * strides[layer]! + own, FRAMES);
  const hop = strides.reduce((a, b) => a * b);

  /** A layer after the first. That one has too few inputs to gain from 8 bits. */
  function convolve(seen: tf.Tensor, weights: Named, layer: number): tf.Tensor {
    const rows = tf.reshape(seen, [-1, seen.shape[2]!]);
    const name = part(layer, 'conv');
    // A bias of zeros costs nothing in float32, but a pass of its own in 8 bits.
    const product =
      precision === 'int8' && !checkpoint.has(`${name}.bias`)
        ? int8MatMul(rows, weights(`${name}.weight`))
        : linear(rows, weights, name, precision);
    return tf.reshape(product, seen.shape.with(2, product.shape[1]!));
  }

  const program = await engine.compile(
    ([samples, matrices], values) => {
      const weights = byName(tensors, values);
      const apply = (x: tf.Tensor, _: number, layer: number): tf.Tensor => {
        const seen = windows(x, taps[layer]!, strides[layer]!);
        const y =
          layer === 0
            ? tf.matMul(
                tf.pad(
                  seen,
                  [
                    [0, 0],
                    [0, 0],
                    [0, 1],
                  ],
                  1,
                ),
                matrices!,
              )
            : convolve(seen, weights, layer);
        return gelu(kind === 'layer' ? norm(y, weights, part(layer, 'layer_norm'), EPSILON) : y);
      };
      return [taps.reduce(apply, samples!)];
    },
    [
      [chunks, span, 1],
      [chunks, taps[0]! + 1, first.shape[1]!],
    ],
    Object.values(tensors),
  );

  const framesIn = ({ length }: Float32Array): number =>
    taps.reduce((own, size, layer) => Math.floor((own - size) / strides[layer]!) + 1, length);
  async function run(clips: Float32Array[]): Promise<Float32Array> {
    const frames = framesIn(clips[0]!);
    const out = new Float32Array(clips.length * frames * channels);
    const pieces = clips.flatMap((clip, at) => {
      const matrix = firstMatrix(clip);
      return Array.from({ length: Math.ceil(frames / FRAMES) }, (_, chunk) => ({
        clip,
        matrix,
        from: chunk * FRAMES,
        to: at * frames + chunk * FRAMES,
      }));
    });
    for (let next = 0; next < pieces.length; next += chunks) {
      const own = pieces.slice(next, next + chunks);
      const [samples, matrices] = [
        new Float32Array(chunks * span),
        new Float32Array(chunks * own[0]!.matrix.length),
      ];
      for (const [slot, { clip, matrix, from }] of own.entries()) {
        samples.set(clip.subarray(from * hop, from * hop + span), slot * span);
        matrices.set(matrix, slot * matrix.length);
      }
      const [result] = await program.run([samples, matrices]);
      own.forEach(({ from, to }, slot) =>
        out.set(
          result!.subarray(
            slot * FRAMES * channels,
            (slot * FRAMES + Math.min(FRAMES, frames - from)) * channels,
          ),
          to * channels,
        ),
      );
    }
    return out;
  }
  return { channels, framesIn, run, dispose: () => program.dispose() };
}
