import { closeSync, openSync, readSync } from 'node:fs';
import { widthOf, type DenseRows } from './table.ts';

/** Bytes that are read at once, when rows are asked for in their order. */
const PAGE = 1 << 16;

const heldCount = (rows: DenseRows): number => rows.values.length / widthOf(rows);

export const rowCount = (rows: DenseRows): number => heldCount(rows) + (rows.filed?.count ?? 0);

export const isFiled = (rows: DenseRows, row: number): boolean => row >= heldCount(rows);

/** Finds rows, whether in memory or in their file. */
export class RowFinder {
  /** Holds the row that was last found. */
  values: Float32Array;

  readonly #rows: DenseRows;
  readonly #width: number;
  readonly #held: number;
  #page = new Float32Array();
  #first = -1;
  #end = -1;

  constructor(rows: DenseRows) {
    this.values = rows.values;
    this.#rows = rows;
    this.#width = widthOf(rows);
    this.#held = heldCount(rows);
  }

  /** Returns where a row starts in `values`. */
  find(row: number): number {
    if (row < this.#held) {
      this.values = this.#rows.values;
      return row * this.#width;
    }
    if (row < this.#first || row >= this.#end) this.#read(row);
    this.values = this.#page;
    return (row - this.#first) * this.#width;
  }

  /** A view of a row, which lasts until the next is found. */
  valuesOf(row: number): Float32Array {
    const start = this.find(row);
    return this.values.subarray(start, start + this.#width);
  }

  #read(row: number): void {
    const { file } = this.#rows.filed!;
    const rowBytes = 4 * this.#width;
    const count = row === this.#end ? Math.min(Math.ceil(PAGE / rowBytes), rowCount(this.#rows) - row) : 1;
    if (this.#page.length < count * this.#width) this.#page = new Float32Array(count * this.#width);
    const handle = openSync(file, 'r');
    try {
      const bytes = readSync(handle, this.#page, 0, count * rowBytes, (row - this.#held) * rowBytes);
      if (bytes < count * rowBytes) throw new Error(`The working file ${file} was cut short.`);
    } finally {
      closeSync(handle);
    }
    this.#first = row;
    this.#end = row + count;
  }
}
