import { InputError } from '../problems.ts';
import type { CorpusSettings } from '../settings.ts';
import { recognisedText, spokenText } from './marks.ts';
import { settleNumberPhrases } from './number-phrases.ts';
import { spellNumberSigns, spellNumerals } from './numerals.ts';
import { respeller } from './respell.ts';
import { removeOptionalMarks, spaceWords } from './scripts.ts';
import { findWords, foldText, splitWords } from './split.ts';
import { joinContractions, shortenSounds, VARIANTS } from './variants.ts';

/** Turns text into the words that WER counts and models read. */
export interface Normaliser {
  /** For a transcript. */
  said: (text: string) => string[];
  /** For a recogniser's output. */
  heard: (text: string) => string[];
}

type Respell = (words: string[]) => string[];

/** Respelling can bring a new phrase together, so it is repeated until nothing changes, at most this often. */
const MOST_PASSES = 10;

const respellVariants = respeller(VARIANTS);

function respellCommon(words: string[]): string[] {
  const spelled = spellNumerals(findWords(spaceWords(words.join(' '))).join(' '));
  return respellVariants(splitWords(settleNumberPhrases(shortenSounds(joinContractions(spelled)))));
}

function wordsOf(spoken: string, respell: Respell): string[] {
  // Folded again, since letters and accents that a mark kept apart may now combine.
  const text = foldText(removeOptionalMarks(spoken));
  let words = findWords(spellNumberSigns(joinContractions(text)));
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const respelled = respell(words);
    if (respelled.join(' ') === words.join(' ')) break;
    words = respelled;
  }
  return words;
}

const spellingError = (cause: string, fix: string): InputError =>
  new InputError({ cause: `corpus.spellings ${cause}`, fix });

function readSpellings(spellings: CorpusSettings['spellings'] = {}): Map<string, string> {
  const phraseOf = (text: string): string => wordsOf(foldText(text), respellCommon).join(' ');
  const phrases = new Map<string, string>();
  for (const [key, value] of Object.entries(spellings)) {
    const from = phraseOf(key);
    const to = phraseOf(String(value));
    if (!from || !to)
      throw spellingError(
        `has no word on one side of "${key}: ${value}".`,
        'Give a word or a phrase on each.',
      );
    if (from === to) continue;
    if ((phrases.get(from) ?? to) !== to)
      throw spellingError(
        `turns "${from}" into both "${phrases.get(from)}" and "${to}".`,
        'Keep one of them.',
      );
    phrases.set(from, to);
    // With { york: new york }, "new york" is right already.
    if (` ${to} `.includes(` ${from} `) && !phrases.has(to)) phrases.set(to, to);
  }
  return phrases;
}

function studyRespeller(spellings: CorpusSettings['spellings']): Respell {
  const phrases = readSpellings(spellings);
  if (phrases.size === 0) return respellCommon;
  const respellOwn = respeller(phrases);
  const respell: Respell = (words) => respellOwn(respellCommon(words));
  for (const from of phrases.keys()) {
    const words = wordsOf(from, respell);
    if (respell(words).join(' ') !== words.join(' '))
      throw spellingError(
        `leads from "${from}" round in a circle.`,
        'Map each variant to the spelling to keep.',
      );
  }
  return respell;
}

/** The normalisation of a study. Words that it has given, joined by spaces, come back the same. */
export function normaliser({ marks, spellings }: Pick<CorpusSettings, 'marks' | 'spellings'>): Normaliser {
  const respell = studyRespeller(spellings);
  return {
    said: (text) => wordsOf(spokenText(text, marks), respell),
    heard: (text) => wordsOf(recognisedText(text), respell),
  };
}

/**
 * The words of a transcript: in lower case, without punctuation or tags such as [laughs], and with one spelling
 * of numbers and common variants. Words in other brackets stay. Each Chinese or Japanese character is a word.
 */
export const normaliseWords: (text: string) => string[] = normaliser({}).said;
