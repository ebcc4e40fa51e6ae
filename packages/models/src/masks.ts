import { Random } from '@noisegrid/noise';

/** A mask starts at one of this many places in the sequence. */
const STARTS = 2 ** 19;

/** One fixed random sequence, which grows at its end when a longer mask is wanted. */
let sequence = new Float32Array();
const coin = new Random('dropout');

function lengthen(length: number): void {
  const longer = new Float32Array(32 * Math.ceil(length / 32));
  longer.set(sequence);
  for (let start = sequence.length; start < longer.length; start += 32) {
    const bits = coin.bits();
    for (let bit = 0; bit < 32; bit++) longer[start + bit] = 2 * ((bits >>> bit) & 1);
  }
  sequence = longer;
}

/** Dropout at 0.5: values that are 0 or 2. They are a view of the sequence from a random place, so nothing is written. */
export function dropoutMask(length: number, random: Random): Float32Array {
  if (sequence.length < STARTS + length) lengthen(STARTS + length);
  const start = random.below(STARTS);
  return sequence.subarray(start, start + length);
}
