import { plainText } from './cue-text.ts';
import type { Caption } from './cues.ts';

/** The word being said, as Whisper and WhisperX mark it, and as stable-ts does. */
const HIGHLIGHT = /<u>|<font color="#00ff00">/;
const ENDS_IN_HIGHLIGHT = /<\/(?:u|font)>$/;

/** YouTube shows each finished line again for 10 ms, as it scrolls up. */
const SCROLL_SECONDS = 0.01;

/** Broadcast captions roll up in a window of at most four lines. */
const MOST_CARRIED_LINES = 3;

/** Fewer carried lines than this may be chance. */
const FEWEST_CARRIES = 3;

/** Captions that show a line once for each of its words, with that word marked, as one cue for each line. */
export function mergeHighlights(cues: Caption[]): Caption[] {
  const merged: Caption[] = [];
  let previous = { text: '', end: NaN, expectsWord: false };
  let lastHighlight = -1;
  for (const cue of cues) {
    const marked = cue.lines.join('\n');
    const text = plainText(marked);
    const highlight = marked.search(HIGHLIGHT);
    // In a pause between two words the line is shown unmarked. A line that is said again starts over.
    const advances = highlight < 0 ? previous.expectsWord : highlight > lastHighlight;
    if (advances && text === previous.text && cue.span.start === previous.end) {
      merged.at(-1)!.span.end = cue.span.end;
      lastHighlight = Math.max(lastHighlight, highlight);
    } else {
      merged.push({ ...cue, span: { ...cue.span } });
      lastHighlight = highlight;
    }
    previous = { text, end: cue.span.end, expectsWord: highlight >= 0 && !ENDS_IN_HIGHLIGHT.test(marked) };
  }
  return merged;
}

const isScroll = ({ span }: Caption): boolean => Math.abs(span.end - span.start - SCROLL_SECONDS) < 0.002;

/** How many of a cue's first lines were the last lines of the cue before. Only a scroll may add no line. */
function carriedLines(cue: Caption, previous?: Caption): number {
  const before = (previous?.lines ?? []).slice(-MOST_CARRIED_LINES).map(plainText);
  const most = Math.min(before.length, cue.lines.length - (isScroll(cue) ? 0 : 1));
  for (let count = most; count > 0; count--)
    if (before.slice(-count).every((line, place) => line === plainText(cue.lines[place]!))) return count;
  return 0;
}

/** Captions that keep old lines on the screen above the new one, with each line only where it first shows. */
export function unroll(cues: Caption[]): Caption[] {
  const carried = cues.map((cue, place) => carriedLines(cue, cues[place - 1]));
  const carrying = cues.filter((_, place) => carried[place]! > 0);
  const isRolling =
    carrying.length >= cues.length / 3 && (carrying.length >= FEWEST_CARRIES || carrying.some(isScroll));
  return isRolling ? cues.map((cue, place) => ({ ...cue, lines: cue.lines.slice(carried[place]) })) : cues;
}
