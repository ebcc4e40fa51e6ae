import type { Constant } from '@noisegrid/engine';

/** A kernel in PyTorch's layout as the `[outputs, taps × inputs]` weights of a product with windows of frames. */
export function tapsFirst({ shape, values }: Constant): Constant {
  const [outputs, inputs, taps] = shape as [number, number, number];
  const matrix = new Float32Array(values.length);
  for (let start = 0; start < values.length; start += taps * inputs) {
    for (let input = 0; input < inputs; input++) {
      for (let tap = 0; tap < taps; tap++)
        matrix[start + tap * inputs + input] = values[start + input * taps + tap]!;
    }
  }
  return { shape: [outputs, taps * inputs], values: matrix };
}
