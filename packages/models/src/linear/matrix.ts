/** A linear model's inputs, a row for each example. The last column is 1, for the bias. */
export interface Matrix {
  width: number;
  /** Writes the product of each of `rows` with `weights`. */
  multiply(rows: Int32Array, weights: Float64Array, products: Float64Array): void;
  /** Adds each of `rows`, times its factor, to `sums`. */
  accumulate(rows: Int32Array, factors: Float64Array, sums: Float64Array): void;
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

/** Rows that are mostly zeros. Row r has the entries from `offsets[r]` up to `offsets[r + 1]`. */
export function sparseMatrix(
  width: number,
  offsets: Int32Array,
  columns: Int32Array,
  values: Float32Array,
): Matrix {
  const squares = new Float64Array(width);
  for (let entry = 0; entry < columns.length; entry++)
    squares[columns[entry]!]! += values[entry]! ** 2 / (offsets.length - 1);
  return {
    width,
    multiply(rows, weights, products) {
      for (let place = 0; place < rows.length; place++) {
        const end = offsets[rows[place]! + 1]!;
        let sum = 0;
        for (let entry = offsets[rows[place]!]!; entry < end; entry++)
          sum += values[entry]! * weights[columns[entry]!]!;
        products[place] = sum;
      }
    },
    accumulate(rows, factors, sums) {
      for (let place = 0; place < rows.length; place++) {
        const end = offsets[rows[place]! + 1]!;
        const factor = factors[place]!;
        for (let entry = offsets[rows[place]!]!; entry < end; entry++)
          sums[columns[entry]!]! += factor * values[entry]!;
      }
    },
    solver: (mass, penalties) => diagonalSolver(squares, mass, penalties),
    columnsOf: (row) => columns.subarray(offsets[row], offsets[row + 1]),
  };
}
