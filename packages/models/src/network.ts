import type { Modality } from '@noisegrid/corpus';
import { sizeOf, tryOut, type Constant, type Shape } from '@noisegrid/engine';
import { Random, type Seed } from '@noisegrid/noise';
import * as tf from '@tensorflow/tfjs-core';

/** One modality of a batch of utterances. */
export interface Input {
  modality: Modality;
  /** `[rows, width]`: z-scores and missing flags. */
  features: tf.Tensor;
  /** `[rows, 1]`: 1 where there is any input, else 0. */
  present: tf.Tensor;
}

/** What a model builds with. A weight comes into being at its first use; the same name gives the same weight. */
export interface Layers {
  readonly classes: number;
  /** The input width of each of the model's modalities. */
  readonly widths: Partial<Record<Modality, number>>;
  /** The columns of each modality's features that tell how good its signal is. */
  readonly cues: Partial<Record<Modality, number[]>>;
  /** Of a modality that is standardised within each speaker: the column that tells, from 0 to 1, how far the speaker lies from the training rows. */
  readonly shifts: Partial<Record<Modality, number | undefined>>;
  /** Starts uniform within ±1/√fanIn, as in PyTorch; so at zero if `fanIn` is Infinity. */
  weight(name: string, shape: Shape, fanIn: number): tf.Tensor;
  /** An affine layer over the last axis, whatever the axes before it. */
  dense(name: string, x: tf.Tensor, units: number, activation?: 'relu'): tf.Tensor;
  /** Drops half of the values in training, and does nothing otherwise. */
  dropout(x: tf.Tensor): tf.Tensor;
}

/**
 * A model in two steps, so that a grid pays for each modality once per level and not once per cell.
 * The same two functions train it, score the grid and are exported.
 */
export interface Fusion {
  /** All the work on one modality alone. Returns tensors of shape `[rows, any]`. */
  branch(input: Input, layers: Layers): tf.Tensor[];
  /**
   * Combines the branches into class logits. It must work on the last axis and broadcast over the others:
   * in training the tensors are `[rows, d]`, and on a grid `[n, F, 1, 1, d]`, `[n, 1, W, 1, d]` and `[n, 1, 1, S, d]`.
   */
  join(branches: tf.Tensor[][], layers: Layers): tf.Tensor;
  /**
   * Its branches hold the one-modality classifiers, which are trained alone and then frozen.
   * Any other weights are trained after them, on the validation groups, where the classifiers are not overconfident.
   */
  trainedApart?: boolean;
  /** `join` adds up the branches' first outputs and a constant, so a grid can be counted by bounds. */
  additive?: boolean;
  /** `join` returns the sum of the present modalities' probabilities in place of logits. */
  sumsProbabilities?: boolean;
  /** The second output of each branch is the weight that it gives its modality. */
  weighs?: boolean;
  /** TF-IDF comes as z-scores too, as all other features do, and not merely centred. */
  zScoreTerms?: boolean;
}

export type Weights = Record<string, Float32Array>;

/** The order of a model's branches and of its grid's axes: the usually shortest axis first, the longest innermost. */
export const BRANCH_ORDER: readonly Modality[] = ['face', 'text', 'audio'];

/** `x · matrix + bias` over the last axis of `x`. */
export function affine(x: tf.Tensor, matrix: tf.Tensor, bias?: tf.Tensor, activation?: 'relu'): tf.Tensor {
  const flat = tf.fused.matMul({ a: tf.reshape(x, [-1, x.shape.at(-1)!]), b: matrix, bias, activation });
  return tf.reshape(flat, x.shape.with(-1, matrix.shape[1]!));
}

const TRIAL_ROWS = 2;

/** A fusion at given sizes, with the weights and dropout masks that a trial run showed it to need. */
export class Network {
  readonly fusion: Fusion;
  readonly widths: Layers['widths'];
  readonly quality: Pick<Layers, 'cues' | 'shifts'>;
  readonly classes: number;
  readonly modalities: Modality[];
  readonly weights = new Map<string, { shape: Shape; fanIn: number }>();
  /** For each row of a batch, the size of each dropout mask in order of use. */
  readonly masks: number[] = [];
  /** For each modality, the widths of its branch's outputs. */
  readonly branchWidths: number[][];

  constructor(
    fusion: Fusion,
    widths: Layers['widths'],
    classes: number,
    quality: Network['quality'] = { cues: {}, shifts: {} },
  ) {
    this.fusion = fusion;
    this.widths = widths;
    this.classes = classes;
    this.quality = quality;
    this.modalities = BRANCH_ORDER.filter((modality) => modality in widths);
    const noteWeight: Layers['weight'] = (name, shape, fanIn) => {
      this.weights.set(name, { shape, fanIn });
      return tf.zeros(shape);
    };
    const noteMask: Layers['dropout'] = (x) => {
      this.masks.push(x.size / TRIAL_ROWS);
      return x;
    };
    const layers = this.#layers(noteWeight, noteMask);
    let branches: tf.Tensor[][] = [];
    tryOut((inputs) => {
      this.masks.length = 0;
      branches = this.branches(inputs, layers);
      return [fusion.join(branches, layers)];
    }, this.inputShapes(TRIAL_ROWS));
    this.branchWidths = branches.map((outputs) => outputs.map(({ shape }) => shape[1]!));
  }

  #layers(weight: Layers['weight'], dropout: Layers['dropout']): Layers {
    const dense: Layers['dense'] = (name, x, units, activation) => {
      const fanIn = x.shape.at(-1)!;
      return affine(
        x,
        weight(`${name}.weight`, [fanIn, units], fanIn),
        weight(`${name}.bias`, [units], fanIn),
        activation,
      );
    };
    return { classes: this.classes, widths: this.widths, ...this.quality, weight, dense, dropout };
  }

  branches(inputs: tf.Tensor[], layers: Layers): tf.Tensor[][] {
    return this.modalities.map((modality, at) =>
      this.fusion.branch({ modality, features: inputs[2 * at]!, present: inputs[2 * at + 1]! }, layers),
    );
  }

  /** What tells its compiled programs from another network's. */
  get key(): unknown[] {
    return [this.fusion, JSON.stringify([this.widths, this.quality, this.classes])];
  }

  /** The features and then the presence of each modality in turn. */
  inputShapes(rows: number): Shape[] {
    return this.modalities.flatMap((modality) => [
      [rows, this.widths[modality]!],
      [rows, 1],
    ]);
  }

  get weightShapes(): Shape[] {
    return Array.from(this.weights.values(), ({ shape }) => shape);
  }

  /** Layers on these weights, in the order of `this.weights`. Without masks there is no dropout. */
  bind(weights: tf.Tensor[], masks?: tf.Tensor[]): Layers {
    const byName = new Map(Array.from(this.weights.keys(), (name, at) => [name, weights[at]!]));
    let used = 0;
    return this.#layers(
      (name) => byName.get(name)!,
      (x) => (masks ? tf.mul(x, tf.reshape(masks[used++]!, x.shape)) : x),
    );
  }

  /** The output of `join` for inputs laid out as `inputShapes` says. */
  forward(inputs: tf.Tensor[], layers: Layers): tf.Tensor {
    return this.fusion.join(this.branches(inputs, layers), layers);
  }

  /** Class probabilities. A row with no input at all gets the `prior`. */
  probabilities(inputs: tf.Tensor[], layers: Layers, prior: tf.Tensor): tf.Tensor {
    const scores = this.forward(inputs, layers);
    const count = inputs.filter((_, at) => at % 2 === 1).reduce((a, b) => tf.add(a, b));
    const own = this.fusion.sumsProbabilities ? tf.div(scores, tf.maximum(count, 1)) : tf.softmax(scores);
    const any = tf.minimum(count, 1);
    return tf.add(tf.mul(own, any), tf.mul(prior, tf.sub(1, any)));
  }

  constants(weights: Weights): Constant[] {
    return Array.from(this.weights, ([name, { shape }]) => ({
      shape,
      values: weights[name] ?? new Float32Array(sizeOf(shape)),
    }));
  }

  initialWeights(seed: Seed): Weights {
    const entries = Array.from(this.weights, ([name, { shape, fanIn }]) => {
      const [random, bound, values] = [
        new Random(...seed, 'weights', name),
        fanIn ** -0.5,
        new Float32Array(sizeOf(shape)),
      ];
      for (let at = 0; at < values.length; at++) values[at] = random.uniform(-bound, bound);
      return [name, values] as const;
    });
    return Object.fromEntries(entries);
  }
}
