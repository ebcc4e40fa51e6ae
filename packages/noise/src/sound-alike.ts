import { groupBy, numberIn } from '@noisegrid/corpus';
import { tokenDistance } from './edit-distance.ts';
import type { Pronunciations } from './pronunciations.ts';
import { drawWeighted, recogniserEdits, type ErrorModel } from './recogniser-edits.ts';
import { countWords, everyUse } from './word-counts.ts';
import type { Editor, Sentence } from './word-noise.ts';

/** Recognisers mostly substitute, then delete, and insert least. */
const DELETIONS = 0.3;
const INSERTIONS = 0.15;

/** Substitutes come from this many of the corpus's most frequent words, as a recogniser's language model favours those. */
const VOCABULARY = 3000;
const NEAREST = 8;

/** By the number of sounds that differ: each makes a word 20 times less likely. Frequency counts by its root. */
const LIKENESS = Float64Array.from({ length: 100 }, (_, distance) => 20 ** -distance);

const likenessAt = (edits: number): number => LIKENESS[Math.min(edits, LIKENESS.length - 1)]!;

/** A word's letters or sounds as numbers, with a bit set for each that it has. */
interface Form {
  tokens: number[];
  bits: number;
}

const formOf = (tokens: number[]): Form => ({
  tokens,
  bits: tokens.reduce((bits, token) => bits | (1 << (token % 30)), 0),
});

/** How many bits are set in each number of ten bits. */
const BITS_SET = Uint8Array.from({ length: 1024 }, (_, bits) => bits.toString(2).replaceAll('0', '').length);

const countBits = (bits: number): number =>
  BITS_SET[bits & 1023]! + BITS_SET[(bits >> 10) & 1023]! + BITS_SET[bits >> 20]!;

/** No more than the edit distance of two forms, and far cheaper: each token that one lacks takes an edit. The first is `longer` by so many. */
function leastDistance(bitsA: number, bitsB: number, longer: number): number {
  // All ones if the first is the shorter. Branches here could not be predicted, and would take most of the time.
  const isShorter = longer >> 31;
  const removed = countBits(bitsA & ~bitsB) - (longer & isShorter);
  const added = countBits(bitsB & ~bitsA) + (longer & ~isShorter);
  const excess = removed - added;
  return removed - (excess & (excess >> 31));
}

/** Some of the common words in one kind of form, all of one length and the most frequent first. */
interface Shelf {
  length: number;
  ranks: number[];
  bits: number[];
  tokens: number[][];
}

/** `forms` follows the common words, and has a gap for each that is left out. */
function shelvesOf(forms: (Form | undefined)[]): Shelf[] {
  const ranks = [...forms.keys()].filter((rank) => forms[rank]);
  return Array.from(
    groupBy(ranks, (rank) => forms[rank]!.tokens.length),
    ([length, shelved]) => ({
      length,
      ranks: shelved,
      bits: shelved.map((rank) => forms[rank]!.bits),
      tokens: shelved.map((rank) => forms[rank]!.tokens),
    }),
  );
}

/** What may be heard for a word, as ranks among the common words. The likeliest is first, and of equals the most frequent. */
interface Substitutes {
  /** The word's own rank, if it has one. */
  said?: number;
  ranks: number[];
  weights: number[];
}

function admit({ ranks, weights }: Substitutes, rank: number, weight: number): void {
  let place = ranks.length;
  for (; place > 0; place--) {
    const ahead = weights[place - 1]!;
    if (ahead > weight || (ahead === weight && ranks[place - 1]! < rank)) break;
    if (place === NEAREST) continue;
    ranks[place] = ranks[place - 1]!;
    weights[place] = ahead;
  }
  if (place === NEAREST) return;
  ranks[place] = rank;
  weights[place] = weight;
}

const leastWeightOf = ({ weights }: Substitutes): number =>
  weights.length < NEAREST ? 0 : weights[NEAREST - 1]!;

/** Admits those of a shelf's words that are like enough to a form. `roots` has each rank's root frequency. */
function searchShelf(form: Form, shelf: Shelf, roots: Float64Array, found: Substitutes): void {
  const { ranks, bits, tokens } = shelf;
  const longer = form.tokens.length - shelf.length;
  const mostLikeness = likenessAt(Math.abs(longer));
  let least = leastWeightOf(found);
  for (let place = 0; place < ranks.length; place++) {
    const root = roots[ranks[place]!]!;
    if (root * mostLikeness < least) return;
    if (root * likenessAt(leastDistance(form.bits, bits[place]!, longer)) < least) continue;
    const weight = root * likenessAt(tokenDistance(form.tokens, tokens[place]!));
    if (weight < least || ranks[place] === found.said) continue;
    admit(found, ranks[place]!, weight);
    least = leastWeightOf(found);
  }
}

/** Returns what finds a word's substitutes among the `common` words. One that the dictionary lacks is compared by its spelling. */
function substituteFinder(common: [string, number][], dictionary: Pronunciations) {
  const numbers = new Map<string, number>();
  const formOfParts = (parts: string[]): Form => formOf(parts.map((part) => numberIn(numbers, part)));
  const lettersOf = (word: string): Form => formOfParts(Array.from(word));
  const soundsOf = (word: string): Form | undefined =>
    dictionary.has(word) ? formOfParts(dictionary.get(word)!) : undefined;
  const words = common.map(([word]) => word);
  const rankOf = new Map(words.map((word, rank) => [word, rank]));
  const roots = Float64Array.from(common, ([, count]) => Math.sqrt(count));
  const sounds = words.map(soundsOf);
  const letters = words.map(lettersOf);
  const bySound = shelvesOf(sounds);
  const bySpelling = shelvesOf(letters);
  const unpronounced = shelvesOf(letters.map((form, rank) => (sounds[rank] ? undefined : form)));

  return (word: string): Substitutes => {
    const found: Substitutes = { said: rankOf.get(word), ranks: [], weights: [] };
    function search(form: Form, shelves: Shelf[]): void {
      // Words of about the same length come first, as the likelier they are, the more of the rest they rule out.
      const gapOf = ({ length }: Shelf): number => Math.abs(length - form.tokens.length);
      for (const shelf of shelves.toSorted((a, b) => gapOf(a) - gapOf(b)))
        searchShelf(form, shelf, roots, found);
    }
    const spoken = soundsOf(word);
    if (spoken) search(spoken, bySound);
    search(lettersOf(word), spoken ? unpronounced : bySpelling);
    return found;
  };
}

/** A model whose substitutes sound alike. */
export function soundAlikeModel(corpus: Sentence[], dictionary: Pronunciations): ErrorModel {
  const counts = countWords(corpus.map(({ words }) => words));
  const everyWord = everyUse(counts);
  const common = [...counts].sort((a, b) => b[1] - a[1]).slice(0, VOCABULARY);
  const substitutesOf = substituteFinder(common, dictionary);
  const known = new Map<string, Substitutes>();
  return {
    insertions: INSERTIONS,
    inserted: (random) => random.pick(everyWord),
    risk: () => 1,
    mishear(word, random) {
      if (random.uniform() < DELETIONS / (1 - INSERTIONS)) return undefined;
      if (!known.has(word)) known.set(word, substitutesOf(word));
      const { ranks, weights } = known.get(word)!;
      return common[ranks[drawWeighted(weights, random)]!]?.[0];
    },
  };
}

export const soundAlikeEdits = (corpus: Sentence[], dictionary: Pronunciations): Editor =>
  recogniserEdits({ model: soundAlikeModel(corpus, dictionary) });
