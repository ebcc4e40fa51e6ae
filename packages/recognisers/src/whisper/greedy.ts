import { argmax } from '@noisegrid/metrics';
import type { Cue } from '../recogniser.ts';
import type { Scores } from './scores.ts';
import { POSITION_SECONDS, POSITIONS, type Tokens } from './settings.ts';

/** The makers' rule: the first segment starts within a second. */
const LATEST_START = 50;

/** Seconds. A segment that opens with more than this left of the window must be written. */
const SHORTEST_SEGMENT = 1;

/** Whether some tokens are together likelier than one with the score `rival`. */
function outweigh(scores: Float32Array, rival: number): boolean {
  let odds = 0;
  for (let place = 0; place < scores.length; place++) odds += Math.exp(scores[place]! - rival);
  return odds > 1;
}

/** The next token of a window that lasts `seconds`. Each segment is a timestamp, text and a later timestamp. */
export function nextToken(
  { word, wordScore, marks }: Scores,
  written: number[],
  { end, firstTime }: Tokens,
  seconds: number,
): number {
  const isTime = (token: number): boolean => token >= firstTime;
  const times = marks.subarray(firstTime - end, firstTime - end + POSITIONS + 1);
  if (written.length === 0) return firstTime + argmax(times.subarray(0, LATEST_START + 1));

  const endScore = marks[0]!;
  const wordOrEnd = endScore > wordScore ? end : word;
  const time = written.findLast(isTime)!;
  const afterTime = isTime(written.at(-1)!);
  if (afterTime && isTime(written.at(-2) ?? firstTime)) {
    // By ending here Whisper asks to hear the rest in its next window, which ours would leave unheard.
    const mustGoOn = written.length > 1 && seconds - (time - firstTime) * POSITION_SECONDS > SHORTEST_SEGMENT;
    return mustGoOn ? word : wordOrEnd;
  }
  const rival = afterTime ? end : wordOrEnd;
  const from = afterTime ? time : time + 1;
  const later = times.subarray(from - firstTime);
  return outweigh(later, rival === end ? endScore : wordScore) ? from + argmax(later) : rival;
}

/** The segments among a window's tokens, kept inside its `seconds`. One that was never closed lasts to the end. */
export function segmentsOf(
  written: number[],
  { firstTime }: Tokens,
  seconds: number,
  textOf: (tokens: number[]) => string,
): Cue[] {
  const segments: Cue[] = [];
  let start = 0;
  let pending: number[] = [];
  function close(end: number): void {
    const text = pending.length > 0 ? textOf(pending).trim() : '';
    if (text) segments.push({ text, span: { start, end } });
    pending = [];
    start = end;
  }
  for (const token of written) {
    if (token < firstTime) pending.push(token);
    else close(Math.min(seconds, (token - firstTime) * POSITION_SECONDS));
  }
  close(seconds);
  return segments;
}
