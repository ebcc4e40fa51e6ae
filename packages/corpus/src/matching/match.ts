import { groupBy, overlapOf, type Span, type Utterance } from '../corpus.ts';
import { bestOf, timeline } from '../timeline.ts';
import type { Normaliser } from '../words/normalise.ts';
import { findAnchors, type Anchor, type Line } from './anchors.ts';
import { middleOf, partOf, piecesOf, REACH, textOf, widen, type Cue, type Piece } from './pieces.ts';

/** Pieces of one cue that agree with nothing in the transcript, and the time between the anchors around them. */
interface Gap {
  cue: Cue;
  places: number[];
  span: Span;
}

/** A word of the transcript that no piece agrees with. Its span is one moment. */
interface MissedWord {
  line: Line;
  speaker?: string;
  span: Span;
}

const spanOfWord = (line: Line, position: number): Span => partOf(line.span, position, line.words.length);

function findGaps(pieces: Piece[], anchorAt: (Anchor | undefined)[]): Gap[] {
  const gaps: Gap[] = [];
  for (let first = 0; first < pieces.length; first++) {
    if (anchorAt[first]) continue;
    const { cue } = pieces[first]!;
    const anchorInCue = (place: number) => (pieces[place]?.cue === cue ? anchorAt[place] : undefined);
    const before = anchorInCue(first - 1);
    const places = [first];
    while (pieces[first + 1]?.cue === cue && !anchorAt[first + 1]) places.push(++first);
    const after = anchorInCue(first + 1);
    const start = before
      ? spanOfWord(before.line, before.position + before.words.length - 1).end
      : cue.span.start;
    const end = after ? spanOfWord(after.line, after.position).start : cue.span.end;
    gaps.push({ cue, places, span: { start: Math.min(start, end), end: Math.max(start, end) } });
  }
  return gaps;
}

function findMissedWords(lines: Line[], anchors: Anchor[]): MissedWord[] {
  const anchorsOf = groupBy(anchors, ({ line }) => line);
  return lines.flatMap((line) => {
    const matched = new Set(
      anchorsOf.get(line)?.flatMap(({ position, words }) => words.map((_, offset) => position + offset)),
    );
    return [...line.words.keys()]
      .filter((position) => !matched.has(position))
      .map((position) => middleOf(spanOfWord(line, position)))
      .map((time) => ({ line, speaker: line.speaker, span: { start: time, end: time } }));
  });
}

/** Those of the cue's speaker, if there are any. */
function preferSpeaker<T extends { speaker?: string }>(items: T[], cue: Cue): T[] {
  const spoken = items.filter(({ speaker }) => speaker && speaker === cue.speaker);
  return spoken.length > 0 ? spoken : items;
}

/** Returns the line of each piece of a gap: that of a word missed there, else the nearest that the cue reaches. */
function gapFiller(lines: Line[], anchors: Anchor[]): (gap: Gap) => (Line | undefined)[] {
  const missedDuring = timeline(findMissedWords(lines, anchors));
  const linesDuring = timeline(lines);
  const reaches = (cue: Cue, line: Line): boolean => overlapOf(line.span, cue.span) >= -REACH;

  function nearest(span: Span, cue: Cue): Line | undefined {
    for (let seconds = REACH; ; seconds *= 2) {
      const searched = widen(span, seconds);
      const near = linesDuring(searched).filter((line) => reaches(cue, line));
      const exhausted = searched.start <= cue.span.start - REACH && searched.end >= cue.span.end + REACH;
      if (near.length > 0 || exhausted)
        return bestOf(preferSpeaker(near, cue), (line) => overlapOf(line.span, span));
    }
  }

  return ({ cue, places, span }) => {
    const missed = preferSpeaker(
      missedDuring(span).filter(({ line }) => reaches(cue, line)),
      cue,
    );
    return places.map((_, part) => {
      const word = missed[Math.floor(((part + 0.5) * missed.length) / places.length)];
      return word?.line ?? nearest(partOf(span, part, places.length), cue);
    });
  };
}

/**
 * Shares a recogniser's output among the timed utterances of its recording: words that agree with the transcript
 * by their text, and the rest by their time between those. A stray is a word whose cue reaches no utterance.
 */
export function matchWords(
  cues: Cue[],
  utterances: Utterance[],
  { said, heard }: Normaliser,
): { texts: Map<Utterance, string>; strays: number } {
  const lines = utterances.flatMap((utterance) => {
    const { span, speaker, text = '' } = utterance;
    return span ? [{ utterance, span, speaker, words: said(text) }] : [];
  });
  const pieces = piecesOf(cues);
  const anchors = findAnchors(pieces, lines, heard);
  const anchorAt = Array.from<Anchor | undefined>({ length: pieces.length });
  for (const anchor of anchors) anchorAt.fill(anchor, anchor.first, anchor.first + anchor.count);

  const owners = anchorAt.map((anchor) => anchor?.line);
  const fill = gapFiller(lines, anchors);
  for (const gap of findGaps(pieces, anchorAt))
    for (const [part, line] of fill(gap).entries()) owners[gap.places[part]!] = line;

  const placesOf = groupBy(pieces.keys(), (place) => owners[place]);
  const textFor = (line?: Line): string =>
    textOf((placesOf.get(line) ?? []).map((place) => pieces[place]!)).trim();
  return {
    texts: new Map(lines.map((line) => [line.utterance, textFor(line)])),
    strays: heard(textFor(undefined)).length,
  };
}
