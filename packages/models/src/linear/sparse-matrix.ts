import type { Preconditioner } from './lbfgs.ts';
import type { Entries, Matrix } from './matrix.ts';

/** Terms come together, as a word does with its pairs, so they bend the loss this many times as much as each would alone. */
const OVERLAP = 2.5;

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

/** To each column's sum and square, adds those of its entries in `rows`, each times the row's factor. */
function addMoments(entries: Entries, rows: Int32Array, factors: Float64Array, [sums, squares]: Pair): void {
  const { offsets, columns, values } = entries;
  for (let place = 0; place < rows.length; place++) {
    const end = offsets[rows[place]! + 1]!;
    const factor = factors[place]!;
    for (let entry = offsets[rows[place]!]!; entry < end; entry++) {
      const column = columns[entry]!;
      const value = values[entry]!;
      sums[column]! += factor * value;
      squares[column]! += factor * value * value;
    }
  }
}

/** Solves as if the columns were centred, since their means make them all move with the bias. */
function solveCentred(vector: Float64Array, scale: number, [means, inverses]: Pair): void {
  const bias = vector.length - 1;
  const pull = vector[bias]!;
  let shift = 0;
  for (let column = 0; column < bias; column++) {
    const mean = means[column]!;
    const solved = (vector[column]! - pull * mean) * inverses[column]! * scale;
    vector[column] = solved;
    shift += solved * mean;
  }
  vector[bias] = pull * inverses[bias]! * scale - shift;
}

/** Rows that are mostly zeros. */
export function sparseMatrix(width: number, entries: Entries): Matrix {
  function solver(rows: Int32Array, curvatures: Float64Array, penalties: Float64Array): Preconditioner {
    const means = new Float64Array(width);
    const inverses = new Float64Array(width);
    addMoments(entries, rows, curvatures, [means, inverses]);
    const bias = width - 1;
    const mass = means[bias]! + penalties[bias]!;
    inverses[bias] = 1 / mass;
    const solve: Preconditioner = (vector, scale) => solveCentred(vector, scale, [means, inverses]);
    for (let column = 0; column < bias; column++) {
      const mean = means[column]! / mass;
      const scatter = Math.max(0, inverses[column]! - mean * mean * mass);
      means[column] = mean;
      inverses[column] = 1 / (OVERLAP * scatter + penalties[column]!);
    }
    return solve;
  }
  return {
    width,
    height: entries.offsets.length - 1,
    multiply(rows, vectors, products) {
      for (let first = 0; first < vectors.length; first += 2)
        multiply(entries, rows, pairAt(vectors, first), pairAt(products, first));
    },
    accumulate(rows, factors, sums) {
      for (let first = 0; first < sums.length; first += 2)
        accumulate(entries, rows, pairAt(factors, first), pairAt(sums, first));
    },
    solver,
    entries,
  };
}
