// A few channels of a transformer are tens of times larger than the rest, which 8 bits would then round to almost
// nothing. Turning both sides of a product by one orthogonal matrix leaves it as it was, and shares out each large value.
import { emit, indices, type Value } from './graph.ts';

/** Channels that are mixed with one another. Twice as many cost twice as much, and round little better. */
const LARGEST_BLOCK = 32;

/** The largest power of two that divides `channels`, up to the limit. */
export const blockOf = (channels: number): number => Math.min(LARGEST_BLOCK, channels & -channels);

/** The Walsh-Hadamard transform of each `block` of values, in place. It lengthens them by the root of `block`. */
export function rotate(values: Float32Array, block: number): void {
  let step = 1;
  // Two stages in one pass, since this is much of the time that a model takes to load.
  for (; 4 * step <= block; step *= 4) {
    for (let start = 0; start < values.length; start += 4 * step) {
      for (let index = start; index < start + step; index++) {
        const a = values[index]!;
        const b = values[index + step]!;
        const c = values[index + 2 * step]!;
        const d = values[index + 3 * step]!;
        values[index] = a + b + (c + d);
        values[index + step] = a - b + (c - d);
        values[index + 2 * step] = a + b - (c + d);
        values[index + 3 * step] = a - b - (c - d);
      }
    }
  }
  if (step === block) return;
  for (let start = 0; start < values.length; start += block) {
    for (let index = start; index < start + step; index++) {
      const a = values[index]!;
      const b = values[index + step]!;
      values[index] = a + b;
      values[index + step] = a - b;
    }
  }
}

/** `rotate` on the rows of a graph's `[rows, channels]`, divided by `block`, so that a product with rotated weights keeps its size. */
export function rotateRows(x: Value, block: number): Value {
  if (block === 1) return x;
  const data = new Float32Array(block * block);
  for (let row = 0; row < block; row++) data[row * block + row] = 1 / block;
  rotate(data, block);
  const [rows, channels] = x.shape as [number, number];
  const shape = [(rows * channels) / block, block];
  const blocks = emit('Reshape', [x, indices([-1, block])], { shape });
  const rotated = emit('MatMul', [blocks, { shape: [block, block], type: 'float32', data }]);
  return emit('Reshape', [rotated, indices([-1, channels])], { shape: x.shape });
}
