import { dot, type Preconditioner } from './lbfgs.ts';
import { diagonalSolver, type Matrix } from './matrix.ts';

/** The curvature is only a guess, so this many rows show it well enough. */
const SAMPLE = 1200;

/** Past this width, a full solve costs more than the steps that it saves. */
const WIDEST_SOLVED = 1100;

// The loops take four rows at a time, so that each weight is fetched once for all four.

function multiply(
  values: Float32Array,
  rows: Int32Array,
  weights: Float64Array,
  products: Float64Array,
): void {
  const width = weights.length;
  const last = rows.length - 1;
  for (let place = 0; place <= last; place += 4) {
    const a = rows[place]! * width;
    const b = rows[Math.min(place + 1, last)]! * width;
    const c = rows[Math.min(place + 2, last)]! * width;
    const d = rows[Math.min(place + 3, last)]! * width;
    let sumA = 0;
    let sumB = 0;
    let sumC = 0;
    let sumD = 0;
    for (let column = 0; column < width; column++) {
      const weight = weights[column]!;
      sumA += weight * values[a + column]!;
      sumB += weight * values[b + column]!;
      sumC += weight * values[c + column]!;
      sumD += weight * values[d + column]!;
    }
    products[place] = sumA;
    products[Math.min(place + 1, last)] = sumB;
    products[Math.min(place + 2, last)] = sumC;
    products[Math.min(place + 3, last)] = sumD;
  }
}

function accumulate(values: Float32Array, rows: Int32Array, factors: Float64Array, sums: Float64Array): void {
  const width = sums.length;
  const last = rows.length - 1;
  for (let place = 0; place <= last; place += 4) {
    const a = rows[place]! * width;
    const b = rows[Math.min(place + 1, last)]! * width;
    const c = rows[Math.min(place + 2, last)]! * width;
    const d = rows[Math.min(place + 3, last)]! * width;
    const factorA = factors[place]!;
    const factorB = place + 1 > last ? 0 : factors[place + 1]!;
    const factorC = place + 2 > last ? 0 : factors[place + 2]!;
    const factorD = place + 3 > last ? 0 : factors[place + 3]!;
    for (let column = 0; column < width; column++) {
      const firstTwo = factorA * values[a + column]! + factorB * values[b + column]!;
      sums[column]! += firstTwo + (factorC * values[c + column]! + factorD * values[d + column]!);
    }
  }
}

/** Replaces the lower triangle of a positive definite matrix with its Cholesky factor. */
function factorise(matrix: Float64Array[]): Float64Array[] {
  for (const [line, row] of matrix.entries()) {
    for (let column = 0; column <= line; column++) {
      const above = matrix[column]!;
      let rest = row[column]!;
      for (let inner = 0; inner < column; inner++) rest -= row[inner]! * above[inner]!;
      row[column] = column < line ? rest / above[column]! : Math.sqrt(Math.max(rest, 1e-9));
    }
  }
  return matrix;
}

function solveFactored(factor: Float64Array[], vector: Float64Array, scale: number): void {
  for (let line = 0; line < factor.length; line++) {
    const row = factor[line]!;
    let rest = scale * vector[line]!;
    for (let column = 0; column < line; column++) rest -= row[column]! * vector[column]!;
    vector[line] = rest / row[line]!;
  }
  for (let line = factor.length - 1; line >= 0; line--) {
    const row = factor[line]!;
    const solved = vector[line]! / row[line]!;
    vector[line] = solved;
    for (let column = 0; column < line; column++) vector[column]! -= solved * row[column]!;
  }
}

/** Rows of `width` values, one after another. Their columns are often much alike, which its solver undoes. */
export function denseMatrix(width: number, values: Float32Array): Matrix {
  const count = values.length / width;
  const size = Math.min(count, SAMPLE);
  const sample = Int32Array.from({ length: size }, (_, place) => Math.floor((place * count) / size));
  const columnOf = (column: number): Float64Array =>
    Float64Array.from(sample, (row) => values[row * width + column]!);

  /** The mean product of one column with each. */
  function productsOf(column: number): Float64Array {
    const sums = new Float64Array(width);
    accumulate(values, sample, columnOf(column), sums);
    return sums.map((sum) => sum / size);
  }
  const columns = Array.from({ length: width }, (_, column) => column);
  const products = width <= WIDEST_SOLVED ? columns.map(productsOf) : undefined;
  const squares = Float64Array.from(columns, (column) => dot(columnOf(column), columnOf(column)) / size);
  const factors = new Map<number, Float64Array[]>();

  function solver(_: Int32Array, curvatures: Float64Array, penalties: Float64Array): Preconditioner {
    const mass = curvatures.reduce((a, b) => a + b);
    if (!products) return diagonalSolver(squares.map((square, column) => mass * square + penalties[column]!));
    // Fits of about the same strength share a factor.
    const strength = Math.round(Math.log2(mass / penalties[0]!));
    if (!factors.has(strength)) {
      const curvature = products.map((row) => row.map((product) => mass * product));
      for (const [line, row] of curvature.entries()) row[line]! += penalties[line]!;
      factors.set(strength, factorise(curvature));
    }
    return (vector, scale) => solveFactored(factors.get(strength)!, vector, scale);
  }
  return {
    width,
    height: count,
    multiply(rows, vectors, out) {
      for (const [place, vector] of vectors.entries()) multiply(values, rows, vector, out[place]!);
    },
    accumulate(rows, rowFactors, sums) {
      for (const [place, vector] of sums.entries()) accumulate(values, rows, rowFactors[place]!, vector);
    },
    solver,
  };
}
