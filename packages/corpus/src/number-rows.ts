import { isBlank, parseNumber } from './cells.ts';
import { chunksOf } from './files.ts';
import { InputError } from './problems.ts';

const [NEWLINE, RETURN, SPACE, QUOTE, COMMA, MINUS, POINT, ZERO] = Buffer.from('\n\r ",-.0') as unknown as [
  number,
  number,
  number,
  number,
  number,
  number,
  number,
  number,
];
const POWERS = Float64Array.from({ length: 16 }, (_, digits) => 10 ** digits);
const MAX_LINE = 1 << 22;

/** Calls `visit` with the bytes of each line, without its ending, until it returns false. */
export async function eachLine(
  file: string,
  visit: (bytes: Buffer, from: number, to: number, row: number) => boolean | void,
): Promise<void> {
  let rest: Buffer = Buffer.alloc(0);
  let row = 0;
  let ending: number | undefined;
  for await (const chunk of chunksOf(file)) {
    const bytes = Buffer.concat([rest, chunk]);
    ending ??= bytes.includes(NEWLINE) ? NEWLINE : RETURN;
    let from = 0;
    for (let to = bytes.indexOf(ending); to >= 0; from = to + 1, to = bytes.indexOf(ending, from)) {
      let last = to;
      while (last > from && bytes[last - 1] === RETURN) last--;
      if (visit(bytes, from, last, ++row) === false) return;
    }
    rest = bytes.subarray(from);
    if (rest.length > MAX_LINE)
      throw new InputError({
        file,
        row: row + 1,
        cause: 'the line never ends.',
        fix: 'Check that this is a CSV file.',
      });
  }
  if (rest.length > 0) visit(rest, 0, rest.length, row + 1);
}

/** A plain decimal such as " -12.50", parsed exactly and without making a string. Else NaN. */
function plainNumber(bytes: Buffer, from: number, to: number): number {
  let at = from;
  while (at < to && bytes[at] === SPACE) at++;
  const negative = bytes[at] === MINUS;
  if (negative) at++;
  let [whole, digits, point] = [0, 0, -1];
  for (; at < to; at++) {
    const digit = bytes[at]! - ZERO;
    if (digit >= 0 && digit <= 9) {
      whole = whole * 10 + digit;
      digits++;
    } else if (point < 0 && (bytes[at] === POINT || bytes[at] === COMMA)) point = digits;
    else return NaN;
  }
  if (digits === 0 || digits > 15) return NaN;
  return (negative ? -whole : whole) / POWERS[point < 0 ? 0 : digits - point]!;
}

/**
 * Parses the cells of a line for which `slots` names a place in `out` (others are -1), and skips the rest.
 * A blank cell is NaN and any other non-number is Infinity. Returns the number of cells.
 */
export function parseCells(
  bytes: Buffer,
  from: number,
  to: number,
  separator: number,
  slots: Int32Array,
  out: Float64Array,
): number {
  let column = 0;
  for (let start = from; start <= to; column++) {
    let end = start;
    if (bytes[end] === QUOTE) for (end++; end < to && bytes[end] !== QUOTE;) end++;
    while (end < to && bytes[end] !== separator) end++;
    const slot = column < slots.length ? slots[column]! : -1;
    if (slot >= 0) {
      let value = plainNumber(bytes, start, end);
      if (Number.isNaN(value)) {
        const cell = bytes.toString('utf8', start, end).replaceAll('"', '').trim();
        // OpenFace itself writes "nan", "-nan" and "-nan(ind)" where a fit fails.
        if (!isBlank(cell) && !/^-?nan/i.test(cell))
          value = { true: 1, false: 0 }[cell.toLowerCase()] ?? parseNumber(cell);
        else value = -Infinity;
        value = Number.isNaN(value) ? Infinity : value === -Infinity ? NaN : value;
      }
      out[slot] = value;
    }
    start = end + 1;
  }
  return column;
}
