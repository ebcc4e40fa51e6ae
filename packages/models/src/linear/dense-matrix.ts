import { memoised } from '@noisegrid/corpus';
import { ANY_BATCH, ANY_LENGTH, openEngine, type Shape, type TensorFunction } from '@noisegrid/engine';
import * as tf from '@tensorflow/tfjs-core';
import { choleskySolver } from './cholesky.ts';
import { addScaled, type Preconditioner } from './lbfgs.ts';
import { diagonalSolver, vectorsOf, type Matrix } from './matrix.ts';

/** The curvature is only a guess, so this many rows show it well enough. */
const SAMPLE = 2400;

/** Past this width, a full solve costs more than the steps that it saves. */
export const WIDEST_SOLVED = 1100;

/** This share is added to the diagonal, so that float32's rounding leaves the curvature positive where columns are equal. */
const ROUNDING = 1e-4;

/** Compiles a function of a matrix of any size. The study's engine is that of its networks alone. */
const compile = async (compute: TensorFunction, ...others: Shape[]) =>
  (await openEngine('onnx')).compile(compute, [[ANY_BATCH, ANY_LENGTH], ...others]);

const multiplier = memoised((count: number) =>
  compile(([rows, vectors]) => [tf.transpose(tf.matMul(rows!, vectors!, false, true))], [count, ANY_LENGTH]),
);

const accumulator = memoised((count: number) =>
  compile(([rows, factors]) => [tf.matMul(factors!, rows!)], [count, ANY_BATCH]),
);

/** The sum over the rows of each column's product with each, or with itself alone. */
const squarer = memoised((isFull: boolean) =>
  compile(([rows]) => [isFull ? tf.matMul(rows!, rows!, true) : tf.sum(tf.square(rows!), 0)]),
);

function copyRows(values: Float32Array, width: number, rows: Int32Array): Float32Array {
  const copy = new Float32Array(rows.length * width);
  rows.forEach((row, place) => copy.set(values.subarray(row * width, (row + 1) * width), place * width));
  return copy;
}

/** A solver for any selection of some rows. It takes them all to have the mean curvature, and the whole's mean products. */
async function solverOf(values: Float32Array, width: number): Promise<Matrix['solver']> {
  const height = values.length / width;
  const size = Math.min(height, SAMPLE);
  const sample = new Int32Array(size).map((_, place) => Math.floor((place * height) / size));
  const isFull = width <= WIDEST_SOLVED;
  const [sums] = await (await squarer(isFull)).run([copyRows(values, width, sample)], width);
  const products = new Float64Array(sums!);
  const solvers = new Map<number, Preconditioner>();

  return (curvatures, penalties) => {
    const mass = curvatures.reduce((a, b) => a + b) / size;
    if (!isFull) return diagonalSolver(products.map((square, column) => mass * square + penalties[column]!));
    // Fits whose strengths are within about a factor of four share a solver.
    const strength = Math.round(Math.log2(mass / penalties[0]!) / 2);
    if (!solvers.has(strength)) {
      const curvature = new Float64Array(products.length);
      addScaled(curvature, mass, products);
      for (let line = 0; line < width; line++)
        curvature[line * width + line]! +=
          penalties[line]! + ROUNDING * mass * products[line * width + line]!;
      solvers.set(strength, choleskySolver(vectorsOf(curvature, width)));
    }
    return solvers.get(strength)!;
  };
}

function matrixWith(solver: Matrix['solver'], width: number, values: Float32Array): Matrix {
  const height = values.length / width;
  const matrix: Matrix = {
    width,
    height,
    solver,
    select(rows) {
      const isWhole = rows.length === height && rows.every((row, place) => row === place);
      return isWhole ? matrix : matrixWith(solver, width, copyRows(values, width, rows));
    },
    async multiply(vectors, products) {
      const program = await multiplier(vectors.length / width);
      products.set((await program.run([values, new Float32Array(vectors)], width))[0]!);
    },
    async accumulate(factors, sums) {
      const program = await accumulator(sums.length / width);
      const [added] = await program.run([values, new Float32Array(factors)], width);
      addScaled(sums, 1, new Float64Array(added!));
    },
  };
  return matrix;
}

/** Rows of `width` values, one after another. Their columns are often much alike, which its solver undoes. */
export const denseMatrix = async (width: number, values: Float32Array): Promise<Matrix> =>
  matrixWith(await solverOf(values, width), width, values);
