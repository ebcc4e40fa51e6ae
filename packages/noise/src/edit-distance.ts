import { numberIn } from '@noisegrid/corpus';

const BITS = 32;

/** For each token, a bit for each of its places in the block at hand. All are 0 between calls. */
let placeBits = new Int32Array(0);

/** For each place in the other sequence, by how much its distance exceeds that of the place before: 1, 0 or −1. */
let carries = new Int8Array(0);

/**
 * Takes the table of distances down by up to 32 rows, those of `a` from `from` on, by the bit-vector method of Myers (1999).
 * A column's bits say where its distance rises and falls from one row to the next.
 */
function sweepBlock(a: number[], from: number, b: number[]): void {
  const bits = placeBits;
  const steps = carries;
  const last = Math.min(a.length - from, BITS) - 1;
  for (let row = 0; row <= last; row++) bits[a[from + row]!]! |= 1 << row;
  let rises = -1;
  let falls = 0;
  for (let column = 0; column < b.length; column++) {
    const token = b[column]!;
    const step = from === 0 ? 1 : steps[column]!;
    const fallAbove = step >>> 31;
    const matches = token < bits.length ? bits[token]! : 0;
    const vertical = matches | falls;
    const starts = matches | fallAbove;
    const horizontal = (((starts & rises) + rises) ^ rises) | starts;
    const risesAcross = falls | ~(horizontal | rises);
    const fallsAcross = rises & horizontal;
    steps[column] = ((risesAcross >>> last) & 1) - ((fallsAcross >>> last) & 1);
    const risesBelow = (risesAcross << 1) | (-step >>> 31);
    rises = (fallsAcross << 1) | fallAbove | ~(vertical | risesBelow);
    falls = risesBelow & vertical;
  }
  for (let row = 0; row <= last; row++) bits[a[from + row]!] = 0;
}

/** `editDistance` for sequences of small whole numbers. */
export function tokenDistance(a: number[], b: number[]): number {
  if (a.length === 0) return b.length;
  for (let place = 0; place < a.length; place++)
    if (a[place]! >= placeBits.length) placeBits = new Int32Array(2 * a[place]! + 1);
  if (b.length > carries.length) carries = new Int8Array(2 * b.length);
  for (let from = 0; from < a.length; from += BITS) sweepBlock(a, from, b);
  let distance = a.length;
  for (let column = 0; column < b.length; column++) distance += carries[column]!;
  return distance;
}

/** The fewest substitutions, deletions and insertions that turn one sequence into another. */
export function editDistance<T>(a: readonly T[], b: readonly T[]): number {
  const numbers = new Map<T, number>();
  const tokenOf = (item: T): number => numberIn(numbers, item);
  return tokenDistance(a.map(tokenOf), b.map(tokenOf));
}
