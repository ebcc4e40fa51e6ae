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

export type Pronunciations = Record<string, string>;

/** CMUdict, which is large and so loaded only when it is needed. */
export const loadPronunciations = async (): Promise<Pronunciations> =>
  (await import('cmu-pronouncing-dictionary')).dictionary;

/** A model whose substitutes sound alike. A word that the dictionary lacks is compared by its spelling. */
export function soundAlikeModel(corpus: Sentence[], dictionary: Pronunciations): ErrorModel {
  const everyWord = corpus.flatMap(({ words }) => words).sort();
  const encode = speller<string>();
  const formsOf = (word: string) => ({
    letters: encode(Array.from(word)),
    sounds: Object.hasOwn(dictionary, word)
      ? encode(dictionary[word]!.replace(/ #.*/, '').replaceAll(/\d/g, '').split(' '))
      : undefined,
  });
  const common = Array.from(
    groupBy(everyWord, (word) => word),
    ([word, { length }]) => ({ word, count: length }),
  )
    .sort((a, b) => b.count - a.count || compareText(a.word, b.word))
    .slice(0, VOCABULARY)
    .map((entry) => ({ word: entry.word, root: Math.sqrt(entry.count), ...formsOf(entry.word) }));

  const known = new Map<string, { word: string; weight: number }[]>();
  function neighbours(word: string): { word: string; weight: number }[] {
    const own = formsOf(word);
    const best: { word: string; weight: number }[] = [];
    for (const other of common) {
      const bySound = own.sounds && other.sounds;
      const a = bySound ? own.sounds! : own.letters;
      const b = bySound ? other.sounds! : other.letters;
      const least = best[NEAREST - 1]?.weight ?? 0;
      if (other.root * LIKENESS[Math.min(Math.abs(a.length - b.length), 99)]! <= least || other.word === word)
        continue;
      // Only a homophone could still win, and that needs no alignment.
      if (other.root * LIKENESS[1]! <= least && a !== b) continue;
      const weight = other.root * LIKENESS[Math.min(distance(a, b), 99)]!;
      if (weight > least)
        best.splice(best.findLastIndex((each) => each.weight >= weight) + 1, 0, { word: other.word, weight });
    }
    return best.slice(0, NEAREST);
  }

  return {
    insertions: INSERTIONS,
    inserted: (random) => random.pick(everyWord),
    risk: () => 1,
    mishear(word, random) {
      if (random.uniform() < DELETIONS / (1 - INSERTIONS)) return undefined;
      if (!known.has(word)) known.set(word, neighbours(word));
      const near = known.get(word)!;
      const weights = near.map(({ weight }) => weight);
      return near[drawWeighted(weights, random)]?.word;
    },
  };
}

export const soundAlikeEdits = (corpus: Sentence[], dictionary: Pronunciations): Editor =>
  recogniserEdits({ model: soundAlikeModel(corpus, dictionary) });
