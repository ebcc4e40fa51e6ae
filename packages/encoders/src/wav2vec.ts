import { groupedConv, type Constant, type Engine } from '@noisegrid/engine';
import * as tf from '@tensorflow/tfjs-core';
import { byEqualLength, meanRows, type Encoder } from './batches.ts';
import type { Config } from './config.ts';
import type { Pretrained } from './model.ts';
import { Checkpoint } from './safetensors.ts';
import {
  compileStages,
  gelu,
  layerStages,
  linear,
  norm,
  readParts,
  type Precision,
  type Stage,
} from './transformer.ts';
import { convolutions } from './wav2vec-convolutions.ts';
import { onClips } from './waveform.ts';

const POSITION = 'encoder.pos_conv_embed.conv';

/** The checkpoint keeps this kernel as a direction, and a length for each tap. */
function positionKernel(checkpoint: Checkpoint): Constant {
  const [{ shape, values }, lengths] = [
    checkpoint.read(`${POSITION}.weight_v`),
    checkpoint.read(`${POSITION}.weight_g`).values,
  ];
  const squares = new Float64Array(lengths.length);
  for (let at = 0; at < values.length; at++) squares[at % lengths.length]! += values[at]! * values[at]!;
  const gains = squares.map((sum, tap) => lengths[tap]! / Math.sqrt(sum));
  for (let at = 0; at < values.length; at++) values[at]! *= gains[at % gains.length]!;
  return { shape, values };
}

/** Wav2Vec 2.0 on clips that have one number of frames. */
export interface FrameEncoder {
  framesIn: (clip: Float32Array) => number;
  /** `[clips, frames, outputs]`. */
  run(clips: Float32Array[]): Promise<Float32Array>;
  dispose: () => Promise<unknown>;
}

/** Runs Wav2Vec 2.0 up to `layer`, and then through the checkpoint's linear part `head`, if one is named. */
export async function frameEncoder(
  engine: Engine,
  checkpoint: Checkpoint,
  config: Config,
  { layer, precision = 'float32', head }: { layer: number; precision?: Precision; head?: string },
): Promise<FrameEncoder> {
  const { hidden_size: width, layer_norm_eps: epsilon, do_stable_layer_norm: normFirst } = config;
  const [inputNorm, projection] = ['feature_projection.layer_norm', 'feature_projection.projection'];
  const project: Stage = {
    read: () => ({
      ...readParts(checkpoint, [inputNorm, projection]),
      kernel: positionKernel(checkpoint),
      bias: checkpoint.read(`${POSITION}.bias`),
    }),
    apply(x, weights) {
      const frames = tf.reshape(
        linear(tf.reshape(norm(x, weights, inputNorm, epsilon), [-1, x.shape[2]!]), weights, projection),
        x.shape.with(2, width),
      );
      return tf.add(frames, gelu(tf.add(groupedConv(frames, weights('kernel')), weights('bias'))));
    },
  };
  const encoderNorm: Stage = {
    read: () => readParts(checkpoint, ['encoder.layer_norm']),
    apply: (x, weights) => norm(x, weights, 'encoder.layer_norm', epsilon),
  };
  const layers = layerStages(checkpoint, config, { to: layer, precision });
  const middle = normFirst
    ? [...layers, ...(layer === config.num_hidden_layers ? [encoderNorm] : [])]
    : [encoderNorm, ...layers];
  const stages = [project, ...middle];
  if (head)
    stages.push({
      read: () => readParts(checkpoint, [head]),
      apply: (x, weights) => linear(tf.reshape(x, [-1, width]), weights, head),
    });
  const front = await convolutions(engine, checkpoint, config, precision);
  const program = await compileStages(engine, stages, front.channels, width);
  return {
    framesIn: front.framesIn,
    run: async (clips) => (await program.run([await front.run(clips)], front.framesIn(clips[0]!)))[0]!,
    dispose: () => Promise.all([front.dispose(), program.dispose()]),
  };
}

/** Runs Wav2Vec 2.0 up to `layer`, and gives the mean over each clip's frames. */
export async function audioEncoder(
  engine: Engine,
  model: Pretrained,
  options: { layer: number; precision?: Precision },
): Promise<Encoder<Float32Array>> {
  const config = model.config!;
  const checkpoint = new Checkpoint(model.weights);
  const encoder = await frameEncoder(engine, checkpoint, config, options).finally(() => checkpoint.close());
  const encode: Encoder<Float32Array>['encode'] = (clips) =>
    byEqualLength(clips, encoder.framesIn, engine.device, async (batch, frames) =>
      meanRows(await encoder.run(batch), frames, config.hidden_size),
    );
  return onClips({ encode, dispose: encoder.dispose }, model.normalise);
}
