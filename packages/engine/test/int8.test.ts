import { expect, test } from 'vitest';
import { compiled, eager, expectClose } from '../../../fixtures/engines.ts';
import { ANY_BATCH, byteMatMul, encodeModel, int8MatMul, loadRuntime, toBytes, trace } from '../src/index.ts';
import { withUnsignedWeights } from '../src/int8.ts';

const waves = (length) => Float32Array.from({ length }, (_, index) => Math.sin(length + index * index));
const weights = [{ shape: [20, 70], values: waves(20 * 70) }];
const multiply = ([x], [matrix]) => [int8MatMul(x, matrix)];

test('an 8-bit product is near the exact one, and a row is the same beside a far larger or empty one', async () => {
  const program = await compiled.compile(multiply, [[ANY_BATCH, 70]], weights);
  const exact = await eager.compile(multiply, [[ANY_BATCH, 70]], weights);
  const row = waves(70);
  const [alone] = await program.run([row]);
  expectClose([alone], await exact.run([row]), 0.02);
  const [together] = await program.run([
    Float32Array.of(...row.map((x) => 1e4 * x), ...row, ...row.map(() => 0)),
  ]);
  expect(together.slice(20, 40)).toEqual(alone);
  expect(together.slice(40)).toEqual(new Float32Array(20));
});

test('the unsigned weights of older CPUs give the same product', async () => {
  const { InferenceSession, Tensor } = await loadRuntime();
  const rows = waves(3 * 70);
  const graph = withUnsignedWeights(trace(multiply, [[3, 70]], weights));
  const session = await InferenceSession.create(encodeModel(graph, ['x', 'y']));
  const { y } = await session.run({ x: new Tensor('float32', rows, [3, 70]) });
  const program = await compiled.compile(multiply, [[3, 70]], weights);
  expectClose([y.data], await program.run([rows]), 1e-6);
});

test.each([compiled, eager])('$runtime: 14 bits keep the small shares that 7 bits lose', async (engine) => {
  const shares = new Float32Array(501).fill(0.001).fill(0.5, 0, 1);
  const pack = await engine.compile(([x]) => [toBytes(x)], [[501]]);
  const [ones] = await pack.run([new Float32Array(501).fill(1)]);
  const program = await engine.compile(
    ([x, bytes]) => [byteMatMul(x, bytes, 7), byteMatMul(x, bytes, 14)],
    [
      [1, 1, 501],
      [1, 501, 1],
    ],
  );
  const [[coarse], [fine]] = await program.run([shares, new Int8Array(ones)]);
  expect(coarse).toBeCloseTo(0.5, 4);
  expect(fine).toBeCloseTo(1, 1);
});
