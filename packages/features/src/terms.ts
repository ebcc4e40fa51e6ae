import { numberIn } from '@noisegrid/corpus';
import type { SentenceList } from '@noisegrid/noise';
import { sharedInts, type TermRows } from './table.ts';

/**
 * What terms' numbers stand for. A term's key has two digits in base `words.length + 1`: the place of its first word,
 * and one more than that of any second. The words are in alphabetical order, so keys sort as the terms do.
 */
export interface TermKeys {
  words: string[];
  keys: Float64Array;
}

const START = '<s>';
const END = '</s>';

/** Each term's text, by its number. */
export function dictionaryOf({ words, keys }: TermKeys): string[] {
  const base = words.length + 1;
  return Array.from(keys, (key) => {
    const first = words[Math.floor(key / base)]!;
    return key % base === 0 ? first : `${first} ${words[(key % base) - 1]}`;
  });
}

function termOffsets({ offsets }: SentenceList, ends: boolean): Int32Array {
  const starts = sharedInts(offsets.length);
  for (let row = 1; row < offsets.length; row++) {
    const length = offsets[row]! - offsets[row - 1]!;
    starts[row] = starts[row - 1]! + (length && 2 * length + (ends ? 1 : -1));
  }
  return starts;
}

function renumber(terms: Int32Array, numbers: Int32Array): void {
  for (let place = 0; place < terms.length; place++) terms[place] = numbers[terms[place]!]!;
}

/** The words and word pairs of each sentence. With `ends`, its first and last words also pair with a mark. */
export function termRows(sentences: SentenceList, ends = true): { rows: TermRows; names: TermKeys } {
  const words = [...new Set([START, END, ...sentences.words])].sort();
  const rankOf = new Map(words.map((word, rank) => [word, rank]));
  const ranks = Int32Array.from(sentences.words, (word) => rankOf.get(word)!);
  const base = words.length + 1;
  // For now a word's number is its rank, and pairs follow in the order in which they first come.
  const numbers = new Map(words.map((_, rank) => [rank * base, rank]));
  const pairOf = (first: number, second: number): number => numberIn(numbers, first * base + second + 1);
  const offsets = termOffsets(sentences, ends);
  const terms = sharedInts(offsets.at(-1)!);
  const start = rankOf.get(START)!;
  const end = rankOf.get(END)!;

  function writeRow(row: number): void {
    const { tokens } = sentences;
    const from = sentences.offsets[row]!;
    const to = sentences.offsets[row + 1]!;
    if (from === to) return;
    let count = offsets[row]!;
    const first = ranks[tokens[from]!]!;
    terms[count++] = first;
    let previous = first;
    for (let place = from + 1; place < to; place++) {
      const word = ranks[tokens[place]!]!;
      terms[count++] = word;
      terms[count++] = pairOf(previous, word);
      previous = word;
    }
    if (!ends) return;
    terms[count++] = pairOf(start, first);
    terms[count] = pairOf(previous, end);
  }
  for (let row = 0; row < offsets.length - 1; row++) writeRow(row);

  // Alphabetical numbers break ties in the vocabulary the same way, whatever other sentences are in the table.
  const keys = new Float64Array([...numbers.keys()]).sort();
  const alphabetical = new Int32Array(keys.length);
  for (let term = 0; term < keys.length; term++) alphabetical[numbers.get(keys[term]!)!] = term;
  renumber(terms, alphabetical);
  return { rows: { kind: 'terms', offsets, terms, termCount: keys.length }, names: { words, keys } };
}
