import type { PerModality } from '@noisegrid/corpus';
import type { Engine } from '@noisegrid/engine';
import { denseTable } from '@noisegrid/features';
import { argmax } from '@noisegrid/metrics';
import {
  assemble,
  BRANCH_ORDER,
  classifier,
  everyCopy,
  fitScaling,
  networkFor,
  predict,
  scalerOf,
  train,
  type Fit,
  type Fusion,
  type Source,
} from '@noisegrid/models';

/** Rows of features for each modality, with their labels. */
export interface Toy {
  features: PerModality<number[][]>;
  labels: number[];
  seed: number;
}

const OPTIONS = { epochs: 40, patience: 10, batch: 32, recipe: 'steady' } as const;

function sourceOfRows(rows: number[][], training: number[]): Source {
  const table = denseTable(rows.length, 1, [rows[0]!.length]);
  table.rows.values.set(rows.flat());
  return { table, variants: [0], scaler: scalerOf(table, fitScaling(table.rows, training)) };
}

/** Trains a fusion on the first 80% of some rows and returns its accuracy on the rest. */
export async function heldOutAccuracy(
  engine: Engine,
  fusion: Fusion,
  { features, labels, seed }: Toy,
): Promise<number> {
  const between = (from: number, to: number): number[] =>
    [...labels.keys()].slice(from * labels.length, to * labels.length);
  const fit = between(0, 0.65);
  const test = between(0.8, 1);
  const classes = Math.max(...labels) + 1;
  const modalities = BRANCH_ORDER.filter((modality) => features[modality]);
  const sources = modalities.map((modality) => sourceOfRows(features[modality]!, fit));
  const network = networkFor(fusion, modalities, sources, classes);
  const trainingSet = { sources, labels, fit, validation: between(0.65, 0.8) };

  async function fitApart(): Promise<Fit> {
    const parts: Fit[] = [];
    for (const [branch, source] of sources.entries()) {
      const single = networkFor(classifier, [modalities[branch]!], [source], classes);
      parts.push(await train(engine, single, { ...trainingSet, sources: [source] }, OPTIONS, [seed]));
    }
    return assemble(engine, network, trainingSet, { parts, recipe: OPTIONS.recipe }, [seed]);
  }
  const trained = await (fusion.trainedApart
    ? fitApart()
    : train(engine, network, trainingSet, OPTIONS, [seed]));
  const probabilities = await predict(engine, network, trained, sources, everyCopy(test, sources));
  const right = test.filter((row, place) => argmax(probabilities, place * classes, classes) === labels[row]);
  return right.length / test.length;
}
