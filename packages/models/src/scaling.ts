import { fitVocabulary, tfidf, widthOf, type DenseRows, type Rows, type TermRows, type Vocabulary } from '@noisegrid/features';

/** What was learned about one modality from training rows. */
export interface Scaling {
  vocabulary?: Vocabulary;
  mean: number[];
  /** One over the standard deviation, or 0 for a feature that never varied. */
  scale: number[];
  /** The width of each part, and the value of its flag when it is missing: 1, or 0 if that never varied. */
  parts: { width: number; flag: number }[];
}

/** Turns a table's rows into network inputs: z-scores, then a flag for each part. A missing value is the training mean, 0. */
export interface Scaler {
  width: number;
  parts: Scaling['parts'];
  /** Writes one row at `at`, and returns a bit for each part that is present. */
  write(row: number, out: Float32Array, at: number): number;
}

class Moments {
  readonly counts: Float64Array;
  readonly sums: Float64Array;
  readonly squares: Float64Array;

  constructor(width: number) {
    [this.counts, this.sums, this.squares] = [new Float64Array(width), new Float64Array(width), new Float64Array(width)];
  }

  add = (column: number, value: number): void => {
    this.counts[column]!++;
    this.sums[column]! += value;
    this.squares[column]! += value * value;
  };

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
    let column = 0;
    for (const [part, size] of rows.parts.entries()) {
      let seen = 0;
      for (const end = column + size; column < end; column++) {
        const value = rows.values[row * width + column]!;
        if (Number.isNaN(value)) continue;
        moments.add(column, value);
        seen = 1;
      }
      present[part]! += seen;
    }
  }
  return { ...moments.standardise(), parts: rows.parts.map((size, part) => ({ width: size, flag: Number(present[part]! % training.length > 0) })) };
}

/** Z-scores blow rare terms up, so by default TF-IDF is centred and all its terms get this one scale. */
const TERM_SCALE = 4;

function fitTerms(rows: TermRows, training: number[], zScores: boolean): Scaling {
  const present = training.filter((row) => rows.offsets[row + 1]! > rows.offsets[row]!);
  const vocabulary = fitVocabulary(rows, present);
  const moments = new Moments(vocabulary.terms.length);
  const weigh = tfidf(rows, vocabulary);
  for (const row of present) weigh(row, moments.add);
  moments.counts.fill(present.length);
  const { mean, scale } = moments.standardise();
  return { vocabulary, mean, scale: zScores ? scale : scale.map((own) => own && TERM_SCALE), parts: [{ width: vocabulary.terms.length, flag: Number(present.length % training.length > 0) }] };
}

/** Learns the vocabulary, means and deviations from the `training` rows alone. */
export const fitScaling = (rows: Rows, training: number[], zScoreTerms = false): Scaling => (rows.kind === 'dense' ? fitDense(rows, training) : fitTerms(rows, training, zScoreTerms));

export function scalerOf(rows: Rows, { vocabulary, parts, ...moments }: Scaling): Scaler {
  const [mean, scale] = [Float64Array.from(moments.mean), Float64Array.from(moments.scale)];
  const features = mean.length;
  const width = features + parts.length;
  if (rows.kind === 'terms') {
    const weigh = tfidf(rows, vocabulary!);
    const zeros = Float32Array.from({ length: width }, (_, column) => (column < features ? -mean[column]! * scale[column]! : 0));
    const write: Scaler['write'] = (row, out, at) => {
      if (rows.offsets[row] === rows.offsets[row + 1]) {
        out.fill(0, at, at + features)[at + features] = parts[0]!.flag;
        return 0;
      }
      out.set(zeros, at);
      weigh(row, (column, value) => (out[at + column] = (value - mean[column]!) * scale[column]!));
      return 1;
    };
    return { width, parts, write };
  }
  const { values } = rows;
  const write: Scaler['write'] = (row, out, at) => {
    let [present, column] = [0, 0];
    for (let part = 0; part < parts.length; part++) {
      let seen = 0;
      for (const end = column + parts[part]!.width; column < end; column++) {
        const value = values[row * features + column]!;
        if (Number.isNaN(value)) out[at + column] = 0;
        else {
          out[at + column] = (value - mean[column]!) * scale[column]!;
          seen = 1;
        }
      }
      out[at + features + part] = seen ? 0 : parts[part]!.flag;
      present |= seen << part;
    }
    return present;
  };
  return { width, parts, write };
}
