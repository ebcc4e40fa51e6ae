import { canonical } from '../cells.ts';
import type { Span } from '../corpus.ts';
import type { Annotation } from '../transcripts/tier.ts';
import { cutUnspaced } from '../words/scripts.ts';

/** Seconds by which a recogniser's segment may miss an utterance and still hold its words. */
export const REACH = 1;

/** The most pieces in a tag, or in a phrase such as "one thousand nine hundred and ninety eight". */
export const LONGEST_PHRASE = 8;

/** A stretch of a recogniser's output with times of its own: a segment, a caption or one word. */
export interface Cue extends Annotation {
  speaker?: string;
}

/** The least text that can be given to an utterance: a word as the recogniser wrote it, or a whole tag. */
export interface Piece {
  /** With the space that follows it, if any. */
  text: string;
  cue: Cue;
  /** When it was said, if the pace of its cue was even. */
  time: number;
  /** The start of the next cue. */
  nextCue: number;
}

export const widen = ({ start, end }: Span, seconds: number): Span => ({
  start: start - seconds,
  end: end + seconds,
});

/** The span of one of `count` equal parts. */
export function partOf({ start, end }: Span, part: number, count: number): Span {
  const length = (end - start) / count;
  return { start: start + part * length, end: start + (part + 1) * length };
}

export const middleOf = ({ start, end }: Span): number => (start + end) / 2;

function cutCue(cue: Cue, nextCue: number): Piece[] {
  const texts = `${cue.text.trim().replaceAll(/\s+/g, ' ')} `
    .split(/(?<=[ —…]|\.\.\.)(?=\S)/)
    .flatMap(cutUnspaced);
  return texts.map((text, place) => ({
    text,
    cue,
    time: middleOf(partOf(cue.span, place, texts.length)),
    nextCue,
  }));
}

export const textOf = (pieces: Piece[]): string => pieces.map(({ text }) => text).join('');

/** Half of "(upbeat music)" would count as a word. */
function joinTags(pieces: Piece[]): Piece[] {
  const joined: Piece[] = [];
  for (let first = 0; first < pieces.length;) {
    const piece = pieces[first]!;
    const rest = /[[({（][^[({（\])}）]*$/.test(piece.text)
      ? pieces.slice(first + 1, first + LONGEST_PHRASE)
      : [];
    const count = 2 + rest.findIndex(({ text }) => /[\])}）]/.test(text));
    joined.push({ ...piece, text: textOf(pieces.slice(first, first + count)) });
    first += count;
  }
  return joined;
}

/** A recogniser's output for one recording, in order. */
export function piecesOf(cues: Cue[]): Piece[] {
  const sorted = cues
    .map((cue) => ({ ...cue, speaker: cue.speaker && canonical(cue.speaker) }))
    .sort((a, b) => a.span.start - b.span.start);
  return joinTags(sorted.flatMap((cue, place) => cutCue(cue, sorted[place + 1]?.span.start ?? Infinity)));
}
