import { formatCsv } from '@noisegrid/corpus';
import {
  AXES,
  classMetric,
  MACRO_F1,
  metricInterval,
  positionOf,
  scoresAt,
  type AxisName,
  type Levels,
  type ModelResult,
  type Position,
  type RunSummary,
} from '@noisegrid/metrics';
import { decimal, inPieces } from '@noisegrid/outputs';

const CELL_COLUMNS = ['model', 'training', 'wer', 'snr', 'face', 'measured_wer', 'measured_snr'];
const SCORE_COLUMNS = ['n', 'accuracy', 'macro_f1', 'macro_f1_low', 'macro_f1_high'];

export function resultsHeader(classes: string[], leading: string[] = []): string {
  const classColumns = classes.flatMap((name) => [`precision_${name}`, `recall_${name}`, `f1_${name}`]);
  const intervalColumns = classes.flatMap((name) => [`f1_low_${name}`, `f1_high_${name}`]);
  return formatCsv([[...leading, ...CELL_COLUMNS, ...SCORE_COLUMNS, ...classColumns, ...intervalColumns]]);
}

/** The wer, snr and face columns of a cell. Those of axes that the model does not read are empty. */
export const cellColumns = (levels: Levels, axes: AxisName[], position: Position): string[] =>
  AXES.map((axis) => (axes.includes(axis) ? String(levels[axis][position[axis]]!.level ?? 'Inf') : ''));

/** A row for each cell of one model. `leading` cells go in front of each. */
export function resultRows(
  { levels, corpus }: Pick<RunSummary, 'levels' | 'corpus'>,
  { model, training, axes, surface }: ModelResult,
  leading: string[] = [],
): Generator<string> {
  const start = formatCsv([[...leading, model, training]]).trimEnd();
  return inPieces(surface.values.keys(), (cell) => {
    const position = positionOf(levels, axes, cell);
    const wer = axes.includes('wer') ? levels.wer[position.wer] : undefined;
    const snr = axes.includes('snr') ? levels.snr[position.snr] : undefined;
    const { count, accuracy, precision, recall, f1 } = scoresAt(surface, cell, corpus.classes.length);
    const { value, low, high } = metricInterval(surface, MACRO_F1, cell);
    let line = `${start},${cellColumns(levels, axes, position).join()},${decimal(wer?.measured ?? null)},${decimal(snr?.measured ?? null)}`;
    line += `,${count},${decimal(accuracy)},${decimal(value)},${decimal(low)},${decimal(high)}`;
    for (const label of f1.keys())
      line += `,${decimal(precision[label]!)},${decimal(recall[label]!)},${decimal(f1[label]!)}`;
    for (const label of f1.keys()) {
      const interval = metricInterval(surface, classMetric(label), cell);
      line += `,${decimal(interval.low)},${decimal(interval.high)}`;
    }
    return `${line}\n`;
  });
}
