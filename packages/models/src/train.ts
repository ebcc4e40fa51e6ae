import { sizeOf, type Engine } from '@noisegrid/engine';
import { argmax, confusionOf, macroF1 } from '@noisegrid/metrics';
import { Random, type Seed } from '@noisegrid/noise';
import { adamSchedule, adamState } from './adam.ts';
import { writeExample, type Example, type Source } from './examples.ts';
import type { Fold } from './folds.ts';
import type { Network } from './network.ts';
import { predict, type Fit } from './predict.ts';
import { cachedProgram } from './programs.ts';
import { smote } from './smote.ts';
import { batchShapes, trainingStep } from './step.ts';

export interface TrainingOptions {
  /** The most epochs. */
  epochs: number;
  /** Epochs without a better validation score before training stops. */
  patience: number;
  batch: number;
}

export const PAPER_TRAINING: TrainingOptions = { epochs: 100, patience: 10, batch: 128 };

/** Steps in one call of the engine. */
const STEPS = 32;

/** Dropout at 0.5: each value is 0 or 2. */
function fillMask(mask: Float32Array, random: Random): void {
  for (let at = 0; at < mask.length; ) {
    let bits = random.bits();
    for (const end = Math.min(mask.length, at + 32); at < end; bits >>>= 1) mask[at++] = (bits & 1) << 1;
  }
}

/** Holds a network's weights and Adam's state, and takes steps on them. */
export async function optimiser(engine: Engine, network: Network, batch: number, seed: Seed) {
  const loop = await cachedProgram([engine, 'train', network.fusion, JSON.stringify(network.widths), network.classes, batch], () =>
    engine.compileLoop(...trainingStep(network, batch)),
  );
  const sizes = batchShapes(network, batch).map(sizeOf);
  const buffers = sizes.map((size) => new Float32Array(STEPS * size));
  const targetsAt = 2 * network.modalities.length;
  const random = new Random(...seed, 'dropout');
  let state = adamState(Object.values(network.initialWeights(seed)));
  let done = 0;
  return {
    weights: (): Fit['weights'] => Object.fromEntries(Array.from(network.weights.keys(), (name, at) => [name, state[at]!])),
    /** One pass over the examples, in their order. The last batch may be short. */
    async epoch(sources: Source[], labels: ArrayLike<number>, examples: Example[]): Promise<void> {
      for (let from = 0; from < examples.length; from += STEPS * batch) {
        const count = Math.min(examples.length - from, STEPS * batch);
        const steps = Math.ceil(count / batch);
        const inputs = buffers.map((buffer, at) => buffer.subarray(0, steps * sizes[at]!));
        const targets = inputs[targetsAt]!.fill(0);
        for (let slot = 0; slot < count; slot++) {
          const example = examples[from + slot]!;
          writeExample(sources, example, inputs, slot);
          targets[slot * network.classes + labels[example.utterance]!] = 1 / batch;
        }
        for (const mask of inputs.slice(targetsAt + 1)) fillMask(mask, random);
        state = await loop.run([...state, ...adamSchedule(done, steps), ...inputs]);
        done += steps;
      }
    },
  };
}

/**
 * Trains a network as the paper did, and returns the weights of the epoch with the best macro-F1 on the
 * validation groups. With several noisy copies of the corpus, the epochs take them in turn.
 */
export async function train(
  engine: Engine,
  network: Network,
  sources: Source[],
  labels: ArrayLike<number>,
  { fit, validation }: Pick<Fold, 'fit' | 'validation'>,
  { epochs, patience, batch }: TrainingOptions,
  seed: Seed,
): Promise<Fit & { epochs: number }> {
  const { classes } = network;
  const copies = sources[0]!.variants.length;
  const prior = Array.from({ length: classes }, (_, label) => fit.filter((utterance) => labels[utterance] === label).length / fit.length);
  const held = validation.flatMap((utterance) => Array.from({ length: copies }, (_, copy) => ({ utterance, copy })));
  const truth = held.map(({ utterance }) => labels[utterance]!);

  const learner = await optimiser(engine, network, batch, seed);
  const random = new Random(...seed, 'examples');
  const balanced: Example[][] = [];
  let best = { score: -1, epoch: 0, weights: learner.weights() };
  let epoch = 0;
  while (epoch < epochs && epoch - best.epoch < patience) {
    const copy = epoch++ % copies;
    balanced[copy] ??= await smote(engine, sources, labels, fit, copy, random);
    await learner.epoch(sources, labels, random.shuffle(balanced[copy]));
    const weights = learner.weights();
    const probabilities = await predict(engine, network, { weights, prior }, sources, held);
    if (probabilities.some(Number.isNaN)) throw new Error(`Training diverged in epoch ${epoch}: the model's output is not a number.`);
    const score = macroF1(confusionOf(truth, held.map((_, at) => argmax(probabilities, at * classes, classes)), classes), classes);
    if (score > best.score) best = { score, epoch, weights };
  }
  return { weights: best.weights, prior, epochs: epoch };
}
