import {
  ANY_BATCH,
  ANY_LENGTH,
  attention,
  int8MatMul,
  layerNorm,
  type Constant,
  type Engine,
  type Program,
} from '@noisegrid/engine';
import * as tf from '@tensorflow/tfjs-core';
import type { Config } from './config.ts';
import type { Checkpoint } from './safetensors.ts';

/** Of the products with a model's weights. `int8` rounds both sides to 8 bits, each row on a scale of its own. */
export type Precision = 'int8' | 'float32';

/** Tensors by their names in the checkpoint. */
export type Tensors = Record<string, Constant>;
export type Named = (name: string) => tf.Tensor;

const PARTS = {
  bert: {
    prefix: 'encoder.layer',
    query: 'attention.self.query',
    key: 'attention.self.key',
    value: 'attention.self.value',
    attended: 'attention.output.dense',
    attentionNorm: 'attention.output.LayerNorm',
    expand: 'intermediate.dense',
    reduce: 'output.dense',
    outputNorm: 'output.LayerNorm',
  },
  distilbert: {
    prefix: 'transformer.layer',
    query: 'attention.q_lin',
    key: 'attention.k_lin',
    value: 'attention.v_lin',
    attended: 'attention.out_lin',
    attentionNorm: 'sa_layer_norm',
    expand: 'ffn.lin1',
    reduce: 'ffn.lin2',
    outputNorm: 'output_layer_norm',
  },
  wav2vec2: {
    prefix: 'encoder.layers',
    query: 'attention.q_proj',
    key: 'attention.k_proj',
    value: 'attention.v_proj',
    attended: 'attention.out_proj',
    attentionNorm: 'layer_norm',
    expand: 'feed_forward.intermediate_dense',
    reduce: 'feed_forward.output_dense',
    outputNorm: 'final_layer_norm',
  },
};

/** The checkpoint's name for each part of a layer. RoBERTa's are BERT's. */
function partsOf(config: Config, layer: number): Record<Exclude<keyof typeof PARTS.bert, 'prefix'>, string> {
  const { prefix, ...parts } = PARTS[config.model_type as keyof typeof PARTS] ?? PARTS.bert;
  return Object.fromEntries(
    Object.entries(parts).map(([part, name]) => [part, `${prefix}.${layer}.${name}`]),
  ) as typeof parts;
}

/** The weight and bias of each named part. */
export const readParts = (checkpoint: Checkpoint, parts: string[]): Tensors =>
  Object.fromEntries(
    parts.flatMap((part) => [`${part}.weight`, `${part}.bias`]).map((name) => [name, checkpoint.read(name)]),
  );

export const readLayer = (checkpoint: Checkpoint, config: Config, layer: number): Tensors =>
  readParts(checkpoint, Object.values(partsOf(config, layer)));

export function byName(tensors: Tensors, values: tf.Tensor[]): Named {
  const all = new Map(Object.keys(tensors).map((name, at) => [name, values[at]!]));
  return (name) => all.get(name)!;
}

/** A layer in PyTorch's layout, on `[rows, inputs]`. */
export function linear(
  x: tf.Tensor,
  weights: Named,
  part: string,
  precision: Precision = 'float32',
): tf.Tensor {
  const matrix = weights(`${part}.weight`);
  const bias = weights(`${part}.bias`);
  // The runtime would fuse a flat bias and a GELU into a slower op.
  if (precision === 'int8') return tf.add(int8MatMul(x, matrix), tf.expandDims(bias));
  return tf.fused.matMul({ a: x, b: matrix, bias, transposeB: true });
}

export const norm = (x: tf.Tensor, weights: Named, part: string, epsilon: number): tf.Tensor =>
  tf.add(tf.mul(layerNorm(x, epsilon), weights(`${part}.weight`)), weights(`${part}.bias`));

/** Written in the order that the runtime fuses into one node. */
export const gelu = (x: tf.Tensor): tf.Tensor =>
  tf.mul(tf.mul(x, tf.add(tf.erf(tf.div(x, Math.SQRT2)), 1)), 0.5);

interface LayerOptions {
  config: Config;
  layer: number;
  precision?: Precision;
  /** Is added to the attention scores. */
  mask?: tf.Tensor;
}

/** One encoder layer of BERT, RoBERTa or Wav2Vec on `[batch, length, width]`. */
export function encoderLayer(
  input: tf.Tensor,
  weights: Named,
  { config, layer, precision, mask }: LayerOptions,
): tf.Tensor {
  const [batch, length, width] = input.shape as [number, number, number];
  const { num_attention_heads: heads, layer_norm_eps: epsilon, do_stable_layer_norm: normFirst } = config;
  const parts = partsOf(config, layer);
  const byHead = (x: tf.Tensor): tf.Tensor =>
    tf.transpose(tf.reshape(x, [batch, length, heads, width / heads]), [0, 2, 1, 3]);

  const dense = (x: tf.Tensor, part: string): tf.Tensor => linear(x, weights, part, precision);

  function attend(x: tf.Tensor): tf.Tensor {
    const query = tf.mul(dense(x, parts.query), (width / heads) ** -0.5);
    const scores = tf.matMul(byHead(query), byHead(dense(x, parts.key)), false, true);
    const mixed = tf.matMul(tf.softmax(mask ? tf.add(scores, mask) : scores), byHead(dense(x, parts.value)));
    return dense(tf.reshape(tf.transpose(mixed, [0, 2, 1, 3]), [-1, width]), parts.attended);
  }
  function attendFused(x: tf.Tensor): tf.Tensor {
    const project = (part: string): tf.Tensor => tf.reshape(dense(x, part), input.shape);
    const mixed = attention(project(parts.query), project(parts.key), project(parts.value), heads);
    return dense(tf.reshape(mixed, [-1, width]), parts.attended);
  }
  const feed = (x: tf.Tensor): tf.Tensor => dense(gelu(dense(x, parts.expand)), parts.reduce);
  const residual = (x: tf.Tensor, block: typeof feed, part: string): tf.Tensor =>
    normFirst
      ? tf.add(x, block(norm(x, weights, part, epsilon)))
      : norm(tf.add(x, block(x)), weights, part, epsilon);
  const rows = tf.reshape(input, [-1, width]);
  const isFused = config.fusedAttention || precision === 'int8';
  const attended = residual(rows, isFused ? attendFused : attend, parts.attentionNorm);
  return tf.reshape(residual(attended, feed, parts.outputNorm), input.shape);
}

/** A step from one `[batch, length, width]` tensor to the next. Its tensors are read only when it is compiled. */
export interface Stage {
  read(): Tensors;
  apply(x: tf.Tensor, weights: Named): tf.Tensor;
}

interface LayerRange {
  from?: number;
  to: number;
  precision?: Precision;
  /** Tensors that take the place of the checkpoint's. */
  replaced?: Tensors;
}

/** The layers from `from` up to `to`. */
export const layerStages = (
  checkpoint: Checkpoint,
  config: Config,
  { from = 0, to, precision, replaced = {} }: LayerRange,
): Stage[] =>
  Array.from({ length: to - from }, (_, at) => ({
    read: () =>
      Object.fromEntries(
        Object.entries(readLayer(checkpoint, config, from + at)).map(([name, own]) => [
          name,
          replaced[name] ?? own,
        ]),
      ),
    apply: (x, weights) => encoderLayer(x, weights, { config, layer: from + at, precision }),
  }));

/**
 * Compiles stages for sequences of any one length, so that nothing is ever padded. The CPU gets a program for each,
 * which keeps only one layer's spare copies in memory; a GPU gets one for all, which keeps the data on it.
 */
export async function compileStages(
  engine: Engine,
  stages: Stage[],
  inputWidth: number,
  width: number,
): Promise<Pick<Program, 'run' | 'dispose'>> {
  const programs: Program[] = [];
  for (const group of engine.device === 'gpu' ? [stages] : stages.map((stage) => [stage])) {
    const tensors: Tensors = Object.assign({}, ...group.map((stage) => stage.read())) as Tensors;
    const shape = [ANY_BATCH, ANY_LENGTH, programs.length === 0 ? inputWidth : width];
    programs.push(
      await engine.compile(
        ([x], values) => [group.reduce((own, stage) => stage.apply(own, byName(tensors, values)), x!)],
        [shape],
        Object.values(tensors),
      ),
    );
  }
  return {
    async run(inputs, length) {
      let outputs = await programs[0]!.run(inputs, length);
      for (const program of programs.slice(1)) outputs = await program.run(outputs, length);
      return outputs;
    },
    dispose: async () => void (await Promise.all(programs.map((program) => program.dispose()))),
  };
}
