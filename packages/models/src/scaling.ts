import {
  fitVocabulary,
  RowFinder,
  tfidf,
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
  /** The mean and scale are only what each speaker's own are shrunk towards. */
  withinSpeakers?: boolean;
}

export class Moments {
  readonly counts: Float64Array;
  readonly sums: Float64Array;
  readonly squares: Float64Array;

  constructor(width: number) {
    this.counts = new Float64Array(width);
    this.sums = new Float64Array(width);
    this.squares = new Float64Array(width);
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
  const finder = new RowFinder(rows);
  for (const row of training) {
    const start = finder.find(row);
    for (let part = 0, from = 0; part < present.length; part++)
      present[part]! += Number(moments.addRow(finder.values, start, from, (from += rows.parts[part]!)));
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
  /** A network takes the commonest terms, `centred` by default. A linear model takes all that recur, and leaves them `sparse`. */
  form?: 'centred' | 'z-scores' | 'sparse';
  /** How many copies of the corpus the training rows hold. */
  copies?: number;
  /** 1 for each term that the vocabulary may have. Default: all. */
  allowed?: Uint8Array;
}

/** The most terms of a linear model. */
const SPARSE_VOCABULARY = 50_000;

function sparseTerms(rows: TermRows, present: number[], { copies = 1, allowed }: TermOptions): Scaling {
  // One utterance can put a term in every copy.
  const vocabulary = fitVocabulary(rows, present, {
    size: SPARSE_VOCABULARY,
    leastRows: copies + 1,
    allowed,
  });
  const width = vocabulary.terms.length + 1;
  return {
    vocabulary: { ...vocabulary, sublinear: true },
    mean: Array<number>(width).fill(0),
    scale: Array<number>(width).fill(1),
    parts: [{ width, flag: 0 }],
  };
}

function fitTerms(rows: TermRows, training: number[], options: TermOptions): Scaling {
  const present = training.filter((row) => rows.offsets[row + 1]! > rows.offsets[row]!);
  if (options.form === 'sparse') return sparseTerms(rows, present, options);
  const vocabulary = fitVocabulary(rows, present, { allowed: options.allowed });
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
  const shared = scale.map((inverse, column) => {
    if (column === width - 1) return inverse / TERM_SCALE;
    return inverse && TERM_SCALE;
  });
  return {
    vocabulary,
    mean,
    scale: options.form === 'z-scores' ? scale : shared,
    parts: [{ width, flag: Number(present.length % training.length > 0) }],
  };
}

/** Learns the vocabulary, means and deviations from the `training` rows alone. */
export const fitScaling = (rows: Rows, training: number[], terms: TermOptions = {}): Scaling =>
  rows.kind === 'dense' ? fitDense(rows, training) : fitTerms(rows, training, terms);
