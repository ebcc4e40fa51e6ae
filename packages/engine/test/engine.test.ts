import * as tf from '@tensorflow/tfjs';
import { describe, expect, test } from 'vitest';
import { ANY_BATCH, ANY_LENGTH, countFlops, trace } from '../src/index.ts';
import { compiled, eager } from '../../../fixtures/engines.ts';

describe.each([compiled, eager])('$runtime', (engine) => {
  test('a loop carries its state over any number of steps', async () => {
    const loop = await engine.compileLoop(
      ([total, kept], [x]) => [tf.add(tf.mul(total, 10), x), kept],
      [[2], []],
      [[2]],
    );
    const start = [Float32Array.of(0, 0), Float32Array.of(5)];
    expect(await loop.run([...start, Float32Array.of(1, 4, 2, 5, 3, 6)])).toEqual([
      Float32Array.of(123, 456),
      start[1],
    ]);
    expect(await loop.run([...start, Float32Array.of(7, 8)])).toEqual([Float32Array.of(7, 8), start[1]]);
  });

  test('constants, unused inputs and repeated outputs pass through', async () => {
    const constants = [{ shape: [2], values: Float32Array.of(2, 3) }];
    const program = await engine.compile(([x], [c]) => [tf.mul(x, c), x, x], [[2], [1]], constants);
    const outputs = await program.run([Float32Array.of(5, 7), Float32Array.of(0)]);
    expect(outputs.map((values) => [...values])).toEqual([
      [10, 21],
      [5, 7],
      [5, 7],
    ]);
  });

  test('a program takes any batch and length', async () => {
    const program = await engine.compile(
      ([x]) => [tf.sum(tf.matMul(x, x, false, true), -1)],
      [[ANY_BATCH, ANY_LENGTH, 1]],
    );
    const values = Float32Array.of(1, 2, 3, 4, 5, 6);
    expect([...(await program.run([values], 2))[0], ...(await program.run([values], 6))[0]]).toEqual([
      3, 6, 21, 28, 55, 66, 21, 42, 63, 84, 105, 126,
    ]);
  });

  test('ops are timed by name', async () => {
    const program = await engine.compile(([x]) => [tf.exp(x)], [[4]]);
    expect([...(await program.timeOps([new Float32Array(4)], 2)).keys()]).toContain('Exp');
  });
});

test('FLOPs count the products and leave out unused work', () => {
  const graph = trace(
    ([a, b]) => (tf.exp(a), [tf.relu(tf.matMul(a, b, true))]),
    [
      [5, 2],
      [5, 3],
    ],
  );
  expect(countFlops(graph)).toBe(2 * 2 * 5 * 3 + 6);
});
