import { formatCsv, groupBy } from '@noisegrid/corpus';
import { argmax, bestAt, estimateOf, positionsOf, usedAxes, type Run } from '@noisegrid/metrics';
import type { SweepPlan } from '../plan/sweep.ts';
import { resultOf } from './counts.ts';
import type { FinishedSweep } from './execute.ts';
import { cellColumns, decimal, inPieces, resultRows, resultsHeader } from './results-csv.ts';

export function* resultsTable({ summary, results }: Run): Generator<string> {
  yield resultsHeader(summary.corpus.classes);
  for (const result of results) yield* resultRows(summary, result);
}

/** The best model in each cell, and those that tie with it. */
export function* bestTable({ summary: { levels }, results }: Run): Generator<string> {
  yield 'training,wer,snr,face,best,macro_f1,tied\n';
  const axes = usedAxes(levels);
  for (const [training, own] of groupBy(results, (result) => result.training)) {
    yield* inPieces(positionsOf(levels), (position) => {
      const { best, tied } = bestAt(levels, own, position);
      const score = decimal(estimateOf(levels, own[best]!, position).value);
      return `${training},${cellColumns(levels, axes, position).join()},${own[best]!.model},${score},${tied.map((at) => own[at]!.model).join(' ')}\n`;
    });
  }
}

/** Every model's result within each bin of each split. */
export function* splitTable({ summary, counts }: FinishedSweep): Generator<string> {
  yield resultsHeader(summary.corpus.classes, ['column', 'value']);
  for (const { column, value } of summary.bins.filter(({ scores }) => scores.length > 0)) {
    for (const [at, model] of summary.models.entries()) {
      yield* resultRows(
        summary,
        resultOf(
          summary,
          model,
          counts[at]!,
          ({ values }) => values[summary.splits.indexOf(column)] === value,
        ),
        [column, value],
      );
    }
  }
}

export function* predictionsTable(
  { summary, predictions }: FinishedSweep,
  { survey, setups }: SweepPlan,
): Generator<string> {
  const { classes } = summary.corpus;
  yield formatCsv([
    [
      'model',
      'training',
      'wer',
      'snr',
      'face',
      'seed',
      'fold',
      'id',
      'group',
      'label',
      'predicted',
      ...classes.map((name) => `p_${name}`),
    ],
  ]);
  for (const [{ model, training, axes, position, repeat, fold }, probabilities] of predictions) {
    const { seed, folds } = setups[repeat]!;
    const rows = folds[fold]!.test.map((utterance, at) => {
      const { id, group, label } = survey.corpus.utterances[utterance]!;
      const own = probabilities.subarray(at * classes.length, (at + 1) * classes.length);
      return [
        model,
        training,
        ...cellColumns(summary.levels, axes, position),
        seed,
        fold + 1,
        id,
        group,
        label,
        classes[argmax(own)],
        ...Array.from(own, decimal),
      ];
    });
    yield formatCsv(rows);
  }
}

export const recognisersTable = ({ summary: { recognisers } }: Run): string =>
  formatCsv([
    ['recogniser', 'snr', 'wer', 'model', 'training', 'macro_f1', 'macro_f1_low', 'macro_f1_high'],
    ...recognisers.flatMap(({ name, snr, wer, scores }) =>
      scores.map(({ model, training, score }) => [
        name,
        snr ?? 'Inf',
        decimal(wer),
        model,
        training,
        ...[score.value, score.low, score.high].map(decimal),
      ]),
    ),
  ]);
