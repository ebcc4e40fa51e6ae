// Math.log and Math.pow would take half the time of the descriptors. These use tables, and are right to 1e-7.

const BITS = 10;
const LOGS = Float64Array.from({ length: 2 ** BITS + 1 }, (_, at) => Math.log2(1 + at / 2 ** BITS));
const POWERS = Float64Array.from({ length: 2 ** BITS + 1 }, (_, at) => 2 ** (at / 2 ** BITS));
const WHOLE_POWERS = Float64Array.from({ length: 256 }, (_, at) => 2 ** (at - 128));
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

/** 2 to a power between −127 and 127. */
export function exp2(x: number): number {
  const scaled = (x + 128) * 2 ** BITS;
  const whole = scaled | 0;
  const at = whole & (2 ** BITS - 1);
  return WHOLE_POWERS[whole >> BITS]! * (POWERS[at]! + (scaled - whole) * (POWERS[at + 1]! - POWERS[at]!));
}

/** Decibels in one doubling of power. */
export const DECIBELS = 10 * Math.log10(2);
