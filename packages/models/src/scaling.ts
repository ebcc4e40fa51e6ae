import {
  fitVocabulary,
  tfidf,
  VOCABULARY,
  widthOf,
  type DenseRows,
  type Rows,
  type TermRows,
  type Vocabulary,
} from '@noisegrid/features';

/** What was learned about one modality from training rows. */
export interface Scaling {
  vocabulary?: Vocabulary;
  mean: number[];
  /** One over the standard deviation, or 0 for a feature that never varied. */
  scale: number[];
  /** The width of each part, and the value of its flag when it is missing: 1, or 0 if that never varied. */
  parts: { width: number; flag: number }[];
}

class Moments {
  readonly counts: Float64Array;
  readonly sums: Float64Array;
  readonly squares: Float64Array;

  constructor(width: number) {
    [this.counts, this.sums, this.squares] = [
      new Float64Array(width),
      new Float64Array(width),
      new Float64Array(width),
    ];
  }

  /** Adds the values that are not missing from column `from` up to `to` of the row at `start`, and returns whether there are any. */
  addRow(values: Float32Array, start: number, from: number, to: number): boolean {
    const { counts, sums, squares } = this;
    let seen = false;
    for (let column = from; column < to; column++) {
      const value = values[start + column]!;
      if (Number.isNaN(value)) continue;
      counts[column]!++;
      sums[column]! += value;
      squares[column]! += value * value;
      seen = true;
    }
    return seen;
  }

  standardise(): Pick<Scaling, 'mean' | 'scale'> {
    const mean = Array.from(this.sums, (sum, column) => sum / this.counts[column]! || 0);
    const scale = mean.map((own, column) => {
      const variance = this.squares[column]! / this.counts[column]! - own * own;
      // Below this, the spread is float32's rounding.
      return variance > 1e-11 * own * own ? variance ** -0.5 : 0;
    });
    return { mean, scale };
  }
}

function fitDense(rows: DenseRows, training: number[]): Scaling {
  const width = widthOf(rows);
  const moments = new Moments(width);
  const present = rows.parts.map(() => 0);
  for (const row of training) {
    for (let part = 0, from = 0; part < present.length; part++)
      present[part]! += Number(moments.addRow(rows.values, row * width, from, (from += rows.parts[part]!)));
  }
  return {
    ...moments.standardise(),
    parts: rows.parts.map((size, part) => ({
      width: size,
      flag: Number(present[part]! % training.length > 0),
    })),
  };
}

/** Z-scores blow rare terms up, so by default TF-IDF is centred and all its terms get this one scale. */
const TERM_SCALE = 4;

export interface TermOptions {
  zScores?: boolean;
  /** 1 for each term that the vocabulary may have. Default: all. */
  allowed?: Uint8Array;
}

function fitTerms(rows: TermRows, training: number[], { zScores, allowed }: TermOptions): Scaling {
  const present = training.filter((row) => rows.offsets[row + 1]! > rows.offsets[row]!);
  const vocabulary = fitVocabulary(rows, present, VOCABULARY, allowed);
  // The last feature is how plausible the words are.
  const width = vocabulary.terms.length + 1;
  const moments = new Moments(width);
  const { weigh, columns, values } = tfidf(rows, vocabulary);
  for (const row of present) {
    for (let entry = weigh(row) - 1; entry >= 0; entry--) {
      moments.sums[columns[entry]!]! += values[entry]!;
      moments.squares[columns[entry]!]! += values[entry]! * values[entry]!;
    }
  }
  moments.counts.fill(present.length);
  const { mean, scale } = moments.standardise();
  return {
    vocabulary,
    mean,
    scale: zScores
      ? scale
      : scale.map((own, column) => (column === width - 1 ? own / TERM_SCALE : own && TERM_SCALE)),
    parts: [{ width, flag: Number(present.length % training.length > 0) }],
  };
}

/** Learns the vocabulary, means and deviations from the `training` rows alone. */
export const fitScaling = (rows: Rows, training: number[], terms: TermOptions = {}): Scaling =>
  rows.kind === 'dense' ? fitDense(rows, training) : fitTerms(rows, training, terms);
