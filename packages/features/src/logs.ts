// Math.log would take much of the voice descriptors' time. This uses a table, and is right to 1e-7.

const BITS = 10;
const LOGS = Float64Array.from({ length: 2 ** BITS + 1 }, (_, at) => Math.log2(1 + at / 2 ** BITS));
const float = new Float32Array(1);
const bits = new Int32Array(float.buffer);

/** The base-2 logarithm of a positive number in float32's range. */
export function log2(x: number): number {
  float[0] = x;
  const word = bits[0]!;
  const at = (word >> (23 - BITS)) & (2 ** BITS - 1);
  const rest = (word & (2 ** (23 - BITS) - 1)) / 2 ** (23 - BITS);
  return (word >> 23) - 127 + LOGS[at]! + rest * (LOGS[at + 1]! - LOGS[at]!);
}

/** Decibels in one doubling of power. */
export const DECIBELS = 10 * Math.log10(2);
