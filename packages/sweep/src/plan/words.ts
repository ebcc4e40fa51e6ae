import type { Corpus } from '@noisegrid/corpus';
import { countWordErrors, normaliseWords, splitWords, type WordErrors } from '@noisegrid/noise';
import type { Study } from '../study/load.ts';

const MAX_WORDS = 2000;

/** A corpus's text as words. Lists follow `corpus.utterances`. */
export interface CorpusWords {
  words: string[][];
  /** For each recogniser, its words for each utterance; undefined where it gave no output. */
  heard: (string[] | undefined)[][];
}

/** Splits the transcripts and every recogniser's output into words, adding what is wrong to the corpus's log. */
export function wordsOfCorpus({ utterances, recognisers, log }: Corpus, study: Study): CorpusWords {
  const wordsOf = study.noise.normalise ? normaliseWords : splitWords;
  const words = utterances.map(({ text = '', file, row }) => {
    const own = wordsOf(text);
    if (own.length > MAX_WORDS)
      log.problems.push({
        file,
        row,
        cause: `it has ${own.length} words; the limit is ${MAX_WORDS}.`,
        fix: 'Give each utterance a row of its own.',
      });
    return own;
  });
  const heard = recognisers.map((_, recogniser) =>
    utterances.map((utterance) => {
      const text = utterance.heard[recogniser];
      return text === undefined ? undefined : wordsOf(text);
    }),
  );
  return { words, heard };
}

/** A recogniser's errors on one utterance. Undefined without both a transcript and its output. */
export function recogniserErrors(
  { corpus, words, heard }: CorpusWords & { corpus: Corpus },
  recogniser: number,
  utterance: number,
): WordErrors | undefined {
  const hypothesis = heard[recogniser]![utterance];
  if (!hypothesis || corpus.utterances[utterance]!.text === undefined) return undefined;
  return countWordErrors(words[utterance]!, hypothesis);
}
