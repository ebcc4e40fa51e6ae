import type { Samples } from './logistic.ts';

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
  const { width, columnsOf } = matrix;
  if (!columnsOf) return new Float64Array(width).fill(1);
  const uses = new Float64Array(width * classes);
  for (let place = 0; place < rows.length; place++)
    for (const column of columnsOf(rows[place]!)) uses[column * classes + labels[place]!]! += counts[place]!;
  const shares = sharesOf(samples);
  const seen = [...shares.keys()].filter((label) => shares[label]! > 0);
  return new Float64Array(width).map((_, column) => {
    let sum = 0;
    let squares = 0;
    for (const label of seen) {
      const rate = Math.log(uses[column * classes + label]! / shares[label]! + SMOOTHING);
      sum += rate / seen.length;
      squares += (rate * rate) / seen.length;
    }
    return LEAST_FREEDOM + Math.sqrt(Math.max(0, squares - sum * sum));
  });
}

/** The penalty of each column. `strength` is scikit-learn's C: more lets the weights grow more. */
export function penaltiesOf(freedoms: Float64Array, strength: number): Float64Array {
  const penalties = freedoms.map((freedom) => 1 / (strength * freedom * freedom));
  penalties[penalties.length - 1] = BIAS_PENALTY;
  return penalties;
}
