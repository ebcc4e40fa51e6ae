import type { TermRows } from './table.ts';

/** The most terms that a vocabulary keeps. */
export const VOCABULARY = 1000;

/** Numbers keys in the order in which they first come. */
function numberIn<Key>(numbers: Map<Key, number>, key: Key): number {
  const number = numbers.get(key) ?? numbers.size;
  if (number === numbers.size) numbers.set(key, number);
  return number;
}

/** For each key's number, its place in `sorted`. */
function ranksOf<Key>(numbers: Map<Key, number>, sorted: ArrayLike<Key>): Int32Array {
  const ranks = new Int32Array(sorted.length);
  for (let rank = 0; rank < sorted.length; rank++) ranks[numbers.get(sorted[rank]!)!] = rank;
  return ranks;
}

/** The words and word pairs of each sentence, and the terms that their numbers stand for. With `ends`, its first and last words also pair with a mark. */
export function termRows(sentences: string[][], ends = true): { rows: TermRows; dictionary: string[] } {
  const wordNumbers = new Map<string, number>();
  const startMark = numberIn(wordNumbers, '<s>');
  const endMark = numberIn(wordNumbers, '</s>');
  const numbered = sentences.map((words) => words.map((word) => numberIn(wordNumbers, word)));
  const alphabetical = [...wordNumbers.keys()].sort();
  const wordRanks = ranksOf(wordNumbers, alphabetical);

  // A term's key has its words' ranks as two digits, so keys sort as the terms do, and no pair's text is built twice.
  const base = alphabetical.length + 1;
  const wordKey = (word: number): number => wordRanks[word]! * base;
  const pairKey = (first: number, second: number): number => wordKey(first) + wordRanks[second]! + 1;
  const offsets = new Int32Array(sentences.length + 1);
  for (const [row, { length }] of sentences.entries())
    offsets[row + 1] = offsets[row]! + (length && 2 * length + (ends ? 1 : -1));
  const terms = new Int32Array(offsets.at(-1)!);
  const termNumbers = new Map<number, number>();
  let count = 0;
  for (const words of numbered) {
    for (let place = 0; place < words.length; place++) {
      terms[count++] = numberIn(termNumbers, wordKey(words[place]!));
      if (place > 0) terms[count++] = numberIn(termNumbers, pairKey(words[place - 1]!, words[place]!));
    }
    if (!ends || words.length === 0) continue;
    terms[count++] = numberIn(termNumbers, pairKey(startMark, words[0]!));
    terms[count++] = numberIn(termNumbers, pairKey(words.at(-1)!, endMark));
  }

  // Alphabetical numbers break ties in the vocabulary the same way, whatever other sentences are in the table.
  const keys = Float64Array.from(termNumbers.keys()).sort();
  const termRanks = ranksOf(termNumbers, keys);
  for (let place = 0; place < count; place++) terms[place] = termRanks[terms[place]!]!;
  const dictionary = Array.from(keys, (key) => {
    const first = alphabetical[Math.floor(key / base)]!;
    return key % base === 0 ? first : `${first} ${alphabetical[(key % base) - 1]}`;
  });
  return { dictionary, rows: { kind: 'terms', offsets, terms, termCount: dictionary.length } };
}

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
