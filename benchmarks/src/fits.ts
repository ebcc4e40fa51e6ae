import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readTable } from '@noisegrid/corpus';
import { openEngine } from '@noisegrid/engine';
import { denseTable, fillRows, type FeatureTable } from '@noisegrid/features';
import { argmax, confusionOf, macroF1 } from '@noisegrid/metrics';
import {
  classifier,
  everyCopy,
  fitScaling,
  makeFolds,
  networkFor,
  PAPER_TRAINING,
  predict,
  scalerOf,
  train,
  type Fold,
  type Source,
} from '@noisegrid/models';
import { inFolder } from './cli.ts';
import { columnOf, dataPath, scaledRows } from './data.ts';
import { loadIcsi, termTable } from './icsi.ts';
import { askPeer, cpuSeconds, type Ratio } from './peer.ts';

/** A corpus with one row of features for each utterance. */
interface Problem {
  name: string;
  modality: 'text' | 'face';
  table: FeatureTable;
  labels: Int32Array;
  classes: number;
  folds: Fold[];
}

async function icsiText(): Promise<Problem> {
  const icsi = await loadIcsi();
  return { ...icsi, name: 'ICSI text', modality: 'text', table: await termTable(icsi.sentences, [0]) };
}

/** Each utterance's place among the distinct values of a column. */
function codesOf(values: unknown[]): Int32Array {
  const names = [...new Set(values)];
  return Int32Array.from(values, (value) => names.indexOf(value));
}

async function compositeFaces(): Promise<Problem> {
  const file = dataPath('composite/utterances.csv');
  const { rows } = await readTable(dataPath('composite/speaker-face.csv'), ['id']);
  const units = rows.map(({ cells }) => cells.slice(1).map(Number));
  const table = denseTable(rows.length, 1, [units[0]!.length]);
  fillRows(table, 0, units.flat());
  const labels = codesOf(await columnOf(file, 'label'));
  const folds = makeFolds(codesOf(await columnOf(file, 'group')), labels, 5, [1]);
  return { name: 'composite faces', modality: 'face', table, labels, classes: new Set(labels).size, folds };
}

function sourceOf({ table, labels }: Problem, fold: Fold): Source {
  const scaler = scalerOf(table, fitScaling(table.rows, fold.fit), { remembered: labels.length });
  return { table, scaler, variants: [0] };
}

async function ourFits(problem: Problem) {
  const { modality, labels, classes, folds } = problem;
  const engine = await openEngine('onnx');
  const answers = new Int32Array(labels.length);
  let seconds = 0;
  let epochs = 0;
  for (const [number, fold] of folds.entries()) {
    const sources = [sourceOf(problem, fold)];
    const network = networkFor(classifier, [modality], sources, classes);
    const started = cpuSeconds();
    const fit = await train(engine, network, { ...fold, sources, labels }, PAPER_TRAINING, [1, number]);
    seconds += cpuSeconds() - started;
    epochs += Math.min(fit.epoch + PAPER_TRAINING.patience, PAPER_TRAINING.epochs);
    const probabilities = await predict(engine, network, fit, sources, everyCopy(fold.test, sources));
    for (const [row, utterance] of fold.test.entries())
      answers[utterance] = argmax(probabilities, row * classes, classes);
  }
  return { seconds, epochs, score: macroF1(confusionOf(labels, answers, classes), classes) };
}

function peerFits(problem: Problem, folder: string): Awaited<ReturnType<typeof ourFits>> {
  const labels = join(folder, 'labels');
  writeFileSync(labels, problem.labels);
  const folds = problem.folds.map((fold, number) => {
    const features = join(folder, String(number));
    writeFileSync(features, scaledRows(sourceOf(problem, fold).scaler, problem.table.index));
    return { ...fold, features };
  });
  return askPeer('fits.py', { modality: problem.modality, labels, folds });
}

/** Five folds of the paper's classifier and recipe, each to its stopping point. Our time includes compiling. */
export async function* fitRatios(): AsyncGenerator<Ratio | string> {
  for (const problem of [await icsiText(), await compositeFaces()]) {
    const ours = await ourFits(problem);
    const peer = await inFolder(async (folder) => peerFits(problem, folder));
    yield { work: `Five fits, ${problem.name}`, unit: 's', ours: ours.seconds, peer: peer.seconds };
    const [our, their] = [ours, peer].map(
      ({ epochs, score }) => `${epochs} epochs, macro-F1 ${score.toFixed(3)}`,
    );
    yield `Fits on ${problem.name}: ours ${our}; the peer's ${their}.`;
  }
}
