import { formatCsv } from '@noisegrid/corpus';
import {
  AXES,
  type AxisName,
  type Position,
  estimateAt,
  positionOf,
  scoreInterval,
  scoresAt,
  type Levels,
  type ModelResult,
  type RunSummary,
} from '@noisegrid/metrics';

/** Six decimals, with no trailing zeros and no exponent. */
export const decimal = (value: number | null): string =>
  value === null ? '' : String(Math.round(value * 1e6) / 1e6);

export const resultsHeader = (classes: string[], leading: string[] = []): string =>
  formatCsv([
    [
      ...leading,
      ...[
        'model',
        'training',
        'wer',
        'snr',
        'face',
        'measured_wer',
        'measured_snr',
        'n',
        'accuracy',
        'macro_f1',
        'macro_f1_low',
        'macro_f1_high',
      ],
      ...classes.flatMap((name) => [`precision_${name}`, `recall_${name}`, `f1_${name}`]),
    ],
  ]);

/** The wer, snr and face columns of a cell. Those of axes that the model does not read are empty. */
export const cellColumns = (levels: Levels, axes: AxisName[], position: Position): string[] =>
  AXES.map((axis) => (axes.includes(axis) ? String(levels[axis][position[axis]]!.level ?? 'Inf') : ''));

/** The lines of many items, joined into pieces that are short enough to die young. */
export function* inPieces<T>(items: Iterable<T>, lineOf: (item: T) => string): Generator<string> {
  let text = '';
  for (const item of items) {
    text += lineOf(item);
    if (text.length < 1 << 16) continue;
    yield text;
    text = '';
  }
  yield text;
}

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
    const { value, low, high } = scoreInterval(estimateAt(surface, cell));
    let line = `${start},${cellColumns(levels, axes, position).join()},${decimal(wer?.measured ?? null)},${decimal(snr?.measured ?? null)}`;
    line += `,${count},${decimal(accuracy)},${decimal(value)},${decimal(low)},${decimal(high)}`;
    for (const [label, own] of f1.entries())
      line += `,${decimal(precision[label]!)},${decimal(recall[label]!)},${decimal(own)}`;
    return `${line}\n`;
  });
}
