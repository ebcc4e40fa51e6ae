import {
  compareText,
  findUnknownMark,
  findUnknownTag,
  normaliser,
  quoteSome,
  splitAlike,
  splitWords,
  withoutFillers,
  wordsAsWritten,
  type Corpus,
  type Normaliser,
  type Utterance,
} from '@noisegrid/corpus';
import { align, countWordErrors, poolWordErrors, wordErrorRate, type WordErrors } from '@noisegrid/noise';
import type { Study } from '@noisegrid/study';

const MAX_WORDS = 2000;

/** A recogniser may repeat itself for a while. */
const MAX_HEARD = 10_000;

/** A corpus's text as words. Lists follow `corpus.utterances`. */
export interface CorpusWords {
  words: string[][];
  /** For each recogniser, its words for each utterance; undefined where it gave no output. */
  heard: (string[] | undefined)[][];
}

type Surveyed = CorpusWords & { corpus: Corpus };

/** A word of the transcript, what a recogniser put in its place, and how often. */
export interface Substitution {
  said: string;
  heard: string;
  count: number;
}

function checkMarks({ utterances, log }: Corpus): void {
  const marked = utterances.filter(({ text = '' }) => findUnknownMark(text));
  if (!marked[0]) return;
  const { file, row, text = '' } = marked[0];
  const count = marked.length === 1 ? '1 row has' : `${marked.length} rows have`;
  log.problems.push({
    file,
    row,
    cause: `${quoteSome([findUnknownMark(text)!])} may hold speech (${count} such brackets or codes).`,
    fix: 'Set corpus.marks in a study file: jefferson or chat to read them by that convention, or remove to drop all that is in brackets.',
  });
}

function noteUnknownTags({ utterances, recognisers, log }: Corpus): void {
  for (const [recogniser, { name }] of recognisers.entries()) {
    const count = utterances.filter(({ heard }) => findUnknownTag(heard[recogniser] ?? '')).length;
    if (count > 0)
      log.notices.push(
        `In ${count} of the utterances, the recogniser "${name}" wrote words in brackets. They are taken for names of sounds, and are not counted.`,
      );
  }
}

/** How the study splits text into words. What that cannot read is added to the corpus's log. */
function chooseNormaliser(corpus: Corpus, study: Study): Normaliser {
  if (!study.noise.normalise) return { said: splitWords, heard: splitWords };
  if (study.asWritten) return { said: wordsAsWritten, heard: wordsAsWritten };
  if (!study.corpus.marks) checkMarks(corpus);
  noteUnknownTags(corpus);
  return normaliser(study.corpus);
}

/** Splits the transcripts and every recogniser's output into words, adding what is wrong to the corpus's log. */
export function wordsOfCorpus(corpus: Corpus, study: Study): CorpusWords {
  const { utterances, recognisers, log } = corpus;
  const normalise = chooseNormaliser(corpus, study);
  const limited = (words: string[], limit: number, what: string, { file, row }: Utterance): string[] => {
    if (words.length <= limit) return words;
    const cause = `${what} has ${words.length} words; the limit is ${limit}.`;
    log.problems.push({ file, row, cause, fix: 'Give each utterance a row of its own.' });
    return [];
  };
  const words = utterances.map((utterance) =>
    limited(normalise.said(utterance.text ?? ''), MAX_WORDS, 'it', utterance),
  );
  const heard = recognisers.map(({ name }, recogniser) =>
    utterances.map((utterance) => {
      const text = utterance.heard[recogniser];
      if (text === undefined) return undefined;
      return limited(normalise.heard(text), MAX_HEARD, `what "${name}" heard in it`, utterance);
    }),
  );
  return { words, heard };
}

/** A built-in recogniser's texts as words, split as those of the corpus's own recognisers are. */
export function heardWords({ study }: { study: Study }, texts: string[]): string[][] {
  const split = study.noise.normalise ? normaliser(study.corpus).heard : splitWords;
  return texts.map((text) => split(text).slice(0, MAX_HEARD));
}

function wordsToCompare(
  survey: Surveyed,
  recogniser: number,
  utterance: number,
): { said: string[]; heard: string[] } | undefined {
  const heard = survey.heard[recogniser]![utterance];
  if (!heard || survey.corpus.utterances[utterance]!.text === undefined) return undefined;
  return splitAlike(survey.words[utterance]!, heard);
}

/** A recogniser's errors on one utterance. Undefined without both a transcript and its output. */
export function recogniserErrors(
  survey: Surveyed,
  recogniser: number,
  utterance: number,
): WordErrors | undefined {
  const words = wordsToCompare(survey, recogniser, utterance);
  return words && countWordErrors(words.said, words.heard);
}

/** The WER of any output on some utterances. NaN if they have no transcripts. */
export function werOf(survey: Surveyed, heard: (string[] | undefined)[], utterances: number[]): number {
  const compared = { ...survey, heard: [heard] };
  const errors = poolWordErrors(
    utterances.flatMap((utterance) => recogniserErrors(compared, 0, utterance) ?? []),
  );
  return errors.words > 0 ? wordErrorRate(errors) : NaN;
}

/** As `recogniserErrors`, with um, uh and the like taken out of both sides. */
export function errorsWithoutFillers(
  survey: Surveyed,
  recogniser: number,
  utterance: number,
): WordErrors | undefined {
  const words = wordsToCompare(survey, recogniser, utterance);
  return words && countWordErrors(withoutFillers(words.said), withoutFillers(words.heard));
}

/** A recogniser's `count` commonest substitutions. They are transcript text, so no report may hold them. */
export function commonSubstitutions(survey: Surveyed, recogniser: number, count: number): Substitution[] {
  const substitutions = new Map<string, Substitution>();
  for (const utterance of survey.words.keys()) {
    const words = wordsToCompare(survey, recogniser, utterance);
    if (!words) continue;
    for (const { said, heard } of align(words.said, words.heard)) {
      if (said === undefined || heard === undefined || said === heard) continue;
      const key = `${said} ${heard}`;
      substitutions.set(key, { said, heard, count: 1 + (substitutions.get(key)?.count ?? 0) });
    }
  }
  return [...substitutions.values()]
    .sort((a, b) => b.count - a.count || compareText(a.said, b.said) || compareText(a.heard, b.heard))
    .slice(0, count);
}
