import { sizeOf, type Engine } from '@noisegrid/engine';
import { Random, type Seed } from '@noisegrid/noise';
import { writeExample, type Examples, type Source } from './examples.ts';
import type { Network, Weights } from './network.ts';
import { cachedProgram } from './programs.ts';
import { batchShapes, trainable, trainingStep } from './step.ts';
import type { Pace, UpdateRule } from './update-rules.ts';

/** Steps in one call of the engine. */
const STEPS = 32;

/** Dropout at 0.5: each value is 0 or 2, whose float32 has only bit 30 set. */
function fillMask({ buffer, byteOffset, length }: Float32Array, random: Random): void {
  const words = new Int32Array(buffer, byteOffset, length);
  for (let at = 0; at < length;) {
    let bits = random.bits();
    for (const end = Math.min(length, at + 32); at < end; bits >>= 1) words[at++] = (bits & 1) << 30;
  }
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
export async function optimiser(
  engine: Engine,
  network: Network,
  { batch, seed, rule, frozen, classWeights }: OptimiserOptions,
) {
  const loop = await cachedProgram([engine, 'train', ...network.key, batch, frozen, rule], () =>
    engine.compileLoop(...trainingStep(network, batch, frozen, rule)),
  );
  const sizes = batchShapes(network, batch).map(sizeOf);
  let buffers = sizes.map(() => new Float32Array(0));
  /** Room for the inputs of so many steps. A small corpus never needs all of `STEPS`. */
  function inputsFor(steps: number): Float32Array[] {
    if (buffers[0]!.length < steps * sizes[0]!) buffers = sizes.map((size) => new Float32Array(steps * size));
    return buffers.map((buffer, input) => buffer.subarray(0, steps * sizes[input]!));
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
      for (let from = 0; from < examples.length; from += STEPS * batch) {
        const count = Math.min(examples.length - from, STEPS * batch);
        const steps = Math.ceil(count / batch);
        const inputs = inputsFor(steps);
        const targets = inputs[targetsAt]!.fill(0);
        for (let slot = 0; slot < count; slot++) {
          const example = examples.at(from + slot)!;
          writeExample(sources, example, inputs, slot);
          const label = labels[example.utterance]!;
          targets[slot * network.classes + label] = (classWeights?.[label] ?? 1) / batch;
        }
        for (const mask of inputs.slice(targetsAt + 1)) fillMask(mask, random);
        state = await loop.run([...state, ...rule.schedule(done, steps, pace), ...inputs]);
        done += steps;
      }
    },
  };
}
