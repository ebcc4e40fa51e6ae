import { groupBy, InputError } from '@noisegrid/corpus';
import { recogniserEdits } from './recogniser-edits.ts';
import { align } from './wer.ts';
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

/**
 * Edits that copy a recogniser's: which words it gets wrong, what it hears in their place, what it inserts,
 * and how much more often it fails on utterances of each length.
 */
export function learnedEdits(examples: Recognition[]): Editor {
  const aligned = examples
    .filter(({ said }) => said.length > 0)
    .map(({ said, heard }) => ({ said, pairs: align(said, heard) }));
  const pairs = aligned.flatMap((each) => each.pairs);
  const [insertions, spoken] = [
    pairs.filter(({ said }) => said === undefined),
    pairs.filter(({ said }) => said !== undefined),
  ];
  const errors = spoken.filter(({ said, heard }) => said !== heard);
  if (errors.length === 0) {
    throw new InputError({
      cause: 'There are no recognition errors in the training groups to learn from.',
      fix: 'Give corpus.asr, or choose another noise.text.',
    });
  }
  const [seen, missed] = [spoken, errors].map((own) => groupBy(own, ({ said }) => said!));
  const usual = errors.length / spoken.length;
  const risk = (word: string): number =>
    ((missed!.get(word)?.length ?? 0) / usual + PRIOR) / ((seen!.get(word)?.length ?? 0) + PRIOR);
  const riskOf = (words: string[]): number => words.reduce((sum, word) => sum + risk(word), 0);

  const editsPerWord = (errors.length + insertions.length) / spoken.length;
  const byLength = new Map(
    Array.from(
      groupBy(aligned, ({ said }) => lengthClass(said)),
      ([length, own]) => {
        const edits = own.reduce(
          (sum, each) => sum + each.pairs.filter(({ said, heard }) => said !== heard).length,
          0,
        );
        return [
          length,
          (edits / editsPerWord + PRIOR) / (own.reduce((sum, { said }) => sum + riskOf(said), 0) + PRIOR),
        ];
      },
    ),
  );

  const anyHeard = insertions.length > 0 ? insertions : spoken.map(({ said }) => ({ heard: said }));
  const start = recogniserEdits({
    risk,
    insertions: insertions.length / (insertions.length + errors.length),
    inserted: (random) => random.pick(anyHeard).heard!,
    mishear(word, random) {
      const own = missed!.get(word) ?? [];
      return random.pick(random.uniform() * (own.length + 1) < own.length ? own : errors).heard;
    },
  });
  return { start, pace: (words) => riskOf(words) * (byLength.get(lengthClass(words)) ?? 1) };
}
