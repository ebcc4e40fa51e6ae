import type { Entries } from './matrix.ts';
import type { Batch } from './samples.ts';

/** Keeps the bias finite when a class has no rows, and is too small to move it otherwise. */
const BIAS_PENALTY = 1e-6;

/** Each term is taken to have been seen this often more, in the classes' usual shares. */
const SMOOTHING = 3;

/** The freedom of a term that every class uses alike. */
const LEAST_FREEDOM = 0.3;

/** Each class's share of some samples. */
export function sharesOf({ labels, counts, classes }: Batch): number[] {
  const sizes = new Float64Array(classes);
  for (let row = 0; row < labels.length; row++) sizes[labels[row]!]! += counts[row]!;
  const total = sizes.reduce((a, b) => a + b);
  return Array.from(sizes, (size) => size / total || 0);
}

/** `[width, classes]`: how many of each class's samples have each column. */
function usesOf({ matrix, labels, counts, classes }: Batch, { offsets, columns }: Entries): Float64Array {
  const uses = new Float64Array(matrix.width * classes);
  for (let row = 0; row < labels.length; row++) {
    const label = labels[row]!;
    const count = counts[row]!;
    for (let entry = offsets[row]!; entry < offsets[row + 1]!; entry++)
      uses[columns[entry]! * classes + label]! += count;
  }
  return uses;
}

/**
 * How large each column's weights may grow, relative to the others. A term that some classes use far more than others
 * gets more room, by the deviation of the logarithms of their rates. Dense columns all get the same.
 */
export function freedomsOf(samples: Batch): Float64Array {
  const { width, entries } = samples.matrix;
  return entries
    ? termFreedoms(usesOf(samples, entries), sharesOf(samples))
    : new Float64Array(width).fill(1);
}

function termFreedoms(uses: Float64Array, shares: number[]): Float64Array {
  const classes = shares.length;
  const seen = Math.max(1, shares.filter((share) => share > 0).length);
  const freedoms = new Float64Array(uses.length / classes);
  for (let column = 0; column < freedoms.length; column++) {
    let sum = 0;
    let squares = 0;
    for (let label = 0; label < classes; label++) {
      const used = uses[column * classes + label]!;
      if (used === 0) continue;
      // Relative to the rate of an unused term, whose logarithm is then 0.
      const rate = Math.log(used / (shares[label]! * SMOOTHING) + 1);
      sum += rate;
      squares += rate * rate;
    }
    freedoms[column] = LEAST_FREEDOM + Math.sqrt(Math.max(0, squares / seen - (sum * sum) / (seen * seen)));
  }
  return freedoms;
}

/** The penalty of each column. `strength` is scikit-learn's C: more lets the weights grow more. */
export function penaltiesOf(freedoms: Float64Array, strength: number): Float64Array {
  const penalties = new Float64Array(freedoms.length);
  const bias = freedoms.length - 1;
  penalties[bias] = BIAS_PENALTY;
  for (let column = 0; column < bias; column++)
    penalties[column] = 1 / (strength * freedoms[column]! * freedoms[column]!);
  return penalties;
}
