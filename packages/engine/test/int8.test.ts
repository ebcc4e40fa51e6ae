import { expect, test } from 'vitest';
import { compiled, eager, expectClose, runOnce } from '../../../fixtures/engines.ts';
import {
  ANY_BATCH,
  byteMatMul,
  encodeModel,
  int8Attention,
  int8MatMul,
  loadRuntime,
  toBytes,
  trace,
} from '../src/index.ts';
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

test.each([33, 48, 64])('a rotated product of %i inputs is near the exact one', async (inputs) => {
  const matrix = [{ shape: [5, inputs], values: waves(5 * inputs) }];
  const program = await compiled.compile(multiply, [[2, inputs]], matrix);
  const exact = await eager.compile(multiply, [[2, inputs]], matrix);
  expectClose(await program.run([waves(2 * inputs)]), await exact.run([waves(2 * inputs)]), 0.02);
});

test('rotating keeps the small channels that one large channel would round away', async () => {
  const row = waves(64).fill(200, 0, 1);
  const values = waves(40 * 64).map((weight, index) => (index % 64 === 0 ? 0 : weight));
  const both = ([x], [matrix]) => [int8MatMul(x, matrix, { rotated: false }), int8MatMul(x, matrix)];
  const on = async (engine) =>
    (await engine.compile(both, [[1, 64]], [{ shape: [40, 64], values }])).run([row]);
  const [exact] = await on(eager);
  const [plain, rotated] = (await on(compiled)).map((sums) =>
    Math.hypot(...sums.map((sum, column) => sum - exact[column])),
  );
  expect(rotated).toBeLessThan(plain / 2);
});

test('8-bit attention is near the exact one over several runs of queries, with signed or unsigned bytes', async () => {
  const shapes = [
    [400, 8],
    [400, 8],
    [400, 8],
  ];
  const query = waves(3200).map((value) => 4 * value);
  // Means that would take up most of a byte's range.
  const key = waves(3201)
    .slice(1)
    .map((value) => value + 20);
  const value = key.map((part, index) => part + (index % 8));
  const inputs = [query, key, value];
  const attend = (tensors) => [int8Attention(...tensors, 2)];
  const [rounded] = await runOnce(compiled, attend, shapes, inputs);
  const [exact] = await runOnce(eager, attend, shapes, inputs);
  expectClose([rounded], [exact], 1e-3);

  const { InferenceSession, Tensor } = await loadRuntime();
  const graph = withUnsignedWeights(trace(attend, shapes));
  const session = await InferenceSession.create(encodeModel(graph, ['q', 'k', 'v', 'y']));
  const [q, k, v] = inputs.map((values) => new Tensor('float32', values, shapes[0]));
  expectClose([(await session.run({ q, k, v })).y.data], [rounded], 1e-6);
});

test.each([compiled, eager])('$runtime: shares with no sign keep what signed ones lose', async (engine) => {
  const shares = new Float32Array(128).fill(1 / 127).fill(1, 0, 1);
  const pack = await engine.compile(([x]) => [toBytes(x)], [[128]]);
  const [ones] = await pack.run([new Float32Array(128).fill(1)]);
  const program = await engine.compile(
    ([x, bytes]) => [byteMatMul(x, bytes), byteMatMul(x, bytes, { signed: false })],
    [
      [1, 1, 128],
      [1, 128, 1],
    ],
  );
  const [[coarse], [fine]] = await program.run([shares, new Int8Array(ones)]);
  expect(coarse).toBeCloseTo(1, 4);
  expect(fine).toBeCloseTo(2, 4);
});
