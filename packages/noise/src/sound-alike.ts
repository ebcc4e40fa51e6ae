import { compareText, groupBy } from '@noisegrid/corpus';
import { distance } from 'fastest-levenshtein';
import { speller } from './edit-distance.ts';
import { drawWeighted, recogniserEdits, type ErrorModel } from './recogniser-edits.ts';
import type { Editor, Sentence } from './word-noise.ts';

/** Recognisers mostly substitute, then delete, and insert least. */
const DELETIONS = 0.3;
const INSERTIONS = 0.15;

/** Substitutes come from this many of the corpus's most frequent words, as a recogniser's language model favours those. */
const VOCABULARY = 3000;
const NEAREST = 8;

/** By the number of sounds that differ: each makes a word 20 times less likely. Frequency counts by its root. */
const LIKENESS = Array.from({ length: 100 }, (_, distance) => 20 ** -distance);

/** What may be heard for a word, likeliest first. */
interface Substitutes {
  words: string[];
  weights: number[];
}

export type Pronunciations = Record<string, string>;

/** CMUdict, which is large and so loaded only when it is needed. */
export const loadPronunciations = async (): Promise<Pronunciations> =>
  (await import('cmu-pronouncing-dictionary')).dictionary;

/** A word's letters or sounds, one character for each, with a bit set for each character that it has. */
interface Form {
  text: string;
  length: number;
  bits: number;
}

function formOf(text: string): Form {
  let bits = 0;
  for (let place = 0; place < text.length; place++) bits |= 1 << (text.charCodeAt(place) % 30);
  return { text, length: text.length, bits };
}

/** How many bits are set in each number of ten bits. */
const BITS_SET = Uint8Array.from({ length: 1024 }, (_, bits) => bits.toString(2).replaceAll('0', '').length);

const countBits = (bits: number): number =>
  BITS_SET[bits & 1023]! + BITS_SET[(bits >> 10) & 1023]! + BITS_SET[bits >> 20]!;

/** No more than the edit distance, and far cheaper: each character that one form lacks takes an edit. */
function leastDistance(a: Form, b: Form): number {
  const longer = a.length - b.length;
  // All ones if `a` is the shorter. Branches here could not be predicted, and would take most of the time.
  const isShorter = longer >> 31;
  const removed = countBits(a.bits & ~b.bits) - (longer & isShorter);
  const added = countBits(b.bits & ~a.bits) + (longer & ~isShorter);
  const excess = removed - added;
  return removed - (excess & (excess >> 31));
}

const likenessAt = (edits: number): number => LIKENESS[Math.min(edits, LIKENESS.length - 1)]!;

/** A model whose substitutes sound alike. A word that the dictionary lacks is compared by its spelling. */
export function soundAlikeModel(corpus: Sentence[], dictionary: Pronunciations): ErrorModel {
  const everyWord = corpus.flatMap(({ words }) => words).sort();
  const encode = speller<string>();
  const formsOf = (word: string) => ({
    letters: formOf(encode(Array.from(word))),
    sounds: Object.hasOwn(dictionary, word)
      ? formOf(encode(dictionary[word]!.replace(/ #.*/, '').replaceAll(/\d/g, '').split(' ')))
      : undefined,
  });
  const common = Array.from(
    groupBy(everyWord, (word) => word),
    ([word, { length }]) => ({ word, count: length }),
  )
    .sort((a, b) => b.count - a.count || compareText(a.word, b.word))
    .slice(0, VOCABULARY)
    .map(({ word, count }) => {
      const { letters, sounds } = formsOf(word);
      return { word, root: Math.sqrt(count), letters, sounds };
    });

  const known = new Map<string, Substitutes>();
  function substitutesOf(word: string): Substitutes {
    const { letters, sounds } = formsOf(word);
    const words: string[] = [];
    const weights: number[] = [];
    let least = 0;
    for (const other of common) {
      const bySound = sounds && other.sounds;
      const a = bySound ? sounds : letters;
      const b = bySound ? other.sounds! : other.letters;
      if (other.root * likenessAt(leastDistance(a, b)) <= least || other.word === word) continue;
      const weight = other.root * likenessAt(distance(a.text, b.text));
      if (weight <= least) continue;
      const rank = weights.findLastIndex((earlier) => earlier >= weight) + 1;
      words.splice(rank, 0, other.word);
      weights.splice(rank, 0, weight);
      least = weights[NEAREST - 1] ?? 0;
    }
    return { words: words.slice(0, NEAREST), weights: weights.slice(0, NEAREST) };
  }

  return {
    insertions: INSERTIONS,
    inserted: (random) => random.pick(everyWord),
    risk: () => 1,
    mishear(word, random) {
      if (random.uniform() < DELETIONS / (1 - INSERTIONS)) return undefined;
      if (!known.has(word)) known.set(word, substitutesOf(word));
      const { words, weights } = known.get(word)!;
      return words[drawWeighted(weights, random)];
    },
  };
}

export const soundAlikeEdits = (corpus: Sentence[], dictionary: Pronunciations): Editor =>
  recogniserEdits({ model: soundAlikeModel(corpus, dictionary) });
