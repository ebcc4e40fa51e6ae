import { formatCsv } from '@noisegrid/corpus';
import { argmax, type Run } from '@noisegrid/metrics';
import { decimal } from '@noisegrid/outputs';
import type { SweepPlan } from '../plan/plan.ts';
import type { FinishedSweep } from '../run/execute.ts';
import { cellColumns } from './results-csv.ts';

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
