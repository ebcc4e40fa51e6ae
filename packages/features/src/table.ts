/** Vectors of one width. NaN is a missing value, and a part that is all NaN is a missing part. */
export interface DenseRows {
  kind: 'dense';
  /** The widths of the parts that can go missing separately, such as the speaker's face and the listener's. */
  parts: number[];
  /** The columns that say how good the signal is, judging by the signal alone. */
  cues: number[];
  values: Float32Array;
  /** Further rows, for which memory has no room. A `RowFinder` reads both kinds. */
  filed?: { file: string; count: number };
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
  /** Given once it is filled. A worker knows it again by this, and keeps what it has learned of it from job to job. */
  id?: string;
}

export const widthOf = ({ parts }: Pick<DenseRows, 'parts'>): number =>
  parts.reduce((sum, part) => sum + part, 0);

// Worker threads read these arrays without a copy.

export const sharedInts = (length: number): Int32Array => new Int32Array(new SharedArrayBuffer(4 * length));

export const sharedFloats = (length: number): Float32Array =>
  new Float32Array(new SharedArrayBuffer(4 * length));

export function shareInts(values: ArrayLike<number>): Int32Array {
  const copy = sharedInts(values.length);
  copy.set(values);
  return copy;
}

export function shareFloats(values: Float32Array): Float32Array {
  const copy = sharedFloats(values.length);
  copy.set(values);
  return copy;
}

export type DenseTable = FeatureTable & { rows: DenseRows };

type NamesOf = (utterance: number) => unknown[];

/** A table's index, and how many rows it names. An utterance's variants share a row if they have equal names. */
export function rowIndex(utterances: number, variants: number, namesOf?: NamesOf) {
  const index = sharedInts(utterances * variants);
  let count = 0;
  for (let utterance = 0; utterance < utterances; utterance++) {
    const names = namesOf?.(utterance);
    const start = utterance * variants;
    const rows = new Map<unknown, number>();
    for (let variant = 0; variant < variants; variant++) {
      const name = names ? names[variant] : variant;
      if (!rows.has(name)) rows.set(name, count++);
      index[start + variant] = rows.get(name)!;
    }
  }
  return { index, count };
}

/** A table in memory, whose values are all missing until filled. */
export function denseTable(
  utterances: number,
  variants: number,
  parts: number[],
  cues: number[] = [],
  namesOf?: NamesOf,
): DenseTable {
  const { index, count } = rowIndex(utterances, variants, namesOf);
  const values = sharedFloats(count * widthOf({ parts })).fill(NaN);
  return { rows: { kind: 'dense', parts, cues, values }, variants, index };
}

/** Fills an utterance's rows, which follow each other in the order of their first variants, from `offset` values in. */
export function fillRows(table: DenseTable, utterance: number, values: ArrayLike<number>, offset = 0): void {
  table.rows.values.set(values, table.index[utterance * table.variants]! * widthOf(table.rows) + offset);
}
