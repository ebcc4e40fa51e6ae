import { sizeOf, type Engine, type Program } from '@noisegrid/engine';
import { Random, type Seed } from '@noisegrid/noise';
import { writeExample, type Examples, type Source } from './examples.ts';
import type { Network, Weights } from './network.ts';
import { cachedProgram } from './programs.ts';
import { sparseBatches, type SparseLayout } from './sparse-batches.ts';
import { trainable, trainingStep } from './step.ts';
import type { Pace, UpdateRule } from './update-rules.ts';

/** Steps in one call of the engine. */
const STEPS = 32;

/** For each two random bits, two values of a mask, as the eight bytes of one float64. */
const MASK_PAIRS = new Float64Array(Float32Array.of(0, 0, 2, 0, 0, 2, 2, 2).buffer);

/** Dropout at 0.5: each value is 0 or 2. They are written two at a time. */
function fillMask(mask: Float32Array, random: Random): void {
  const pairs = new Float64Array(mask.buffer, mask.byteOffset, mask.length >> 1);
  for (let pair = 0; pair < pairs.length;) {
    let bits = random.bits();
    for (const end = Math.min(pairs.length, pair + 16); pair < end; bits >>= 2)
      pairs[pair++] = MASK_PAIRS[bits & 3]!;
  }
  if (mask.length % 2 === 1) mask[mask.length - 1] = 2 * random.below(2);
}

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
  /** Room for the inputs of so many rows. A small corpus never needs all of `STEPS`. */
  function inputsFor(sources: Source[], rows: number): Float32Array[] {
    const widths = [...sources.flatMap(({ scaler }) => [scaler.width, 1]), network.classes, ...network.masks];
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
      for (let from = 0; from < examples.length; from += STEPS * batch) {
        const count = Math.min(examples.length - from, STEPS * batch);
        const steps = Math.ceil(count / batch);
        const inputs = inputsFor(written, steps * batch);
        const targets = inputs[targetsAt]!.fill(0);
        for (let slot = 0; slot < count; slot++) {
          const example = examples.at(from + slot)!;
          writeExample(written, example, inputs, slot);
          const label = labels[example.utterance]!;
          targets[slot * network.classes + label] = (classWeights?.[label] ?? 1) / batch;
        }
        for (const mask of inputs.slice(targetsAt + 1)) fillMask(mask, random);
        const entries = sparse?.take(steps);
        const loop = await loopFor(entries?.layout);
        const scalars = rule.schedule(done, steps, pace);
        state = await loop.run([...state, ...scalars, ...inputs, ...(entries?.inputs ?? [])]);
        done += steps;
      }
    },
  };
}
