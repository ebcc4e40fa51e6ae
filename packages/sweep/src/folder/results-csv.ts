import { formatCsv, memoised } from '@noisegrid/corpus';
import {
  AXES,
  bestFinder,
  cellScorer,
  classMetric,
  MACRO_F1,
  metricInterval,
  positionOf,
  usedAxes,
  type AxisName,
  type Interval,
  type Levels,
  type ModelResult,
  type Position,
} from '@noisegrid/metrics';
import { decimal, RowWriter } from '@noisegrid/outputs';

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

/** The cells from `from` up to `to`. */
export interface CellRange {
  from: number;
  to: number;
}

interface ResultCells extends CellRange {
  levels: Levels;
  result: ModelResult;
  /** These go in front of each row. */
  leading: string[];
}

/** A row for each of some cells of one model. */
export function* resultRows({ levels, result, leading, from, to }: ResultCells): Generator<Uint8Array> {
  const { model, training, axes, surface } = result;
  const { classes } = surface;
  const start = Buffer.from(formatCsv([[...leading, model, training]]).trimEnd());
  const encoded = (cell: string | number): Uint8Array => Buffer.from(`,${cell}`);
  const namesOn = (axis: AxisName): Uint8Array[] =>
    (axes.includes(axis) ? levels[axis].map(({ level }) => level ?? 'Inf') : ['']).map(encoded);
  const measuresOn = (axis: 'wer' | 'snr'): Uint8Array[] =>
    (axes.includes(axis) ? levels[axis].map(({ measured }) => decimal(measured)) : ['']).map(encoded);
  const countCell = memoised(encoded);
  const names = { wer: namesOn('wer'), snr: namesOn('snr'), face: namesOn('face') };
  const measures = { wer: measuresOn('wer'), snr: measuresOn('snr') };

  const scoresAt = cellScorer(surface);
  const writer = new RowWriter();
  function writeRange({ low, high }: Interval): void {
    writer.number(low);
    writer.number(high);
  }
  for (let cell = from; cell < to; cell++) {
    const { wer, snr, face } = positionOf(levels, axes, cell);
    const { count, accuracy, precision, recall, f1 } = scoresAt(cell);
    const macroF1 = metricInterval(surface, MACRO_F1, cell);
    writer.cells(start);
    writer.cells(names.wer[wer]!);
    writer.cells(names.snr[snr]!);
    writer.cells(names.face[face]!);
    writer.cells(measures.wer[wer]!);
    writer.cells(measures.snr[snr]!);
    writer.cells(countCell(count));
    writer.number(accuracy);
    writer.number(macroF1.value);
    writeRange(macroF1);
    for (let label = 0; label < classes; label++) {
      writer.number(precision[label]!);
      writer.number(recall[label]!);
      writer.number(f1[label]!);
    }
    for (let label = 0; label < classes; label++)
      writeRange(metricInterval(surface, classMetric(label), cell));
    if (writer.endRow()) yield writer.take();
  }
  yield writer.take();
}

/** A row for each of some of the grid's cells, with the best of some models that have the same training. */
export function bestRows({
  levels,
  rivals,
  from,
  to,
}: CellRange & { levels: Levels; rivals: ModelResult[] }): string {
  const axes = usedAxes(levels);
  const bestAt = bestFinder(levels, rivals);
  const rows: string[] = [];
  for (let cell = from; cell < to; cell++) {
    const position = positionOf(levels, axes, cell);
    const { best, score, tied } = bestAt(position);
    const { model, training } = rivals[best]!;
    const ties = tied.map((rival) => rivals[rival]!.model).join(' ');
    rows.push(
      `${training},${cellColumns(levels, axes, position).join()},${model},${decimal(score)},${ties}\n`,
    );
  }
  return rows.join('');
}
