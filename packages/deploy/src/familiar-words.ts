import { groupBy } from '@noisegrid/corpus';
import type { Survey } from '@noisegrid/inputs';

/** The language of a corpus: the words that several of its groups use, and the share of a new group's words that they make. */
export interface FamiliarWords {
  common: string[];
  share: number;
}

const MOST_WORDS = 3000;

/** Text is foreign if its share of common words is under this much of the usual one. A recording's share varies less than an utterance's. */
const LEAST = { utterance: 0.5, recording: 0.7 };

/** A recording with fewer words is judged by its utterances alone. */
const ENOUGH_WORDS = 30;

export function familiarWordsOf({ corpus, words }: Survey): FamiliarWords {
  const uses = words.flatMap((sentence, row) =>
    sentence.map((word) => ({ word, group: corpus.utterances[row]!.group })),
  );
  const counted = Array.from(
    groupBy(uses, ({ word }) => word),
    ([word, own]) => ({
      word,
      count: own.length,
      groups: new Set(own.map(({ group }) => group)).size,
    }),
  );
  const common = counted
    .filter(({ groups }) => groups >= 2)
    .sort((a, b) => b.count - a.count)
    .slice(0, MOST_WORDS);
  // A word of just two groups would have been new to either of them.
  const usual = common.filter(({ groups }) => groups >= 3).reduce((sum, { count }) => sum + count, 0);
  return { common: common.map(({ word }) => word).sort(), share: usual / uses.length };
}

/** For each utterance, whether it or its recording has too few common words to be in the language that was tested. */
export function foreignRows({ common, share }: FamiliarWords, { corpus, words }: Survey): boolean[] {
  const known = new Set(common);
  const shareIn = (some: string[]): number => some.filter((word) => known.has(word)).length / some.length;
  const foreign = words.map((sentence) => shareIn(sentence) < LEAST.utterance * share);
  for (const rows of groupBy(words.keys(), (row) => corpus.utterances[row]!.recording).values()) {
    const all = rows.flatMap((row) => words[row]!);
    if (all.length >= ENOUGH_WORDS && shareIn(all) < LEAST.recording * share)
      for (const row of rows) foreign[row] = true;
  }
  return foreign;
}
