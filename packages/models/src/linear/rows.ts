import { tfidf } from '@noisegrid/features';
import type { ScaledSource } from '../examples.ts';
import { denseMatrix } from './dense-matrix.ts';
import type { Matrix } from './matrix.ts';
import { sparseMatrix } from './sparse-matrix.ts';

/** One row's entries at a time: `read` returns how many of `columns` and `values` it has filled, or 0 if the input is missing. */
export interface RowReader {
  /** Without the bias. */
  width: number;
  read: (row: number) => number;
  /** Absent if every column is filled, in order. */
  columns?: Int32Array;
  values: Float32Array | Float64Array;
}

/** Reads the same inputs as a source's scaler writes, but of text only those that are not zero. */
export function rowReader({ table: { rows }, scaler, scaling }: ScaledSource): RowReader {
  const { width } = scaler;
  if (rows.kind === 'terms') {
    const { weigh, columns, values } = tfidf(rows, scaling.vocabulary!);
    const read = (row: number): number => (rows.offsets[row + 1]! > rows.offsets[row]! ? weigh(row) : 0);
    return { width, read, columns, values };
  }
  const values = new Float32Array(width);
  return { width, read: (row) => (scaler.write(row, values, 0) ? width : 0), values };
}

/** Adds to `scores` what weights of `[width + 1, classes]` make of the `count` entries that were just read. */
export function addScores(
  reader: RowReader,
  count: number,
  weights: Float32Array,
  scores: Float64Array,
): void {
  const { columns, values, width } = reader;
  const classes = scores.length;
  for (let label = 0; label < classes; label++) {
    let sum = weights[width * classes + label]!;
    if (columns)
      for (let entry = 0; entry < count; entry++)
        sum += values[entry]! * weights[columns[entry]! * classes + label]!;
    else
      for (let entry = 0; entry < count; entry++) sum += values[entry]! * weights[entry * classes + label]!;
    scores[label]! += sum;
  }
}

/** A matrix of some of a table's rows, and for each whether its input is there. */
export function matrixOf(reader: RowReader, rows: number[]): { matrix: Matrix; present: boolean[] } {
  const { read, columns, values } = reader;
  const width = reader.width + 1;
  if (!columns) {
    const all = new Float32Array(rows.length * width).fill(1);
    const present = rows.map((row, place) => {
      const count = read(row);
      all.set(values, place * width);
      return count > 0;
    });
    return { matrix: denseMatrix(width, all), present };
  }
  const offsets = new Int32Array(rows.length + 1);
  // The rows are read twice, first for their sizes: that takes less time than growing the lists.
  const counts = rows.map((row) => read(row));
  for (const [place, count] of counts.entries()) offsets[place + 1] = offsets[place]! + count + 1;
  const entries = {
    offsets,
    columns: new Int32Array(offsets.at(-1)!).fill(width - 1),
    values: new Float32Array(offsets.at(-1)!).fill(1),
  };
  for (const [place, row] of rows.entries()) {
    const start = offsets[place]!;
    for (let entry = read(row) - 1; entry >= 0; entry--) {
      entries.columns[start + entry] = columns[entry]!;
      entries.values[start + entry] = values[entry]!;
    }
  }
  return { matrix: sparseMatrix(width, entries), present: counts.map((count) => count > 0) };
}
