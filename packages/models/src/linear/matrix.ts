import type { Preconditioner } from './lbfgs.ts';

/** A linear model's inputs, a row for each example. The last column is 1, for the bias. */
export interface Matrix {
  width: number;
  height: number;
  /** For each of the `vectors`, writes the product of each of `rows` with it. */
  multiply(rows: Int32Array, vectors: Float64Array[], products: Float64Array[]): void;
  /** To each of the `sums`, adds each of `rows` times its factor. */
  accumulate(rows: Int32Array, factors: Float64Array[], sums: Float64Array[]): void;
  /** Returns what divides a vector by roughly the sum of xxᵀ over `rows`, each times its curvature, plus the penalties on the diagonal. */
  solver(rows: Int32Array, curvatures: Float64Array, penalties: Float64Array): Preconditioner;
  /** Of rows that are mostly zeros. */
  entries?: Entries;
}

/** Row r has the entries from `offsets[r]` up to `offsets[r + 1]`. */
export interface Entries {
  offsets: Int32Array;
  columns: Int32Array;
  values: Float32Array;
}

/** A solver that goes by each column's own curvature alone. */
export const diagonalSolver =
  (curvatures: ArrayLike<number>): Preconditioner =>
  (vector, scale) => {
    for (let column = 0; column < vector.length; column++) vector[column]! *= scale / curvatures[column]!;
  };
