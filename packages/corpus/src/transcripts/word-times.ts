import type { Span } from '../corpus.ts';
import { cutUnspaced } from '../words/scripts.ts';
import type { Annotation } from './tier.ts';

/** A word, or part of one, from a recogniser's list. WhisperX gives numerals no times. */
export interface ListedWord {
  text: string;
  start?: number | null;
  end?: number | null;
}

/** Seconds without a word that end an utterance, where a file has no segments. */
const PAUSE = 0.5;

const lettersOf = (text: string): string =>
  text
    .normalize('NFD')
    .replaceAll(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase();

/** A word that lacks times lies between its neighbours that have them, or the edges of `span`. */
export function fillTimes(words: ListedWord[], span: Span): Annotation[] {
  const nextStarts: number[] = [];
  for (let place = words.length - 1; place >= 0; place--)
    nextStarts.push(words[place]!.start ?? nextStarts.at(-1) ?? span.end);
  let previousEnd = span.start;
  return words.map((word) => {
    const nextStart = nextStarts.pop()!;
    const start = word.start ?? Math.min(previousEnd, nextStart);
    const end = word.end ?? Math.max(start, nextStarts.at(-1) ?? span.end);
    previousEnd = word.end ?? start;
    return { text: word.text, span: { start, end } };
  });
}

/**
 * The words of `text`, with the times of the listed words that spell it; undefined if they spell something else.
 * The text decides what a word is, since the lists cut "3.5" and "well-known" in two, and some drop punctuation.
 */
export function timeWords(text: string, listed: Annotation[]): Annotation[] | undefined {
  const spellings = listed.map((word) => lettersOf(word.text));
  const spans = listed.flatMap(({ span }, place) => Array<Span>(spellings[place]!.length).fill(span));
  const words = text.trim().split(/\s+/).flatMap(cutUnspaced);
  if (spans.length === 0 || words.map(lettersOf).join('') !== spellings.join('')) return undefined;
  let letter = 0;
  return words.map((word) => {
    const { length } = lettersOf(word);
    // Punctuation that stands alone goes with the word before it.
    const first = spans[length > 0 ? letter : Math.max(0, letter - 1)]!;
    letter += length;
    const last = spans[Math.max(0, letter - 1)]!;
    return { text: word, span: { start: first.start, end: last.end } };
  });
}

/** Utterances from words alone, cut at pauses and at the ends of sentences. */
export function joinWords(words: Annotation[]): Annotation[] {
  // Where words bring their own spaces, one that has none goes on from the last.
  const separator = words.some(({ text }) => text.startsWith(' ')) ? '' : ' ';
  const runs: Annotation[][] = [];
  for (const [place, word] of words.entries()) {
    const previous = words[place - 1];
    const mayCut = separator === ' ' || word.text.startsWith(' ');
    const isNew =
      !previous ||
      (mayCut && (word.span.start - previous.span.end >= PAUSE || /[.?!。？！]$/.test(previous.text)));
    if (isNew) runs.push([word]);
    else runs.at(-1)!.push(word);
  }
  return runs.map((run) => {
    const text = run.map((word) => word.text).join(separator);
    const span = { start: run[0]!.span.start, end: run.at(-1)!.span.end };
    return { text, span, words: timeWords(text, run) };
  });
}
