import type { Engine, Program } from '@noisegrid/engine';
import { inputBuffers, writeExample, type Example, type Source } from './examples.ts';
import type { Network, Weights } from './network.ts';
import { cachedProgram } from './programs.ts';
import { shapesIn, sparseBatches, wholeBatch, type SparseLayout } from './sparse-batches.ts';

const ROWS = 128;

/** A trained model. `prior` is each class's share of the training rows, before SMOTE. */
export interface Fit {
  weights: Weights;
  prior: number[];
}

/** It takes the prior, the weights and then a batch. */
function predictor(engine: Engine, network: Network, sparse?: SparseLayout): Promise<Program> {
  const { classes, weightShapes } = network;
  const count = weightShapes.length;
  return cachedProgram([engine, 'predict', ...network.key, JSON.stringify(sparse)], () =>
    engine.compile(
      ([prior, ...rest]) => {
        const layers = network.bind(rest.slice(0, count));
        return [network.probabilities(wholeBatch(sparse, rest.slice(count)), layers, prior!)];
      },
      [[classes], ...weightShapes, ...shapesIn(sparse, network.inputShapes(ROWS))],
    ),
  );
}

/** Class probabilities for each example, row by row. */
export async function predict(
  engine: Engine,
  network: Network,
  { weights, prior }: Fit,
  sources: Source[],
  examples: Example[],
): Promise<Float32Array> {
  const { classes } = network;
  const sparse = sparseBatches(sources, ROWS);
  const written = sparse?.sources ?? sources;
  const fixed = [Float32Array.from(prior), ...network.constants(weights).map(({ values }) => values)];
  const inputs = inputBuffers(written, ROWS);
  const out = new Float32Array(examples.length * classes);
  for (let from = 0; from < examples.length; from += ROWS) {
    const batch = examples.slice(from, from + ROWS);
    batch.forEach((example, slot) => writeExample(written, example, inputs, slot));
    const entries = sparse?.take(1);
    const program = await predictor(engine, network, entries?.layout);
    const [probabilities] = await program.run([...fixed, ...inputs, ...(entries?.inputs ?? [])]);
    out.set(probabilities!.subarray(0, batch.length * classes), from * classes);
  }
  return out;
}
