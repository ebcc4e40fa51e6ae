import * as tf from '@tensorflow/tfjs';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { compiled, eager, expectClose, runOnce } from '../../../fixtures/engines.ts';
import { cases } from '../../../fixtures/files.ts';
import { attention, groupedConv, layerNorm, sizeOf, trace } from '../src/index.ts';
import { kernels } from '../src/kernels.ts';

const size = fc.integer({ min: 1, max: 4 });
const shape = fc.array(size, { minLength: 1, maxLength: 4 });
const squash = (full) => fc.tuple(...full.map((n) => fc.constantFrom(n, 1)));
const positive = (x) => tf.add(tf.square(x), 0.5);

const one = (fn) => shape.map((s) => ({ shapes: [s], fn }));
const two = (fn) =>
  shape
    .chain((s) => fc.tuple(squash(s), squash(s), fc.nat(s.length - 1)))
    .map(([a, b, drop]) => ({ shapes: [a, b.slice(drop)], fn }));
const alongAxis = (fn) =>
  shape.chain((s) =>
    fc
      .tuple(fc.integer({ min: -s.length, max: s.length - 1 }), fc.boolean())
      .map(([axis, keep]) => ({ shapes: [s], fn: (x) => fn(x, axis, keep) })),
  );
const mask = (fn) =>
  two((a, b) => tf.cast(fn(a, b), 'float32')).map((example) => ({ ...example, gradient: false }));
const forwardOnly = (examples) => examples.map((example) => ({ ...example, gradient: false }));
const product = (batches, fn) =>
  fc.tuple(batches, size, size, size, fc.boolean(), fc.boolean()).map(([batch, m, k, n, ta, tb]) => ({
    shapes: [[...batch, ...(ta ? [k, m] : [m, k])], [...batch, ...(tb ? [n, k] : [k, n])], [n]],
    fn: (a, b, bias) => fn(a, b, bias, ta, tb),
  }));

const examples = {
  Add: two(tf.add),
  Sub: two(tf.sub),
  Multiply: two(tf.mul),
  RealDiv: two((a, b) => tf.div(a, positive(b))),
  Pow: one((x) => tf.pow(positive(x), x)),
  Maximum: one((x) => tf.maximum(x, tf.neg(x))),
  Minimum: one((x) => tf.minimum(x, tf.neg(x))),
  Equal: mask(tf.equal),
  Greater: mask(tf.greater),
  GreaterEqual: mask(tf.greaterEqual),
  Less: mask(tf.less),
  LessEqual: mask(tf.lessEqual),
  LogicalAnd: mask((a, b) => tf.logicalAnd(tf.greater(a, 0), tf.greater(b, 0))),
  LogicalNot: mask((a, b) => tf.logicalNot(tf.greater(a, b))),
  Select: one((x) => tf.where(tf.greaterEqual(x, 0), tf.square(x), tf.neg(x))),
  Identity: one(tf.clone),
  Abs: one(tf.abs),
  Neg: one(tf.neg),
  Exp: one(tf.exp),
  Log: one((x) => tf.log(positive(x))),
  Round: forwardOnly(one(tf.round)),
  Attention: fc.tuple(size, size, size, size).map(([batch, length, heads, width]) => ({
    shapes: Array(3).fill([batch, length, heads * width]),
    fn: (query, key, value) => attention(query, key, value, heads),
    gradient: false,
  })),
  Erf: one(tf.erf),
  Sqrt: one((x) => tf.sqrt(positive(x))),
  Rsqrt: one((x) => tf.rsqrt(positive(x))),
  Relu: one(tf.relu),
  Tanh: one(tf.tanh),
  Sigmoid: one(tf.sigmoid),
  Softmax: one((x) => tf.softmax(x)),
  Square: one(tf.square),
  Step: fc.constantFrom(0, 0.25).chain((alpha) => one((x) => tf.step(x, alpha))),
  ClipByValue: one((x) => tf.clipByValue(x, -0.5, 1)),
  Cast: forwardOnly(one((x) => tf.cast(x, 'int32'))),
  Sum: alongAxis(tf.sum),
  Mean: fc.oneof(
    alongAxis(tf.mean),
    one((x) => tf.mean(tf.square(x))),
  ),
  Max: alongAxis(tf.max),
  BatchMatMul: product(fc.array(size, { maxLength: 2 }), (a, b, bias, ta, tb) =>
    tf.add(tf.matMul(a, b, ta, tb), bias),
  ),
  _FusedMatMul: fc
    .constantFrom('linear', 'relu')
    .chain((activation) =>
      product(fc.constant([]), (a, b, bias, transposeA, transposeB) =>
        tf.fused.matMul({ a, b, bias, transposeA, transposeB, activation }),
      ),
    ),
  LayerNorm: one((x) => layerNorm(x, 0.01)),
  GroupedConv: fc.tuple(size, size, size, size).map(([length, groups, width, taps]) => ({
    shapes: [
      [2, length, groups * width],
      [groups * width, width, taps],
    ],
    fn: groupedConv,
    gradient: false,
  })),
  Fill: one((x) => tf.mul(x, tf.fill(x.shape, 3))),
  ZerosLike: one((x) => tf.add(x, tf.zerosLike(x))),
  OnesLike: one((x) => tf.add(x, tf.onesLike(x))),
  Reshape: one((x) => tf.reshape(tf.reshape(x, [-1]), [x.shape.at(-1), -1])),
  ExpandDims: alongAxis(tf.expandDims),
  Transpose: shape.chain((s) =>
    fc
      .shuffledSubarray([...s.keys()], { minLength: s.length })
      .map((perm) => ({ shapes: [[...s, 2]], fn: (x) => tf.transpose(x, [s.length, ...perm]) })),
  ),
  ArgMax: forwardOnly(alongAxis((x, axis) => tf.cast(tf.argMax(x, axis), 'float32'))),
  Concat: alongAxis((x, axis) => tf.concat([x, tf.square(x), x], axis)),
  Tile: one((x) =>
    tf.tile(
      x,
      x.shape.map((_, axis) => 1 + ((axis + 1) % 2)),
    ),
  ),
  Slice: one((x) =>
    tf.slice(
      x,
      x.shape.map((n) => n >> 1),
    ),
  ),
  SplitV: alongAxis((x, axis) => tf.mul(...tf.split(tf.concat([x, tf.square(x)], axis), 2, axis))),
  PadV2: one((x) =>
    tf.pad(
      x,
      x.shape.map((_, axis) => [axis % 2, 1]),
      7,
    ),
  ),
};

// Odd multiples of 1/16 keep clear of the kinks at 0, -0.5 and 1, and their sums are exact.
const values = (s) =>
  fc
    .array(fc.integer({ min: -16, max: 15 }), { minLength: sizeOf(s), maxLength: sizeOf(s) })
    .map((ns) => Float32Array.from(ns, (n) => (2 * n + 1) / 16));

// The 8-bit kernels round, and sparse rows take indices, so they have tests of their own.
const exactKernels = Object.keys(kernels).filter(
  (name) => !['Int8MatMul', 'Int8Attention', 'ByteMatMul', 'SparseRows'].includes(name),
);

test.each(exactKernels)('%s and its gradient match eager tfjs', async (name) => {
  const inputsOf = examples[name].chain((example) =>
    fc.tuple(fc.constant(example), fc.tuple(...example.shapes.map(values))),
  );
  const runKernel = vi.spyOn(tf.engine(), 'runKernel');
  await fc.assert(
    fc.asyncProperty(inputsOf, async ([{ shapes, fn, gradient = true }, inputs]) => {
      const both = (xs) => [
        fn(...xs),
        ...(gradient ? tf.grads((...ys) => tf.sum(tf.square(fn(...ys))))(xs) : []),
      ];
      expectClose(await runOnce(compiled, both, shapes, inputs), await runOnce(eager, both, shapes, inputs));
    }),
    cases(8),
  );
  expect(runKernel.mock.calls.map(([kernel]) => kernel)).toContain(name);
  runKernel.mockRestore();
});

test("layerNorm's own gradient is the one that tfjs derives from its formula", async () => {
  const formula = (x) => {
    const centred = tf.sub(x, tf.mean(x, -1, true));
    return tf.div(centred, tf.sqrt(tf.add(tf.mean(tf.square(centred), -1, true), 1e-5)));
  };
  const gradient =
    (norm) =>
    ([x, w]) => [tf.grad((y) => tf.sum(tf.mul(norm(y), w)))(x)];
  const [shapes, inputs] = [
    [
      [3, 8],
      [3, 8],
    ],
    fc.sample(values([3, 8]), 2),
  ];
  expectClose(
    await runOnce(compiled, gradient(layerNorm), shapes, inputs),
    await runOnce(eager, gradient(formula), shapes, inputs),
  );
});

test('a broadcast matMul pairs each batch with the shared matrix', async () => {
  const inputs = [Float32Array.of(1, 2, 3, 4), Float32Array.of(1, 10, 100, 1000)];
  const [result] = await runOnce(
    compiled,
    ([a, b]) => [tf.matMul(a, b)],
    [
      [2, 1, 1, 2],
      [1, 2, 2, 1],
    ],
    inputs,
  );
  expect([...result]).toEqual([21, 2100, 43, 4300]);
});

test('an op that the engine lacks is named, and the next trace works', () => {
  expect(() => trace(([x]) => [tf.cumsum(x)], [[3]])).toThrow(/no "Cumsum" op.*--engine tfjs-node/);
  expect(trace(([x]) => [tf.neg(x)], [[3]]).outputs[0].node.op).toBe('Neg');
});

test('reading values while tracing is refused', () => {
  expect(() => trace(([x]) => [tf.scalar(x.dataSync()[0])], [[3]])).toThrow(/cannot read the values/);
});

test('short rows broadcast over a long axis as in eager tfjs', async () => {
  const shapes = [
    [2, 3, 1, 3],
    [2, 1, 9, 3],
  ];
  const [fn, inputs] = [([a, b]) => [tf.sub(a, b)], shapes.map((s) => fc.sample(values(s), 1)[0])];
  expectClose(await runOnce(compiled, fn, shapes, inputs), await runOnce(eager, fn, shapes, inputs));
});
