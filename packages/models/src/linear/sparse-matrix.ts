import { addScaled, dot } from './lbfgs.ts';
import { diagonalSolver, type Matrix } from './matrix.ts';

/** Row r has the entries from `offsets[r]` up to `offsets[r + 1]`. */
export interface Entries {
  offsets: Int32Array;
  columns: Int32Array;
  values: Float32Array;
}

/** The loops take two vectors at a time, so that each entry is fetched once for both. */
type Pair = [Float64Array, Float64Array];

function multiply(entries: Entries, rows: Int32Array, [a, b]: Pair, [productsA, productsB]: Pair): void {
  const { offsets, columns, values } = entries;
  for (let place = 0; place < rows.length; place++) {
    const end = offsets[rows[place]! + 1]!;
    let sumA = 0;
    let sumB = 0;
    for (let entry = offsets[rows[place]!]!; entry < end; entry++) {
      const column = columns[entry]!;
      const value = values[entry]!;
      sumA += value * a[column]!;
      sumB += value * b[column]!;
    }
    productsA[place] = sumA;
    productsB[place] = sumB;
  }
}

function accumulate(entries: Entries, rows: Int32Array, [factorsA, factorsB]: Pair, [a, b]: Pair): void {
  const { offsets, columns, values } = entries;
  for (let place = 0; place < rows.length; place++) {
    const end = offsets[rows[place]! + 1]!;
    const factorA = factorsA[place]!;
    const factorB = factorsB[place]!;
    for (let entry = offsets[rows[place]!]!; entry < end; entry++) {
      const column = columns[entry]!;
      const value = values[entry]!;
      a[column]! += factorA * value;
      b[column]! += factorB * value;
    }
  }
}

/** A last vector that has no other is paired with a spare one. */
const pairAt = (vectors: Float64Array[], first: number): Pair => [
  vectors[first]!,
  vectors[first + 1] ?? new Float64Array(vectors[first]!.length),
];

/** Rows that are mostly zeros. */
export function sparseMatrix(width: number, entries: Entries): Matrix {
  const { offsets, columns, values } = entries;
  const count = offsets.length - 1;
  const means = new Float64Array(width);
  const squares = new Float64Array(width);
  for (let entry = 0; entry < columns.length; entry++) {
    means[columns[entry]!]! += values[entry]! / count;
    squares[columns[entry]!]! += (values[entry]! * values[entry]!) / count;
  }
  const bias = width - 1;
  means[bias] = 0;
  const variances = squares.map((square, column) => Math.max(0, square - means[column]! ** 2));

  /** It solves as if the columns were centred, since their means make them all move with the bias. */
  function solver(mass: number, penalties: Float64Array): (vector: Float64Array) => void {
    const solveCentred = diagonalSolver(variances, mass, penalties);
    return (vector) => {
      addScaled(vector, -vector[bias]!, means);
      solveCentred(vector);
      vector[bias]! -= dot(vector, means);
    };
  }
  return {
    width,
    multiply(rows, vectors, products) {
      for (let first = 0; first < vectors.length; first += 2)
        multiply(entries, rows, pairAt(vectors, first), pairAt(products, first));
    },
    accumulate(rows, factors, sums) {
      for (let first = 0; first < sums.length; first += 2)
        accumulate(entries, rows, pairAt(factors, first), pairAt(sums, first));
    },
    solver,
    columnsOf: (row) => columns.subarray(offsets[row], offsets[row + 1]),
  };
}
