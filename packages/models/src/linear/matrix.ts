/** A linear model's inputs, a row for each example. The last column is 1, for the bias. */
export interface Matrix {
  width: number;
  /** For each of the `vectors`, writes the product of each of `rows` with it. */
  multiply(rows: Int32Array, vectors: Float64Array[], products: Float64Array[]): void;
  /** To each of the `sums`, adds each of `rows` times its factor. */
  accumulate(rows: Int32Array, factors: Float64Array[], sums: Float64Array[]): void;
  /** Returns what divides a vector, in place, by roughly `mass` × the mean of xxᵀ, plus the penalties on the diagonal. */
  solver(mass: number, penalties: Float64Array): (vector: Float64Array) => void;
  /** Of sparse rows: the columns that a row has. */
  columnsOf?: (row: number) => Int32Array;
}

/** A solver that goes by each column's mean square alone. */
export function diagonalSolver(squares: Float64Array, mass: number, penalties: Float64Array) {
  const inverses = squares.map((square, column) => 1 / (mass * square + penalties[column]!));
  return (vector: Float64Array): void => {
    for (let column = 0; column < vector.length; column++) vector[column]! *= inverses[column]!;
  };
}
