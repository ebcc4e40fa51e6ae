import type { TermRows } from './table.ts';

/** The most terms that a vocabulary keeps. */
export const VOCABULARY = 1000;

/** The terms in use, in ascending order, and the inverse document frequency of each. */
export interface Vocabulary {
  terms: number[];
  idf: number[];
  /** A term that a sentence has n times counts 1 + ln n. */
  sublinear?: boolean;
}

/** 1 for each term that the rows of more than one group have. */
export function sharedTerms(
  { offsets, terms, termCount }: TermRows,
  spoken: { row: number; group: number }[],
): Uint8Array {
  const firstGroup = new Int32Array(termCount).fill(-1);
  const shared = new Uint8Array(termCount);
  for (const { row, group } of spoken) {
    for (const term of terms.subarray(offsets[row], offsets[row + 1])) {
      if (firstGroup[term] === -1) firstGroup[term] = group;
      else if (firstGroup[term] !== group) shared[term] = 1;
    }
  }
  return shared;
}

/** The most frequent terms of the `training` rows, with scikit-learn's smoothed idf. */
export function fitVocabulary(
  { offsets, terms, termCount }: TermRows,
  training: Iterable<number>,
  {
    size = VOCABULARY,
    leastRows = 1,
    allowed,
  }: { size?: number; leastRows?: number; allowed?: Uint8Array } = {},
): Vocabulary {
  const counts = new Int32Array(termCount);
  const documents = new Int32Array(termCount);
  const lastSeen = new Int32Array(termCount);
  const seen: number[] = [];
  let total = 0;
  for (const row of training) {
    total++;
    for (let at = offsets[row]!; at < offsets[row + 1]!; at++) {
      const term = terms[at]!;
      if (counts[term]!++ === 0) seen.push(term);
      if (lastSeen[term] !== total) documents[term]!++;
      lastSeen[term] = total;
    }
  }
  const eligible = seen.filter((term) => documents[term]! >= leastRows && (allowed?.[term] ?? true));
  if (eligible.length > size) eligible.sort((a, b) => counts[b]! - counts[a]! || a - b);
  const kept = [...Int32Array.from(eligible.slice(0, size)).sort()];
  return { terms: kept, idf: kept.map((term) => Math.log((1 + total) / (1 + documents[term]!)) + 1) };
}

/** One row's features at a time: `weigh` returns how many of `columns` and `values` it has filled. */
export interface TermWeights {
  weigh: (row: number) => number;
  columns: Int32Array;
  values: Float64Array;
}

/**
 * A row's entries are the non-zero ones of its TF-IDF vector, which has length 1. One more follows in a last column: the
 * share of the row's terms that the vocabulary has, which falls as word errors break up familiar pairs.
 */
export function tfidf({ offsets, terms, termCount }: TermRows, vocabulary: Vocabulary): TermWeights {
  const size = vocabulary.terms.length;
  const columnOf = new Int32Array(termCount).fill(-1);
  for (const [column, term] of vocabulary.terms.entries()) if (term >= 0) columnOf[term] = column;
  const idf = Float64Array.from(vocabulary.idf);
  const { sublinear } = vocabulary;
  const uses = new Int32Array(size);
  const columns = new Int32Array(size + 1);
  const values = new Float64Array(size + 1);
  function weigh(row: number): number {
    let count = 0;
    let known = 0;
    let squares = 0;
    for (let at = offsets[row]!, end = offsets[row + 1]!; at < end; at++) {
      const column = columnOf[terms[at]!]!;
      if (column < 0) continue;
      known++;
      if (uses[column]!++ === 0) columns[count++] = column;
    }
    for (let entry = 0; entry < count; entry++) {
      const column = columns[entry]!;
      const times = uses[column]!;
      uses[column] = 0;
      values[entry] = (sublinear && times > 1 ? 1 + Math.log(times) : times) * idf[column]!;
      squares += values[entry]! ** 2;
    }
    const length = Math.sqrt(squares);
    for (let entry = 0; entry < count; entry++) values[entry]! /= length;
    columns[count] = size;
    values[count] = known / (offsets[row + 1]! - offsets[row]!);
    return count + 1;
  }
  return { weigh, columns, values };
}
