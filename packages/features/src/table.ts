/** Vectors of one width. NaN is a missing value, and a part that is all NaN is a missing part. */
export interface DenseRows {
  kind: 'dense';
  /** The widths of the parts that can go missing separately, such as the speaker's face and the listener's. */
  parts: number[];
  /** The columns that say how good the signal is, judging by the signal alone. */
  cues: number[];
  values: Float32Array;
}

/** Sentences as lists of term numbers, which follow the terms' alphabetical order. An empty list is missing. */
export interface TermRows {
  kind: 'terms';
  offsets: Int32Array;
  terms: Int32Array;
  termCount: number;
}

export type Rows = DenseRows | TermRows;

/** One modality of every utterance, in each of several `variants` (noise levels or draws). Equal variants may share a row. */
export interface FeatureTable {
  rows: Rows;
  variants: number;
  /** The row of utterance u in variant v is at `u * variants + v`. */
  index: Int32Array;
}

export const widthOf = ({ parts }: DenseRows): number => parts.reduce((sum, part) => sum + part, 0);

/** A typed array that worker threads can read without a copy. */
export function shared<T extends Float32Array | Int32Array>(
  Type: { new (buffer: SharedArrayBuffer): T; BYTES_PER_ELEMENT: number },
  length: number,
): T {
  return new Type(new SharedArrayBuffer(length * Type.BYTES_PER_ELEMENT));
}

export const sharedInts = (length: number): Int32Array => shared<Int32Array>(Int32Array, length);

export function shareInts(values: ArrayLike<number>): Int32Array {
  const copy = sharedInts(values.length);
  copy.set(values);
  return copy;
}

export function shareFloats(values: Float32Array): Float32Array {
  const copy = shared<Float32Array>(Float32Array, values.length);
  copy.set(values);
  return copy;
}

/** A table with a row for every utterance and variant, all missing until filled. */
export function denseTable(
  utterances: number,
  variants: number,
  parts: number[],
  cues: number[] = [],
): FeatureTable & { rows: DenseRows } {
  const rows: DenseRows = { kind: 'dense', parts, cues, values: new Float32Array() };
  rows.values = shared<Float32Array>(Float32Array, utterances * variants * widthOf(rows)).fill(NaN);
  const index = sharedInts(utterances * variants);
  for (let row = 0; row < index.length; row++) index[row] = row;
  return { rows, variants, index };
}
