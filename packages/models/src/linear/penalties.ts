import type { Samples } from './samples.ts';

/** Keeps the bias finite when a class has no rows, and is too small to move it otherwise. */
const BIAS_PENALTY = 1e-6;

/** Each term is taken to have been seen this often more, in the classes' usual shares. */
const SMOOTHING = 3;

/** The freedom of a term that every class uses alike. */
const LEAST_FREEDOM = 0.3;

/** Each class's share of some samples. */
export function sharesOf({ labels, counts, classes }: Omit<Samples, 'matrix' | 'rows'>): number[] {
  const sizes = Array.from({ length: classes }, () => 0);
  for (let row = 0; row < labels.length; row++) sizes[labels[row]!]! += counts[row]!;
  const total = sizes.reduce((a, b) => a + b);
  return sizes.map((size) => size / total || 0);
}

/**
 * How large each column's weights may grow, relative to the others. A term that some classes use far more than others
 * gets more room, by the deviation of the logarithms of their rates. Dense columns all get the same.
 */
export function freedomsOf(samples: Samples): Float64Array {
  const { matrix, rows, labels, counts, classes } = samples;
  const { width, entries } = matrix;
  const freedoms = new Float64Array(width).fill(1);
  if (!entries) return freedoms;
  const { offsets, columns } = entries;
  const uses = new Float64Array(width * classes);
  for (let place = 0; place < rows.length; place++) {
    const label = labels[place]!;
    const count = counts[place]!;
    const end = offsets[rows[place]! + 1]!;
    for (let entry = offsets[rows[place]!]!; entry < end; entry++)
      uses[columns[entry]! * classes + label]! += count;
  }
  const shares = sharesOf(samples);
  const seen = shares.filter((share) => share > 0).length;
  for (let column = 0; column < width; column++) {
    let sum = 0;
    let squares = 0;
    for (let label = 0; label < classes; label++) {
      // Relative to an unused term's, so that most need no logarithm.
      const used = uses[column * classes + label]!;
      const rate = used && Math.log(used / (shares[label]! * SMOOTHING) + 1);
      sum += rate;
      squares += rate * rate;
    }
    const variance = seen && squares / seen - (sum / seen) ** 2;
    freedoms[column] = LEAST_FREEDOM + Math.sqrt(Math.max(0, variance));
  }
  return freedoms;
}

/** The penalty of each column. `strength` is scikit-learn's C: more lets the weights grow more. */
export function penaltiesOf(freedoms: Float64Array, strength: number): Float64Array {
  const penalties = new Float64Array(freedoms.length);
  for (let column = 0; column < freedoms.length; column++)
    penalties[column] = 1 / (strength * freedoms[column]! * freedoms[column]!);
  penalties[penalties.length - 1] = BIAS_PENALTY;
  return penalties;
}
