import type { Engine } from '@noisegrid/engine';
import { inputBuffers, writeExample, type Example, type Source } from './examples.ts';
import type { Network, Weights } from './network.ts';
import { cachedProgram } from './programs.ts';

const ROWS = 128;

/** A trained model. `prior` is each class's share of the training rows, before SMOTE. */
export interface Fit {
  weights: Weights;
  prior: number[];
}

/** Class probabilities for each example, row by row. */
export async function predict(
  engine: Engine,
  network: Network,
  { weights, prior }: Fit,
  sources: Source[],
  examples: Example[],
): Promise<Float32Array> {
  const { classes, weightShapes } = network;
  const count = weightShapes.length;
  const program = await cachedProgram([engine, 'predict', ...network.key], () =>
    engine.compile(
      ([own, ...all]) => [network.probabilities(all.slice(count), network.bind(all.slice(0, count)), own!)],
      [[classes], ...weightShapes, ...network.inputShapes(ROWS)],
    ),
  );
  const fixed = [Float32Array.from(prior), ...network.constants(weights).map(({ values }) => values)];
  const inputs = inputBuffers(sources, ROWS);
  const out = new Float32Array(examples.length * classes);
  for (let from = 0; from < examples.length; from += ROWS) {
    const batch = examples.slice(from, from + ROWS);
    batch.forEach((example, slot) => writeExample(sources, example, inputs, slot));
    const [probabilities] = await program.run([...fixed, ...inputs]);
    out.set(probabilities!.subarray(0, batch.length * classes), from * classes);
  }
  return out;
}
