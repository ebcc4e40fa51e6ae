import { addScaled, dot, type Preconditioner } from './lbfgs.ts';

/** Returns what divides a vector by a positive definite matrix, through its Cholesky factor. */
export function choleskySolver(matrix: Float64Array[]): Preconditioner {
  const diagonal = new Float64Array(matrix.length);
  // Each of the factor's rows, up to its diagonal.
  const lower: Float64Array[] = [];

  function substitute(vector: Float64Array, scale: number): void {
    for (let line = 0; line < lower.length; line++)
      vector[line] = (scale * vector[line]! - dot(lower[line]!, vector)) / diagonal[line]!;
  }
  for (const [line, values] of matrix.entries()) {
    const row = values.slice(0, line);
    substitute(row, 1);
    diagonal[line] = Math.sqrt(Math.max(values[line]! - dot(row, row), 1e-9));
    lower.push(row);
  }
  return (vector, scale) => {
    substitute(vector, scale);
    for (let line = lower.length - 1; line >= 0; line--) {
      vector[line]! /= diagonal[line]!;
      addScaled(vector, -vector[line]!, lower[line]!);
    }
  };
}
