import { tfidf } from '@noisegrid/features';
import type { ScaledSource } from '../examples.ts';
import { denseMatrix } from './dense-matrix.ts';
import type { Entries, Matrix } from './matrix.ts';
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

function readDense({ read, values }: RowReader, rows: number[], present: Uint8Array): Float32Array {
  const width = values.length + 1;
  const all = new Float32Array(rows.length * width);
  for (let place = 0; place < rows.length; place++) {
    present[place] = Math.sign(read(rows[place]!));
    all.set(values, place * width);
    all[(place + 1) * width - 1] = 1;
  }
  return all;
}

function readSparse(
  { read, mostEntries, columns, values, width }: RowReader,
  rows: number[],
  present: Uint8Array,
): Entries {
  const room = rows.reduce((sum, row) => sum + mostEntries(row) + 1, 0);
  const entries = {
    offsets: new Int32Array(rows.length + 1),
    columns: new Int32Array(room),
    values: new Float32Array(room),
  };
  for (let place = 0; place < rows.length; place++) {
    const start = entries.offsets[place]!;
    const count = read(rows[place]!);
    for (let entry = 0; entry < count; entry++) {
      entries.columns[start + entry] = columns![entry]!;
      entries.values[start + entry] = values[entry]!;
    }
    entries.columns[start + count] = width;
    entries.values[start + count] = 1;
    entries.offsets[place + 1] = start + count + 1;
    present[place] = Math.sign(count);
  }
  return entries;
}

/** A matrix of some of a table's rows, and 1 for each whose input is there. */
export async function matrixOf(
  reader: RowReader,
  rows: number[],
): Promise<{ matrix: Matrix; present: Uint8Array }> {
  const width = reader.width + 1;
  const present = new Uint8Array(rows.length);
  const matrix = reader.columns
    ? sparseMatrix(width, readSparse(reader, rows, present))
    : await denseMatrix(width, readDense(reader, rows, present));
  return { matrix, present };
}
