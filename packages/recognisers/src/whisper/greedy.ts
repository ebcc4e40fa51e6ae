import type { Cue } from '../recogniser.ts';
import { POSITION_SECONDS, POSITIONS, type Tokens } from './settings.ts';

/** The makers' rule: the first segment starts within a second. */
const LATEST_START = 50;

/** Seconds. A segment that opens with more than this left of the window must be written. */
const SHORTEST_SEGMENT = 1;

/** The token with the highest score from `from` up to `to`. */
function likeliest(scores: Float32Array, from: number, to: number): number {
  let best = from;
  let highest = -Infinity;
  for (let token = from; token < to; token++) {
    if (scores[token]! > highest) {
      highest = scores[token]!;
      best = token;
    }
  }
  return best;
}

/** Whether the tokens from `from` up to `to` are together likelier than `rival`. */
function outweigh(scores: Float32Array, from: number, to: number, rival: number): boolean {
  let odds = 0;
  for (let token = from; token < to; token++) odds += Math.exp(scores[token]! - scores[rival]!);
  return odds > 1;
}

/** The next token of a window that lasts `seconds`. Each segment is a timestamp, text and a later timestamp. It changes `scores`. */
export function nextToken(scores: Float32Array, written: number[], tokens: Tokens, seconds: number): number {
  const { end, firstTime } = tokens;
  const isTime = (token: number): boolean => token >= firstTime;
  for (const token of tokens.suppressed) scores[token] = -Infinity;
  if (written.length === 0) return likeliest(scores, firstTime, firstTime + LATEST_START + 1);

  const time = written.findLast(isTime)!;
  const afterTime = isTime(written.at(-1)!);
  if (afterTime && isTime(written.at(-2) ?? firstTime)) {
    // By ending here Whisper asks to hear the rest in its next window, which ours would leave unheard.
    const mustGoOn = written.length > 1 && seconds - (time - firstTime) * POSITION_SECONDS > SHORTEST_SEGMENT;
    return likeliest(scores, 0, mustGoOn ? end : end + 1);
  }
  const rival = afterTime ? end : likeliest(scores, 0, end + 1);
  const from = afterTime ? time : time + 1;
  const to = firstTime + POSITIONS + 1;
  return outweigh(scores, from, to, rival) ? likeliest(scores, from, to) : rival;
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
