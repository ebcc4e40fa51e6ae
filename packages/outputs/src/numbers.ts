/** Six decimals, with no trailing zeros and no exponent. */
export const decimal = (value: number | null): string =>
  value === null ? '' : String(Math.round(value * 1e6) / 1e6);

/** The lines of many items, joined into pieces that are short enough to die young. */
export function* inPieces<T>(items: Iterable<T>, lineOf: (item: T) => string): Generator<string> {
  let text = '';
  for (const item of items) {
    text += lineOf(item);
    if (text.length < 1 << 16) continue;
    yield text;
    text = '';
  }
  yield text;
}
