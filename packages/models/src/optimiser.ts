import { sizeOf, type Engine } from '@noisegrid/engine';
import { Random, type Seed } from '@noisegrid/noise';
import { adamSchedule, adamState, LEARNING_RATE } from './adam.ts';
import { writeExample, type Examples, type Source } from './examples.ts';
import type { Network, Weights } from './network.ts';
import { cachedProgram } from './programs.ts';
import { batchShapes, trainable, trainingStep } from './step.ts';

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

/** Holds a network's weights and Adam's state, and takes steps on them. */
export async function optimiser(
  engine: Engine,
  network: Network,
  batch: number,
  seed: Seed,
  frozen?: Weights,
) {
  const loop = await cachedProgram([engine, 'train', ...network.key, batch, frozen], () =>
    engine.compileLoop(...trainingStep(network, batch, frozen)),
  );
  const sizes = batchShapes(network, batch).map(sizeOf);
  const buffers = sizes.map((size) => new Float32Array(STEPS * size));
  const targetsAt = 2 * network.modalities.length;
  const random = new Random(...seed, 'dropout');
  const [names, start] = [trainable(network, frozen ?? {}), network.initialWeights(seed)];
  let state = adamState(names.map((name) => start[name]!));
  let done = 0;
  return {
    weights: (): Weights => ({
      ...frozen,
      ...Object.fromEntries(names.map((name, at) => [name, state[at]!])),
    }),
    /** One pass over the examples, in their order. The last batch may be short. */
    async epoch(
      sources: Source[],
      labels: ArrayLike<number>,
      examples: Examples,
      rate = LEARNING_RATE,
    ): Promise<void> {
      for (let from = 0; from < examples.length; from += STEPS * batch) {
        const count = Math.min(examples.length - from, STEPS * batch);
        const steps = Math.ceil(count / batch);
        const inputs = buffers.map((buffer, at) => buffer.subarray(0, steps * sizes[at]!));
        const targets = inputs[targetsAt]!.fill(0);
        for (let slot = 0; slot < count; slot++) {
          const example = examples.at(from + slot)!;
          writeExample(sources, example, inputs, slot);
          targets[slot * network.classes + labels[example.utterance]!] = 1 / batch;
        }
        for (const mask of inputs.slice(targetsAt + 1)) fillMask(mask, random);
        state = await loop.run([...state, ...adamSchedule(done, steps, rate), ...inputs]);
        done += steps;
      }
    },
  };
}
