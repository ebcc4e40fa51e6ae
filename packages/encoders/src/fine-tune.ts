import { sizeOf, type Engine } from '@noisegrid/engine';
import { adam, adamSchedule, adamState, crossEntropy } from '@noisegrid/models';
import { Random, type Seed } from '@noisegrid/noise';
import * as tf from '@tensorflow/tfjs-core';
import type { Pretrained } from './model.ts';
import { Checkpoint } from './safetensors.ts';
import { byName, encoderLayer, linear, readLayer, type Tensors } from './transformer.ts';

export interface Tuning {
  /** The layers that are trained: from this one up to `to`. */
  from: number;
  to: number;
  epochs: number;
  rate: number;
}

/** A batch packs up to this many sentences into rows of tokens; a mask keeps each sentence to itself. */
const [ROWS, LENGTH, SENTENCES] = [4, 128, 64];

/** Steps in one call of the engine. */
const STEPS = 16;

/** The classifier on top starts from nothing, so it learns this much faster than the pretrained layers. */
const HEAD_PACE = 10;

/** Where each sentence of a batch starts, and how many of its tokens are used. */
type Batch = { sentence: number; start: number; length: number }[];

function pack(order: number[], lengths: number[]): Batch[] {
  const batches: Batch[] = [];
  let used: number[] = [];
  for (const sentence of order) {
    const length = Math.min(LENGTH, lengths[sentence]!);
    let row = used.findIndex((tokens) => tokens + length <= LENGTH);
    if (row < 0 || batches.at(-1)!.length === SENTENCES) {
      batches.push([]);
      [used, row] = [Array.from({ length: ROWS }, () => 0), 0];
    }
    batches.at(-1)!.push({ sentence, start: row * LENGTH + used[row]!, length });
    used[row]! += length;
  }
  return batches;
}

/**
 * Trains the top layers of a text encoder, under a linear classifier on the mean of the tokens, and returns them.
 * `states` are each sentence's token states below those layers. Rare classes weigh more, by the root of their rarity.
 */
export async function fineTune(
  engine: Engine,
  model: Pretrained,
  { from, to, epochs, rate }: Tuning,
  states: Float32Array[],
  labels: number[],
  classes: number,
  seed: Seed,
): Promise<Tensors> {
  const [config, checkpoint] = [model.config!, new Checkpoint(model.weights)];
  const width = config.hidden_size;
  const layers = Array.from({ length: to - from }, (_, at) => from + at);
  const tensors = Object.assign(
    {},
    ...layers.map((layer) => readLayer(checkpoint, config, layer)),
  ) as Tensors;
  checkpoint.close();
  const trained = Object.keys(tensors);
  tensors['head.weight'] = { shape: [classes, width], values: new Float32Array(classes * width) };
  tensors['head.bias'] = { shape: [classes], values: new Float32Array(classes) };

  const shapes = Object.values(tensors).map(({ shape }) => shape);
  const batchShapes = [
    [ROWS, LENGTH, width],
    [ROWS, 1, LENGTH, LENGTH],
    [SENTENCES, ROWS * LENGTH],
    [SENTENCES, classes],
  ];
  const loop = await engine.compileLoop(
    (state, [pace, epsilon, x, mask, pooling, targets]) => {
      const loss = (...values: tf.Tensor[]): tf.Tensor => {
        const weights = byName(tensors, values);
        const hidden = layers.reduce((own, layer) => encoderLayer(own, weights, { config, layer, mask }), x!);
        return crossEntropy(
          tf.mul(linear(tf.matMul(pooling!, tf.reshape(hidden, [-1, width])), weights, 'head'), HEAD_PACE),
          targets!,
        );
      };
      return adam(state, tf.grads(loss)(state.slice(0, shapes.length)), pace!, epsilon!);
    },
    [...shapes, ...shapes, ...shapes],
    [[], [], ...batchShapes],
  );

  const random = new Random(...seed, 'fine-tuning');
  const classWeights = Array.from({ length: classes }, (_, label) =>
    Math.sqrt(labels.length / classes / labels.filter((own) => own === label).length),
  );
  const lengths = states.map(({ length }) => length / width);
  const batches = Array.from({ length: epochs }, () =>
    pack(random.shuffle([...states.keys()]), lengths),
  ).flat();
  let state = adamState(Object.values(tensors).map(({ values }) => values));
  for (let done = 0; done < batches.length; done += STEPS) {
    const own = batches.slice(done, done + STEPS);
    const [x, mask, pooling, targets] = batchShapes.map(
      (shape) => new Float32Array(own.length * sizeOf(shape)),
    ) as [Float32Array, Float32Array, Float32Array, Float32Array];
    mask.fill(-1e4);
    for (const [step, batch] of own.entries()) {
      for (const [slot, { sentence, start, length }] of batch.entries()) {
        const [token, place] = [step * ROWS * LENGTH + start, step * SENTENCES + slot];
        x.set(states[sentence]!.subarray(0, length * width), token * width);
        for (let at = token; at < token + length; at++)
          mask.fill(0, at * LENGTH + (start % LENGTH), at * LENGTH + (start % LENGTH) + length);
        pooling.fill(1 / length, place * ROWS * LENGTH + start, place * ROWS * LENGTH + start + length);
        targets[place * classes + labels[sentence]!] = classWeights[labels[sentence]!]! / SENTENCES;
      }
    }
    const [paces, epsilons] = adamSchedule(done, own.length, rate);
    // The rate rises over the first tenth of the steps, then falls to zero.
    const scheduled = paces.map(
      (pace, step) =>
        pace *
        Math.min(
          (done + step + 1) / (0.1 * batches.length),
          (batches.length - done - step) / (0.9 * batches.length),
          1,
        ),
    );
    state = await loop.run([...state, scheduled, epsilons, x, mask, pooling, targets]);
  }
  await loop.dispose();
  return Object.fromEntries(trained.map((name, at) => [name, { shape: shapes[at]!, values: state[at]! }]));
}
