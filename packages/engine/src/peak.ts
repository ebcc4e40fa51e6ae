import * as tf from '@tensorflow/tfjs-core';
import type { Engine } from './engine.ts';

/** This machine's best rate on one core for a product that fits in the cache, in operations a second. */
export async function matmulPeak(engine: Engine, milliseconds = 15): Promise<number> {
  const [rows, width, depth] = [256, 256, 4];
  const matrix = { shape: [width, width], values: new Float32Array(width * width).fill(1 / width) };
  const program = await engine.compile(
    ([x], [w]) => [Array.from({ length: depth }).reduce<tf.Tensor>((y) => tf.matMul(y, w!), x!)],
    [[rows, width]],
    [matrix],
  );
  const input = new Float32Array(rows * width).fill(1);
  let best = Infinity;
  for (const end = performance.now() + milliseconds; performance.now() < end;) {
    const started = performance.now();
    await program.run([input]);
    best = Math.min(best, performance.now() - started);
  }
  await program.dispose();
  return (2 * rows * width * width * depth) / (best / 1000);
}
