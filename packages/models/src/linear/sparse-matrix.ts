import { dot, type Preconditioner } from './lbfgs.ts';
import { entryCount, vectorsOf, type Entries, type Matrix } from './matrix.ts';

/** Terms come together, as a word does with its pairs, so they bend the loss this many times as much as each would alone. */
const OVERLAP = 2.5;

/** The loops take two vectors at a time, so that each entry is fetched once for both. */
interface Pair {
  a: Float64Array;
  b: Float64Array;
}

function multiply({ offsets, columns, values }: Entries, { a, b }: Pair, products: Pair): void {
  let entry = 0;
  for (let row = 0; row < offsets.length - 1; row++) {
    let sumA = 0;
    let sumB = 0;
    for (const end = offsets[row + 1]!; entry < end; entry++) {
      const column = columns[entry]!;
      const value = values[entry]!;
      sumA += value * a[column]!;
      sumB += value * b[column]!;
    }
    products.a[row] = sumA;
    products.b[row] = sumB;
  }
}

function accumulate({ offsets, columns, values }: Entries, factors: Pair, { a, b }: Pair): void {
  let entry = 0;
  for (let row = 0; row < offsets.length - 1; row++) {
    const factorA = factors.a[row]!;
    const factorB = factors.b[row]!;
    for (const end = offsets[row + 1]!; entry < end; entry++) {
      const column = columns[entry]!;
      const value = values[entry]!;
      a[column]! += factorA * value;
      b[column]! += factorB * value;
    }
  }
}

/** A last vector that has no other is paired with a spare one. */
function pairsOf(all: Float64Array, length: number): Pair[] {
  const vectors = vectorsOf(all, length);
  const pairs: Pair[] = [];
  while (vectors.length > 0)
    pairs.push({ a: vectors.shift()!, b: vectors.shift() ?? new Float64Array(length) });
  return pairs;
}

/** To each column's sum and square, adds those of its entries, each times its row's factor. */
function addMoments(
  entries: Entries,
  factors: Float64Array,
  sums: Float64Array,
  squares: Float64Array,
): void {
  const { offsets, columns, values } = entries;
  let entry = 0;
  for (let row = 0; row < factors.length; row++) {
    const factor = factors[row]!;
    for (const end = offsets[row + 1]!; entry < end; entry++) {
      const column = columns[entry]!;
      const value = values[entry]!;
      sums[column]! += factor * value;
      squares[column]! += factor * value * value;
    }
  }
}

function divideCentred(
  vector: Float64Array,
  scale: number,
  means: Float64Array,
  inverses: Float64Array,
): void {
  const pull = vector[vector.length - 1]!;
  for (let column = 0; column < vector.length; column++)
    vector[column] = (vector[column]! - pull * means[column]!) * inverses[column]! * scale;
}

/** It solves as if the columns were centred, since their means make them all move with the bias. */
function solverOf(entries: Entries, curvatures: Float64Array, penalties: Float64Array): Preconditioner {
  const bias = penalties.length - 1;
  const means = new Float64Array(penalties.length);
  const inverses = new Float64Array(penalties.length);
  const solve: Preconditioner = (vector, scale) => {
    divideCentred(vector, scale, means, inverses);
    vector[bias]! -= dot(means, vector);
  };
  // These hold the sums and the squares at first.
  addMoments(entries, curvatures, means, inverses);
  const mass = means[bias]! + penalties[bias]!;
  means[bias] = 0;
  inverses[bias] = 1 / mass;
  for (let column = 0; column < bias; column++) {
    const mean = means[column]! / mass;
    const scatter = Math.max(0, inverses[column]! - mean * mean * mass);
    means[column] = mean;
    inverses[column] = 1 / (OVERLAP * scatter + penalties[column]!);
  }
  return solve;
}

function copyRows(entries: Entries, rows: Int32Array): Entries {
  const { offsets, columns, values } = entries;
  const size = rows.reduce((sum, row) => sum + entryCount(entries, row), 0);
  const copy = {
    offsets: new Int32Array(rows.length + 1),
    columns: new Int32Array(size),
    values: new Float32Array(size),
  };
  let count = 0;
  for (let place = 0; place < rows.length; place++) {
    const end = offsets[rows[place]! + 1]!;
    for (let entry = offsets[rows[place]!]!; entry < end; entry++, count++) {
      copy.columns[count] = columns[entry]!;
      copy.values[count] = values[entry]!;
    }
    copy.offsets[place + 1] = count;
  }
  return copy;
}

/** Rows that are mostly zeros. */
export function sparseMatrix(width: number, entries: Entries): Matrix {
  const height = entries.offsets.length - 1;
  return {
    width,
    height,
    entries,
    select: (rows) => sparseMatrix(width, copyRows(entries, rows)),
    multiply(vectors, products) {
      const pairs = pairsOf(products, height);
      pairsOf(vectors, width).forEach((pair, place) => multiply(entries, pair, pairs[place]!));
    },
    accumulate(factors, sums) {
      const pairs = pairsOf(sums, width);
      pairsOf(factors, height).forEach((pair, place) => accumulate(entries, pair, pairs[place]!));
    },
    solver: (curvatures, penalties) => solverOf(entries, curvatures, penalties),
  };
}
