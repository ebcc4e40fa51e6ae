import { formatCsv, groupBy } from '@noisegrid/corpus';
import { argmax, bestFinder, cellCount, positionOf, usedAxes, type Run } from '@noisegrid/metrics';
import { decimal, inPieces } from '@noisegrid/outputs';
import type { SweepPlan } from '../plan/plan.ts';
import { inBin, resultOf } from '../run/counts.ts';
import type { FinishedSweep } from '../run/execute.ts';
import { cellColumns, resultRows, resultsHeader } from './results-csv.ts';

export function* resultsTable({ summary, results }: Run): Generator<string | Uint8Array> {
  yield resultsHeader(summary.corpus.classes);
  for (const result of results) yield* resultRows(summary, result);
}

/** The best model in each cell by the lead metric, and those that tie with it. */
export function* bestTable({ summary: { levels, study }, results }: Run): Generator<string> {
  yield `training,wer,snr,face,best,${study.target === undefined ? 'macro_f1' : 'target_f1'},tied\n`;
  const axes = usedAxes(levels);
  for (const [training, rivals] of groupBy(results, (result) => result.training)) {
    const bestAt = bestFinder(levels, rivals);
    yield* inPieces(Array(cellCount(levels, axes)).keys(), (place) => {
      const position = positionOf(levels, axes, place);
      const { best, score, tied } = bestAt(position);
      const cell = cellColumns(levels, axes, position).join();
      const ties = tied.map((rival) => rivals[rival]!.model).join(' ');
      return `${training},${cell},${rivals[best]!.model},${decimal(score)},${ties}\n`;
    });
  }
}

/** Every model's result within each bin of each split. */
export function* splitTable({ summary, counts }: FinishedSweep): Generator<string | Uint8Array> {
  yield resultsHeader(summary.corpus.classes, ['column', 'value']);
  for (const bin of summary.bins.filter(({ scores }) => scores.length > 0)) {
    for (const [place, model] of summary.models.entries()) {
      const result = resultOf(summary, model, counts[place]!, inBin(summary, bin));
      yield* resultRows(summary, result, [bin.column, bin.value]);
    }
  }
}

const PREDICTION_COLUMNS = 'model training wer snr face seed fold id group label predicted'.split(' ');

export function* predictionsTable(
  { summary, predictions }: FinishedSweep,
  { survey, setups }: SweepPlan,
): Generator<string> {
  const { classes } = summary.corpus;
  yield formatCsv([[...PREDICTION_COLUMNS, ...classes.map((name) => `p_${name}`)]]);
  for (const [{ model, training, axes, position, repeat, fold }, probabilities] of predictions) {
    const { seed, folds } = setups[repeat]!;
    const leading = [model, training, ...cellColumns(summary.levels, axes, position), seed, fold + 1];
    const rows = folds[fold]!.test.map((utterance, row) => {
      const { id, group, label } = survey.corpus.utterances[utterance]!;
      const chances = probabilities.subarray(row * classes.length, (row + 1) * classes.length);
      return [...leading, id, group, label, classes[argmax(chances)], ...Array.from(chances, decimal)];
    });
    yield formatCsv(rows);
  }
}

export function recognisersTable({ summary: { recognisers } }: Run): string {
  const header = [
    'recogniser',
    'snr',
    'wer',
    'model',
    'training',
    'macro_f1',
    'macro_f1_low',
    'macro_f1_high',
  ];
  const rows = recognisers.flatMap(({ name, snr, wer, scores }) =>
    scores.map(({ model, training, score }) => {
      const interval = [score.value, score.low, score.high].map(decimal);
      return [name, snr ?? 'Inf', decimal(wer), model, training, ...interval];
    }),
  );
  return formatCsv([header, ...rows]);
}
