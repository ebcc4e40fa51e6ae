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
  mostEntries: (row: number) => number;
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
    const mostEntries = (row: number): number => rows.offsets[row + 1]! - rows.offsets[row]! + 1;
    return { width, read, mostEntries, columns, values };
  }
  const values = new Float32Array(width);
  return {
    width,
    read: (row) => (scaler.write(row, values, 0) ? width : 0),
    mostEntries: () => width,
    values,
  };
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

/** A matrix of some of a table's rows, and 1 for each whose input is there. */
export function matrixOf(reader: RowReader, rows: number[]): { matrix: Matrix; present: Uint8Array } {
  const { read, columns, values, mostEntries } = reader;
  const width = reader.width + 1;
  const present = new Uint8Array(rows.length);
  const room = rows.reduce((sum, row) => sum + mostEntries(row) + 1, 0);
  const allValues = new Float32Array(room);
  if (!columns) {
    for (let place = 0; place < rows.length; place++) {
      present[place] = Math.sign(read(rows[place]!));
      allValues.set(values, place * width);
      allValues[(place + 1) * width - 1] = 1;
    }
    return { matrix: denseMatrix(width, allValues), present };
  }
  const offsets = new Int32Array(rows.length + 1);
  const allColumns = new Int32Array(room);
  for (let place = 0; place < rows.length; place++) {
    const start = offsets[place]!;
    const count = read(rows[place]!);
    for (let entry = 0; entry < count; entry++) {
      allColumns[start + entry] = columns[entry]!;
      allValues[start + entry] = values[entry]!;
    }
    allColumns[start + count] = width - 1;
    allValues[start + count] = 1;
    offsets[place + 1] = start + count + 1;
    present[place] = Math.sign(count);
  }
  return { matrix: sparseMatrix(width, { offsets, columns: allColumns, values: allValues }), present };
}
