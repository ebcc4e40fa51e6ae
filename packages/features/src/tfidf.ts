import type { TermRows } from './table.ts';

/** The most terms that a vocabulary keeps. */
export const VOCABULARY = 1000;

/** The words and word pairs of each sentence, and the terms that their numbers stand for. */
export function termRows(sentences: string[][]): { rows: TermRows; dictionary: string[] } {
  const numbers = new Map<string, number>();
  const offsets = [0];
  const terms: number[] = [];
  const add = (term: string): void => {
    let number = numbers.get(term);
    if (number === undefined) numbers.set(term, (number = numbers.size));
    terms.push(number);
  };
  for (const words of sentences) {
    for (const [at, word] of words.entries()) {
      add(word);
      if (at > 0) add(`${words[at - 1]} ${word}`);
    }
    offsets.push(terms.length);
  }
  // Alphabetical numbers break ties in the vocabulary the same way, whatever other sentences are in the table.
  const dictionary = [...numbers.keys()].sort();
  const ranks = new Int32Array(dictionary.length);
  for (const [rank, term] of dictionary.entries()) ranks[numbers.get(term)!] = rank;
  return {
    dictionary,
    rows: {
      kind: 'terms',
      offsets: new Int32Array(offsets),
      terms: new Int32Array(terms).map((number) => ranks[number]!),
      termCount: dictionary.length,
    },
  };
}

/** The terms in use, in ascending order, and the inverse document frequency of each. */
export interface Vocabulary {
  terms: number[];
  idf: number[];
}

/** The most frequent terms of the `training` rows, with scikit-learn's smoothed idf. */
export function fitVocabulary(
  { offsets, terms, termCount }: TermRows,
  training: Iterable<number>,
  size = VOCABULARY,
): Vocabulary {
  const [counts, documents, lastSeen] = [
    new Int32Array(termCount),
    new Int32Array(termCount),
    new Int32Array(termCount),
  ];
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
  const kept = seen
    .sort((a, b) => counts[b]! - counts[a]! || a - b)
    .slice(0, size)
    .sort((a, b) => a - b);
  return { terms: kept, idf: kept.map((term) => Math.log((1 + total) / (1 + documents[term]!)) + 1) };
}

/**
 * Returns a function that calls `visit` with each non-zero entry of a row's TF-IDF vector, which has length 1.
 * That function returns the share of the row's terms that the vocabulary has, which falls as word errors break up familiar pairs.
 */
export function tfidf(
  { offsets, terms, termCount }: TermRows,
  vocabulary: Vocabulary,
): (row: number, visit: (column: number, value: number) => void) => number {
  const columns = new Int32Array(termCount).fill(-1);
  for (const [column, term] of vocabulary.terms.entries()) if (term >= 0) columns[term] = column;
  const weights = new Float64Array(vocabulary.terms.length);
  const used = new Int32Array(vocabulary.terms.length);
  return (row, visit) => {
    let count = 0;
    let known = 0;
    let squares = 0;
    for (let at = offsets[row]!; at < offsets[row + 1]!; at++) {
      const column = columns[terms[at]!]!;
      if (column < 0) continue;
      known++;
      if (weights[column] === 0) used[count++] = column;
      weights[column]! += vocabulary.idf[column]!;
    }
    for (let at = 0; at < count; at++) squares += weights[used[at]!]! ** 2;
    for (let at = 0; at < count; at++) {
      visit(used[at]!, weights[used[at]!]! / Math.sqrt(squares));
      weights[used[at]!] = 0;
    }
    return known / (offsets[row + 1]! - offsets[row]!);
  };
}
