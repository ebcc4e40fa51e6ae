import { compareText, formatCsv, groupBy } from '@noisegrid/corpus';
import { argmax, bestAt, estimateOf, positionsOf, usedAxes, type Run } from '@noisegrid/metrics';
import type { SweepPlan } from '../plan/sweep.ts';
import { resultOf } from './counts.ts';
import type { FinishedSweep } from './execute.ts';
import { cellColumns, decimal, resultRows, resultsHeader } from './results-csv.ts';

export function* resultsTable({ summary, results }: Run): Generator<string> {
  yield resultsHeader(summary.corpus.classes);
  for (const result of results) yield* resultRows(summary, result);
}

/** The best model in each cell, and those that tie with it. */
export function* bestTable({ summary: { levels }, results }: Run): Generator<string> {
  yield 'training,wer,snr,face,best,macro_f1,tied\n';
  const axes = usedAxes(levels);
  for (const [training, own] of groupBy(results, (result) => result.training)) {
    const lines = Array.from(positionsOf(levels), (position) => {
      const { best, tied } = bestAt(levels, own, position);
      const score = decimal(estimateOf(levels, own[best]!, position).value);
      return `${training},${cellColumns(levels, axes, position).join()},${own[best]!.model},${score},${tied.map((at) => own[at]!.model).join(' ')}\n`;
    });
    yield lines.join('');
  }
}

/** Every model's result within each value of each column that splits the scores. */
export function* splitResults({ summary, counts }: Pick<FinishedSweep, 'summary' | 'counts'>) {
  for (const [split, column] of summary.splits.entries()) {
    for (const value of [...new Set(summary.units.map(({ values }) => values[split]!))].sort(compareText)) {
      for (const [at, model] of summary.models.entries()) yield { column, value, result: resultOf(summary, model, counts[at]!, ({ values }) => values[split] === value) };
    }
  }
}

export function* splitTable(run: FinishedSweep): Generator<string> {
  yield resultsHeader(run.summary.corpus.classes, ['column', 'value']);
  for (const { column, value, result } of splitResults(run)) yield* resultRows(run.summary, result, [column, value]);
}

export function* predictionsTable({ summary, predictions }: FinishedSweep, { survey, setups }: SweepPlan): Generator<string> {
  const { classes } = summary.corpus;
  yield formatCsv([['model', 'training', 'wer', 'snr', 'face', 'seed', 'fold', 'id', 'group', 'label', 'predicted', ...classes.map((name) => `p_${name}`)]]);
  for (const [{ model, training, axes, position, repeat, fold }, probabilities] of predictions) {
    const { seed, folds } = setups[repeat]!;
    const rows = folds[fold]!.test.map((utterance, at) => {
      const { id, group, label } = survey.corpus.utterances[utterance]!;
      const own = probabilities.subarray(at * classes.length, (at + 1) * classes.length);
      return [model, training, ...cellColumns(summary.levels, axes, position), seed, fold + 1, id, group, label, classes[argmax(own)], ...Array.from(own, decimal)];
    });
    yield formatCsv(rows);
  }
}
