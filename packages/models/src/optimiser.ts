import { sizeOf, type Engine, type Program } from '@noisegrid/engine';
import { Random, type Seed } from '@noisegrid/noise';
import { writeExample, type Examples, type Source } from './examples.ts';
import { dropoutMask } from './masks.ts';
import type { Network, Weights } from './network.ts';
import { cachedProgram } from './programs.ts';
import { sparseBatches, sparseLayoutOf, type SparseLayout } from './sparse-batches.ts';
import { trainable, trainingStep } from './step.ts';
import type { Pace, UpdateRule } from './update-rules.ts';

/** Rows in one call of the engine. */
const CALL_ROWS = 4096;

export interface OptimiserOptions {
  batch: number;
  seed: Seed;
  rule: UpdateRule;
  frozen?: Weights;
  /** How much an example of each class counts. Default: 1. */
  classWeights?: number[];
}

/** Holds a network's weights and their moments, and takes steps on them. */
export function optimiser(
  engine: Engine,
  network: Network,
  { batch, seed, rule, frozen, classWeights }: OptimiserOptions,
) {
  const loopFor = (sparse?: SparseLayout): Promise<Program> =>
    cachedProgram([engine, 'train', ...network.key, batch, frozen, rule, JSON.stringify(sparse)], () =>
      engine.compileLoop(...trainingStep(network, batch, { frozen, rule, sparse })),
    );
  const buffers: Float32Array[] = [];
  /** Room for the inputs and targets of so many rows. */
  function inputsFor(sources: Source[], rows: number): Float32Array[] {
    const widths = [...sources.flatMap(({ scaler }) => [scaler.width, 1]), network.classes];
    return widths.map((width, input) => {
      if ((buffers[input]?.length ?? 0) < rows * width) buffers[input] = new Float32Array(rows * width);
      return buffers[input]!.subarray(0, rows * width);
    });
  }
  const targetsAt = 2 * network.modalities.length;
  const random = new Random(...seed, 'dropout');
  const names = trainable(network, frozen ?? {});
  const start = network.initialWeights(seed);
  let state = rule
    .stateShapes(names.map((name) => network.weights.get(name)!.shape))
    .map((shape, at) => (at < names.length ? start[names[at]!]! : new Float32Array(sizeOf(shape))));
  let done = 0;
  return {
    weights: (): Weights => ({
      ...frozen,
      ...Object.fromEntries(names.map((name, at) => [name, state[at]!])),
    }),
    /** One pass over the examples, in their order. The last batch may be short. */
    async pass(sources: Source[], labels: ArrayLike<number>, examples: Examples, pace: Pace): Promise<void> {
      const sparse = sparseBatches(sources, batch);
      const written = sparse?.sources ?? sources;
      const loop = await loopFor(sparseLayoutOf(sources));
      const callRows = batch * Math.ceil(CALL_ROWS / batch);
      for (let from = 0; from < examples.length; from += callRows) {
        const count = Math.min(examples.length - from, callRows);
        const steps = Math.ceil(count / batch);
        const inputs = inputsFor(written, steps * batch);
        const targets = inputs[targetsAt]!.fill(0);
        for (let slot = 0; slot < count; slot++) {
          const example = examples.at(from + slot)!;
          writeExample(written, example, inputs, slot);
          const label = labels[example.utterance]!;
          targets[slot * network.classes + label] = (classWeights?.[label] ?? 1) / batch;
        }
        const masks = network.masks.map((size) => dropoutMask(steps * batch * size, random));
        const parts = sparse?.take(steps);
        const scalars = rule.schedule(done, steps, pace);
        const batches = [...inputs, ...masks, ...(parts?.inputs ?? [])];
        state = await loop.run([...state, ...scalars, ...batches], parts?.entries);
        done += steps;
      }
    },
  };
}
