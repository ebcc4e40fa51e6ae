import { addScaled, minimise, type Preconditioner } from './lbfgs.ts';
import { vectorsOf, type Matrix } from './matrix.ts';
import type { Batch } from './samples.ts';

export interface LogisticOptions {
  classWeights: number[];
  /** For each column, the loss is this times half the square of each of its weights. */
  penalties: Float64Array;
  /** The loss, in nats, that may be left to gain. */
  tolerance: number;
  /** A guess, which is moved to the solution. */
  start?: Float64Array;
}

/** These keep a product of sums of exponentials within float64. */
const LARGEST_EXPONENT = 400;
const LARGEST_PRODUCT = 1e100;

/** Keeps the curvature above zero where every answer is certain. */
const LEAST_SPREAD = 1e-6;

/** Turns scores into probabilities, in place. */
export function softmax(scores: Float64Array): void {
  let highest = -Infinity;
  for (let label = 0; label < scores.length; label++) highest = Math.max(highest, scores[label]!);
  let total = 0;
  for (let label = 0; label < scores.length; label++) {
    scores[label] = scores[label] === highest ? 1 : Math.exp(scores[label]! - highest);
    total += scores[label]!;
  }
  for (let label = 0; label < scores.length; label++) scores[label]! /= total;
}

/**
 * The best weights of a column add up to zero over the classes, so a solution holds one vector fewer than there are
 * classes. These orthonormal contrasts, one after another, turn its vectors' products into the classes' scores.
 */
function contrastsOf(classes: number): Float64Array {
  const contrasts = new Float64Array((classes - 1) * classes);
  for (let last = 1; last < classes; last++) {
    const unit = 1 / Math.sqrt(last * (last + 1));
    const start = (last - 1) * classes;
    contrasts.fill(unit, start, start + last);
    contrasts[start + last] = -last * unit;
  }
  return contrasts;
}

/** Returns the rows' weighted cross-entropy, and replaces their `scores`, which are `[classes, rows]`, with its derivatives. */
function crossEntropyOf(scores: Float64Array, labels: Int32Array, weights: Float64Array): number {
  const count = labels.length;
  let loss = 0;
  let product = 1;
  for (let row = 0; row < count; row++) {
    // Scores are taken relative to the true class's, which saves an exponential and a search for the highest.
    const truth = labels[row]! * count + row;
    let odds = 0;
    for (let place = row; place < scores.length; place += count) {
      if (place === truth) continue;
      scores[place] = Math.exp(Math.min(scores[place]! - scores[truth]!, LARGEST_EXPONENT));
      odds += scores[place]!;
    }
    // A run of rows with one weight shares a logarithm.
    product *= 1 + odds;
    if (row === count - 1 || weights[row + 1] !== weights[row] || product > LARGEST_PRODUCT) {
      loss += weights[row]! * Math.log(product);
      product = 1;
    }
    scores[truth] = -odds;
    const factor = weights[row]! / (1 + odds);
    for (let place = row; place < scores.length; place += count) scores[place]! *= factor;
  }
  return loss;
}

/** How much each row bends the loss, on average over the contrasts, from the derivatives that `crossEntropyOf` leaves. */
function curvaturesOf(derivatives: Float64Array, labels: Int32Array, weights: Float64Array): Float64Array {
  const count = labels.length;
  const classes = derivatives.length / count;
  const curvatures = new Float64Array(count);
  for (let row = 0; row < count; row++) {
    let squares = 0;
    for (let place = row; place < derivatives.length; place += count)
      squares += derivatives[place]! * derivatives[place]!;
    // The weight times one less the sum of the squared probabilities.
    const spread = -2 * derivatives[labels[row]! * count + row]! - squares / weights[row]!;
    curvatures[row] = Math.max(spread, LEAST_SPREAD) / (classes - 1);
  }
  return curvatures;
}

/** Makes each target a sum of the sources, each times its share. */
function mix(
  sources: Float64Array[],
  targets: Float64Array[],
  shareOf: (source: number, target: number) => number,
): void {
  for (const [target, sums] of targets.entries()) {
    sums.fill(0);
    for (const [source, values] of sources.entries())
      if (shareOf(source, target) !== 0) addScaled(sums, shareOf(source, target), values);
  }
}

/** Writes the gradient of the penalty on one vector, and returns the penalty. */
function penalise(vector: Float64Array, penalties: Float64Array, gradient: Float64Array): number {
  let sum = 0;
  for (let column = 0; column < vector.length; column++) {
    const slope = penalties[column]! * vector[column]!;
    gradient[column] = slope;
    sum += (slope * vector[column]!) / 2;
  }
  return sum;
}

function rowWeights({ labels, counts }: Batch, classWeights: number[]): Float64Array {
  const weights = new Float64Array(labels.length);
  for (let row = 0; row < labels.length; row++) weights[row] = counts[row]! * classWeights[labels[row]!]!;
  return weights;
}

/** Multinomial logistic regression with a quadratic penalty. `weightsIn` reads its solution. */
export async function fitLogistic(batch: Batch, options: LogisticOptions): Promise<Float64Array> {
  const { matrix, labels, classes } = batch;
  const { classWeights, penalties, tolerance, start } = options;
  const { width, height } = matrix;
  const point = start ?? new Float64Array((classes - 1) * width);
  if (height === 0) return point;
  const weights = rowWeights(batch, classWeights);
  const contrasts = contrastsOf(classes);
  const products = new Float64Array((classes - 1) * height);
  const contrastScores = vectorsOf(products, height);
  const scores = new Float64Array(classes * height);
  const classScores = vectorsOf(scores, height);

  async function evaluate(solution: Float64Array, gradient: Float64Array): Promise<number> {
    await matrix.multiply(solution, products);
    mix(contrastScores, classScores, (vector, label) => contrasts[vector * classes + label]!);
    let loss = crossEntropyOf(scores, labels, weights);
    mix(classScores, contrastScores, (label, vector) => contrasts[vector * classes + label]!);
    const slopes = vectorsOf(gradient, width);
    for (const [place, vector] of vectorsOf(solution, width).entries())
      loss += penalise(vector, penalties, slopes[place]!);
    await matrix.accumulate(products, gradient);
    return loss;
  }
  function preconditioner(): Preconditioner {
    const solve = matrix.solver(curvaturesOf(scores, labels, weights), penalties);
    return (all, scale) => vectorsOf(all, width).forEach((vector) => solve(vector, scale));
  }
  return minimise({ evaluate, preconditioner }, point, tolerance);
}

/** Turns `length` values for each contrast into `[length, classes]`. */
function byClass(values: Float64Array, length: number, classes: number): Float32Array {
  const contrasts = contrastsOf(classes);
  const result = new Float32Array(length * classes);
  for (let place = 0; place < length; place++) {
    for (let label = 0; label < classes; label++) {
      let sum = 0;
      for (let vector = 0; vector < classes - 1; vector++)
        sum += contrasts[vector * classes + label]! * values[vector * length + place]!;
      result[place * classes + label] = sum;
    }
  }
  return result;
}

/** A solution's weights as `[width, classes]`. The last row is the bias. */
export const weightsIn = (solution: Float64Array, { matrix, classes }: Batch): Float32Array =>
  byClass(solution, matrix.width, classes);

/** A solution's scores of a matrix, as `[height, classes]`. */
export async function scoresOf(
  solution: Float64Array,
  matrix: Matrix,
  classes: number,
): Promise<Float32Array> {
  const products = new Float64Array((classes - 1) * matrix.height);
  if (matrix.height > 0) await matrix.multiply(solution, products);
  return byClass(products, matrix.height, classes);
}
