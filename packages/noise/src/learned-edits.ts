import { groupBy, InputError } from '@noisegrid/corpus';
import { recogniserEdits, type ErrorModel, type Mishearing } from './recogniser-edits.ts';
import { align, type AlignedPair } from './wer.ts';
import type { Editor } from './word-noise.ts';

/** A transcript and what a recogniser made of the same speech. */
export interface Recognition {
  said: string[];
  heard: string[];
}

/** A word's own record counts as much as the general one once it has been seen this often. */
const PRIOR = 5;

/** Utterances are compared with those of 1, 2, 3 to 4, 5 to 8 words and so on. */
const lengthClass = ({ length }: string[]): number => Math.min(5, Math.ceil(Math.log2(length)));

const isError = ({ said, heard }: AlignedPair): boolean => said !== heard;

/**
 * How a recogniser goes wrong: which words it gets wrong, what it hears in their place, what it inserts,
 * and how much more often it fails on utterances of each length. Undefined if it never got a word wrong.
 */
export function learnMishearing(examples: Recognition[]): Mishearing | undefined {
  const aligned = examples
    .filter(({ said }) => said.length > 0)
    .map(({ said, heard }) => ({ said, pairs: align(said, heard) }));
  const pairs = aligned.flatMap((utterance) => utterance.pairs);
  const insertions = pairs.filter(({ said }) => said === undefined);
  const spoken = pairs.filter(({ said }) => said !== undefined);
  const errors = spoken.filter(isError);
  if (errors.length === 0) return undefined;
  const seen = groupBy(spoken, ({ said }) => said!);
  const missed = groupBy(errors, ({ said }) => said!);
  const usual = errors.length / spoken.length;
  const risk = (word: string): number =>
    ((missed.get(word)?.length ?? 0) / usual + PRIOR) / ((seen.get(word)?.length ?? 0) + PRIOR);
  const riskOf = (words: string[]): number => words.reduce((sum, word) => sum + risk(word), 0);

  const editsPerWord = (errors.length + insertions.length) / spoken.length;
  const byLength = new Map<number, number>();
  for (const [length, utterances] of groupBy(aligned, ({ said }) => lengthClass(said))) {
    const edits = utterances.reduce((sum, utterance) => sum + utterance.pairs.filter(isError).length, 0);
    const expected = utterances.reduce((sum, { said }) => sum + riskOf(said), 0);
    byLength.set(length, (edits / editsPerWord + PRIOR) / (expected + PRIOR));
  }

  const anyHeard = insertions.length > 0 ? insertions : spoken.map(({ said }) => ({ heard: said }));
  const model: ErrorModel = {
    risk,
    insertions: insertions.length / (insertions.length + errors.length),
    inserted: (random) => random.pick(anyHeard).heard!,
    mishear(word, random) {
      const mistakes = missed.get(word) ?? [];
      const isUsual = random.uniform() * (mistakes.length + 1) < mistakes.length;
      return random.pick(isUsual ? mistakes : errors).heard;
    },
  };
  return { model, pace: (words) => riskOf(words) * (byLength.get(lengthClass(words)) ?? 1) };
}

/** Edits that copy a recogniser's. */
export function learnedEdits(examples: Recognition[]): Editor {
  const mishearing = learnMishearing(examples);
  if (mishearing) return recogniserEdits(mishearing);
  throw new InputError({
    cause: 'There are no recognition errors in the training groups to learn from.',
    fix: 'Give corpus.asr, or choose another noise.text.',
  });
}
