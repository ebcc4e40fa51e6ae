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

/** `[terms, 3]`: how often some rows have each term, how many of them have it, and the last that does. */
function countTerms({ offsets, terms, termCount }: TermRows, training: number[]): Int32Array {
  // The three lie together, so that one fetch from memory serves them all.
  const tallies = new Int32Array(3 * termCount);
  for (let place = 0; place < training.length; place++) {
    const end = offsets[training[place]! + 1]!;
    for (let entry = offsets[training[place]!]!; entry < end; entry++) {
      const tally = 3 * terms[entry]!;
      tallies[tally]!++;
      if (tallies[tally + 2] !== place + 1) tallies[tally + 1]!++;
      tallies[tally + 2] = place + 1;
    }
  }
  return tallies;
}

function recurringTerms(tallies: Int32Array, leastRows: number): number[] {
  const terms: number[] = [];
  for (let term = 0; 3 * term < tallies.length; term++)
    if (tallies[3 * term + 1]! >= leastRows) terms.push(term);
  return terms;
}

/** The most frequent terms of the `training` rows, with scikit-learn's smoothed idf. */
export function fitVocabulary(
  rows: TermRows,
  training: number[],
  {
    size = VOCABULARY,
    leastRows = 1,
    allowed,
  }: { size?: number; leastRows?: number; allowed?: Uint8Array } = {},
): Vocabulary {
  const tallies = countTerms(rows, training);
  let terms = recurringTerms(tallies, leastRows);
  if (allowed) terms = terms.filter((term) => allowed[term]);
  if (terms.length > size) {
    const commonest = terms.sort((a, b) => tallies[3 * b]! - tallies[3 * a]!).slice(0, size);
    terms = commonest.sort((a, b) => a - b);
  }
  return {
    terms,
    idf: terms.map((term) => Math.log((1 + training.length) / (1 + tallies[3 * term + 1]!)) + 1),
  };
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
  vocabulary.terms.forEach((term, column) => {
    if (term >= 0) columnOf[term] = column;
  });
  const idf = new Float64Array(vocabulary.idf);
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
      squares += values[entry]! * values[entry]!;
    }
    const length = Math.sqrt(squares);
    for (let entry = 0; entry < count; entry++) values[entry]! /= length;
    columns[count] = size;
    values[count] = known / (offsets[row + 1]! - offsets[row]!);
    return count + 1;
  }
  return { weigh, columns, values };
}
