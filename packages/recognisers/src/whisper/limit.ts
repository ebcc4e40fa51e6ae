/** Tokens in a second of English, timestamps included. Other languages are allowed twice as many. */
const ORDINARY_RATE = 4.5;
const HIGHEST_RATE = 8;

/** Tokens that even the shortest window may have. */
const ALLOWANCE = 12;

/** A loop is one phrase at least three times over, and at least this many tokens in all. */
const SHORTEST_LOOP = 16;

function endsInLoop(text: number[]): boolean {
  for (let period = 1; 3 * period <= text.length; period++) {
    const length = Math.max(3 * period, SHORTEST_LOOP);
    const tail = text.slice(-length);
    if (tail.length === length && tail.slice(period).every((token, index) => token === tail[index]))
      return true;
  }
  return false;
}

/**
 * Whether to stop a window that Whisper has not ended. Text that repeats itself stops at the length of ordinary
 * speech, and any other at a length that fast speech does not reach.
 */
export function isTooLong(
  written: number[],
  { seconds, language, firstTime }: { seconds: number; language: string; firstTime: number },
): boolean {
  const fills = (rate: number): boolean =>
    written.length >= (language === 'en' ? 1 : 2) * (ALLOWANCE + rate * seconds);
  if (!fills(ORDINARY_RATE)) return false;
  return fills(HIGHEST_RATE) || endsInLoop(written.filter((token) => token < firstTime));
}
