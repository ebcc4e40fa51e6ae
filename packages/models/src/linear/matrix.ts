import type { Preconditioner } from './lbfgs.ts';

/** A linear model's inputs, a row for each example. The last column is 1, for the bias. */
export interface Matrix {
  width: number;
  height: number;
  /** Of rows that are mostly zeros. */
  entries?: Entries;
  select(rows: Int32Array): Matrix;
  /** For each vector of `[any, width]`, writes its product with each row, as `[any, height]`. */
  multiply(vectors: Float64Array, products: Float64Array): void | Promise<void>;
  /** To each sum of `[any, width]`, adds each row times its factor of `[any, height]`. */
  accumulate(factors: Float64Array, sums: Float64Array): void | Promise<void>;
  /** Returns what divides a vector by roughly the sum of xxᵀ over the rows, each times its curvature, plus the penalties on the diagonal. */
  solver(curvatures: Float64Array, penalties: Float64Array): Preconditioner;
}

/** Row r has the entries from `offsets[r]` up to `offsets[r + 1]`. */
export interface Entries {
  offsets: Int32Array;
  columns: Int32Array;
  values: Float32Array;
}

export const entryCount = ({ offsets }: Entries, row: number): number => offsets[row + 1]! - offsets[row]!;

/** Views of the vectors that lie one after another in `all`. */
export function vectorsOf(all: Float64Array, length: number): Float64Array[] {
  const vectors: Float64Array[] = [];
  for (let start = 0; start < all.length; start += length) vectors.push(all.subarray(start, start + length));
  return vectors;
}

/** A solver that goes by each column's own curvature alone. */
export const diagonalSolver =
  (curvatures: ArrayLike<number>): Preconditioner =>
  (vector, scale) => {
    for (let column = 0; column < vector.length; column++) vector[column]! *= scale / curvatures[column]!;
  };
