import { concat } from '@noisegrid/corpus';
import type { Engine, Program } from '@noisegrid/engine';
import { inputBuffers, writeExample, type Example, type Source } from './examples.ts';
import type { Network, Weights } from './network.ts';
import { cachedProgram } from './programs.ts';
import { shapesIn, sparseBatches, sparseLayoutOf, wholeBatch, type SparseLayout } from './sparse-batches.ts';

const ROWS = 256;

/** A trained model. `prior` is each class's share of the training rows, before SMOTE. */
export interface Fit {
  weights: Weights;
  prior: number[];
}

/** The inputs of some examples, ready for any fit. `entries` is how many a sparse source has. */
export interface Batch {
  rows: number;
  inputs: Float32Array[];
  entries?: number;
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

export function* batchesOf(sources: Source[], examples: Example[]): Generator<Batch> {
  const sparse = sparseBatches(sources, ROWS);
  const written = sparse?.sources ?? sources;
  for (let from = 0; from < examples.length; from += ROWS) {
    const rows = Math.min(ROWS, examples.length - from);
    const inputs = inputBuffers(written, ROWS);
    for (let slot = 0; slot < rows; slot++) writeExample(written, examples[from + slot]!, inputs, slot);
    const parts = sparse?.take(1);
    yield { rows, inputs: [...inputs, ...(parts?.inputs ?? [])], entries: parts?.entries };
  }
}

/** Class probabilities for each row of some batches of these sources. */
export async function predictBatches(
  engine: Engine,
  network: Network,
  { weights, prior }: Fit,
  { sources, batches }: { sources: Source[]; batches: Iterable<Batch> },
): Promise<Float32Array> {
  const program = await predictor(engine, network, sparseLayoutOf(sources));
  const fixed = [Float32Array.from(prior), ...network.constants(weights).map(({ values }) => values)];
  const results: Float32Array[] = [];
  for (const { rows, inputs, entries } of batches) {
    const [probabilities] = await program.run([...fixed, ...inputs], entries);
    results.push(probabilities!.subarray(0, rows * network.classes));
  }
  return concat(results);
}

/** Class probabilities for each example, row by row. */
export const predict = (
  engine: Engine,
  network: Network,
  fit: Fit,
  sources: Source[],
  examples: Example[],
): Promise<Float32Array> =>
  predictBatches(engine, network, fit, { sources, batches: batchesOf(sources, examples) });
