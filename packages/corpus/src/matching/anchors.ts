import { overlapOf, type Span } from '../corpus.ts';
import { middleOf, partOf, REACH, type Piece } from './pieces.ts';
import { pieceReader, type Reading } from './readings.ts';

/** An utterance as the transcript has it. */
export interface Line {
  span: Span;
  speaker?: string;
  words: string[];
}

/** A reading that agrees with a line, from the word at `position` on. */
export interface Anchor extends Reading {
  line: Line;
  position: number;
  previous?: Anchor;
}

/** One way to match the pieces so far. */
interface Path {
  /** The first line that it has not reached. */
  next: number;
  /** The lines that it has reached and that may still get words: several, where people talk at once. */
  open: { index: number; position: number }[];
  score: number;
  last?: Anchor;
}

/** A matched word gains 1. These are the costs, of a word passed over and of a match that fits less well. */
const COST = { skippedWord: 0.1, otherSpeaker: 0.3, secondOutsideCue: 0.3, secondFromEstimate: 0.001 };

/** Bounds on the search, which keep its time in proportion to the recording's length. */
const BEAM = { paths: 32, margin: 10, linesAhead: 50 };

function findPhrase(words: string[], phrase: string[], from: number): number {
  for (let place = words.indexOf(phrase[0]!, from); place >= 0; place = words.indexOf(phrase[0]!, place + 1))
    if (phrase.every((word, offset) => words[place + offset] === word)) return place;
  return -1;
}

/** Reaches the lines that start before `time`, and gives up on those that are over by then. */
function moveTo(path: Path, time: number, lines: Line[]): Path {
  const reached = [...path.open];
  let { next, score } = path;
  while (next < lines.length && lines[next]!.span.start < time) reached.push({ index: next++, position: 0 });
  const open = reached.filter(({ index, position }) => {
    const { span, words } = lines[index]!;
    if (span.end > time || span.start >= time) return position < words.length;
    score -= COST.skippedWord * (words.length - position);
    return false;
  });
  return { next, open, score, last: path.last };
}

function gainOf({ line, position, words, count }: Anchor, { cue, time }: Piece): number {
  const estimate = middleOf(partOf(line.span, position, line.words.length));
  const otherSpeaker = Boolean(cue.speaker) && cue.speaker !== line.speaker;
  return (
    (words.length + count) / 2 -
    COST.otherSpeaker * Number(otherSpeaker) -
    COST.secondOutsideCue * Math.max(0, -overlapOf(line.span, cue.span)) -
    COST.secondFromEstimate * Math.min(30, Math.abs(time - estimate))
  );
}

/** The paths that go on from one by matching a reading. */
function extend(path: Path, reading: Reading, pieces: Piece[], lines: Line[]): Path[] {
  const piece = pieces[reading.first]!;
  const lastPiece = pieces[reading.first + reading.count - 1]!;
  const candidates = [...path.open];
  const limit = Math.min(lines.length, path.next + BEAM.linesAhead);
  for (
    let index = path.next;
    index < limit && lines[index]!.span.start <= piece.cue.span.end + REACH;
    index++
  )
    candidates.push({ index, position: 0 });

  return candidates.flatMap(({ index, position: from }) => {
    const line = lines[index]!;
    const position = findPhrase(line.words, reading.words, from);
    if (position < 0 || [piece, lastPiece].some(({ cue }) => overlapOf(line.span, cue.span) < -REACH))
      return [];
    const last = { ...reading, line, position, previous: path.last };
    const next = Math.max(path.next, index + 1);
    const open = candidates
      .filter((cursor) => cursor.index < next)
      .map((cursor) =>
        cursor.index === index ? { index, position: position + reading.words.length } : cursor,
      );
    const score = path.score + gainOf(last, piece) - COST.skippedWord * (position - from);
    // Lines that ended before this one began are over, unless a cue that overlaps this one may hold them.
    return moveTo({ next, open, score, last }, Math.min(line.span.start, lastPiece.nextCue), lines);
  });
}

/** The best paths, best first, of which no two have got equally far. */
function prune(paths: Path[]): Path[] {
  paths.sort((a, b) => b.score - a.score);
  const kept = new Map<string, Path>();
  for (const path of paths) {
    if (kept.size === BEAM.paths || path.score < paths[0]!.score - BEAM.margin) break;
    const progress = `${path.next} ${path.open.map(({ index, position }) => `${index}:${position}`).join()}`;
    if (!kept.has(progress)) kept.set(progress, path);
  }
  return [...kept.values()];
}

/**
 * The recogniser's words that agree with the transcript, by a beam search. Each lies in a line that its cue
 * reaches, and they keep their order, within a line and between lines that do not overlap.
 */
export function findAnchors(
  pieces: Piece[],
  transcript: Line[],
  wordsOf: (text: string) => string[],
): Anchor[] {
  const lines = transcript
    .filter(({ words }) => words.length > 0)
    .sort((a, b) => a.span.start - b.span.start);
  const readingsFrom = pieceReader(pieces, wordsOf);
  const waiting: Path[][] = Array.from({ length: pieces.length + 1 }, () => []);
  waiting[0]!.push({ next: 0, open: [], score: 0 });
  for (const [first, { cue }] of pieces.entries()) {
    const arrived = waiting[first]!.splice(0);
    const paths = prune(arrived.map((path) => moveTo(path, cue.span.start - REACH, lines)));
    waiting[first + 1]!.push(...paths);
    for (const reading of readingsFrom(first))
      for (const path of paths) waiting[first + reading.count]!.push(...extend(path, reading, pieces, lines));
  }
  const [best] = prune(waiting.at(-1)!.map((path) => moveTo(path, Infinity, lines)));
  const anchors: Anchor[] = [];
  for (let anchor = best!.last; anchor; anchor = anchor.previous) anchors.push(anchor);
  return anchors.reverse();
}
