import { MODALITIES, type Modality } from '@noisegrid/corpus';
import { sizeOf, type Engine } from '@noisegrid/engine';
import { denseTable } from '@noisegrid/features';
import {
  classifier,
  fitScaling,
  gridScorer,
  Network,
  optimiser,
  RECIPES,
  scalerOf,
  type Fusion,
  type GridAxis,
  type Scaling,
  type Source,
  type Weights,
} from '@noisegrid/models';
import { Random } from '@noisegrid/noise';

type PerModality = Partial<Record<Modality, number>>;

/** The sizes at which a model is timed. */
export interface Sizes {
  /** Input width and number of levels, for each modality in use. */
  widths: PerModality;
  levels: PerModality;
  /** Distinct sentences that an utterance has over the WER axis, on average. */
  sentences: number;
  classes: number;
  batch: number;
}

/** Something to time: each `run` does `units` of work. */
export interface Workload {
  units: number;
  run(): Promise<unknown>;
  dispose?(): Promise<unknown>;
}

/** A network with its starting weights on random features, laid out as a sweep's are. */
export interface Trial {
  network: Network;
  weights: Weights;
  /** In the order of the network's modalities, with a variant for each level. */
  sources: (Source & { scaling: Scaling })[];
  labels: Int32Array;
}

export function randomSource(
  modality: Modality,
  { widths, levels, sentences }: Sizes,
  utterances: number,
): Trial['sources'][number] {
  const [random, count] = [new Random('profile', modality), levels[modality]!];
  // The last input is the missing flag.
  const table = denseTable(utterances, count, [widths[modality]! - 1]);
  const { values } = table.rows;
  for (let at = 0; at < values.length; at++) values[at] = random.uniform(-1, 1);
  for (let at = 0; modality === 'text' && at < table.index.length; at++) {
    if (at % count > 0 && random.uniform() > (sentences - 1) / (count - 1))
      table.index[at] = table.index[at - 1]!;
  }
  const scaling = fitScaling(table.rows, [...table.index.subarray(0, 1000)]);
  return {
    table,
    scaling,
    scaler: scalerOf(table, scaling),
    variants: Array.from({ length: count }, (_, level) => level),
  };
}

export function trialOf(fusion: Fusion, sizes: Sizes, utterances: number): Trial {
  const network = new Network(fusion, sizes.widths, sizes.classes);
  const labels = Int32Array.from({ length: utterances }, (_, at) => at % sizes.classes);
  return {
    network,
    labels,
    weights: network.initialWeights(['profile']),
    sources: network.modalities.map((modality) => randomSource(modality, sizes, utterances)),
  };
}

/** One utterance's class probabilities. */
export async function prediction(engine: Engine, { network, weights }: Trial): Promise<Workload> {
  const shapes = [[network.classes], ...network.inputShapes(1)];
  const program = await engine.compile(
    ([prior, ...inputs], own) => [network.probabilities(inputs, network.bind(own), prior!)],
    shapes,
    network.constants(weights),
  );
  const inputs = shapes.map((shape) => new Float32Array(sizeOf(shape)).fill(1));
  return { units: 1, run: () => program.run(inputs), dispose: () => program.dispose() };
}

/** Optimiser steps, with the gathering of their batches and dropout masks. Branches that train apart each take one. */
export async function trainingSteps(
  engine: Engine,
  trial: Trial,
  batch: number,
  steps: number,
): Promise<Workload> {
  const { rule, schedule } = RECIPES.steady;
  const pace = schedule(steps * batch, batch).pace(1);
  const { network, labels, sources } = trial;
  const parts = network.fusion.trainedApart
    ? network.modalities.map((modality, at) => ({
        network: new Network(classifier, { [modality]: network.widths[modality] }, network.classes),
        sources: [sources[at]!],
      }))
    : [{ network, sources }];
  const learners = parts.map((part) => optimiser(engine, part.network, { batch, seed: ['profile'], rule }));
  const random = new Random('batches');
  const examples = Array.from({ length: steps * batch }, () => ({
    utterance: random.below(labels.length),
    copy: 0,
  }));
  return {
    units: steps,
    async run() {
      for (const [at, learner] of learners.entries())
        await learner.pass(parts[at]!.sources, labels, examples, pace);
    },
  };
}

/** The grid's axes for a trial, with cells in the order text, audio, face. */
export function axesOf({ network, weights, sources }: Trial): { axes: GridAxis[]; cells: number } {
  const lengths = MODALITIES.map(
    (modality) => sources[network.modalities.indexOf(modality)]?.variants.length ?? 1,
  );
  const axes = network.modalities.map((modality, at) => ({
    segments: [{ ...sources[at]!, network, weights }],
    stride: sizeOf(lengths.slice(MODALITIES.indexOf(modality) + 1)),
  }));
  return { axes, cells: sizeOf(lengths) };
}

/** Every utterance in every cell, from its features to the confusion counts. */
export async function gridScoring(engine: Engine, trial: Trial): Promise<Workload & { counts: Uint32Array }> {
  const { network, labels } = trial;
  const { axes, cells } = axesOf(trial);
  const scorer = await gridScorer(engine, axes, [...labels.keys()]);
  const counts = new Uint32Array(cells * network.classes ** 2);
  return {
    counts,
    units: cells * labels.length,
    run: () => scorer.score({ labels, prior: [1], countsOf: () => counts }),
    dispose: scorer.dispose,
  };
}
