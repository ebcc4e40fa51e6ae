import * as tf from '@tensorflow/tfjs-core';
import { ANY_BATCH, EngineError, sizeOf, type Shape } from './engine.ts';
import { emit, indices, scalar, transpose, type ElementType, type Value } from './graph.ts';
import { roundedAttention } from './int8-attention.ts';
import { byteProduct, weightProduct } from './int8.ts';
import { ELEMENT_TYPES } from './onnx-file.ts';
import { sparseProduct, wholeMatrix } from './sparse.ts';

/** Records the ONNX nodes for one tfjs kernel. Inputs come in the order that tfjs names them. */
type Kernel = (inputs: Value[], attributes: never) => Value | Value[];

const broadcast = (...values: Value[]): Shape =>
  values.map((value) => value.shape).reduce(tf.backend_util.assertAndGetBroadcastShape);

const cast = (x: Value, type: ElementType): Value =>
  x.type === type ? x : emit('Cast', [x], { type }, { to: ELEMENT_TYPES[type] });

function reshape(x: Value, shape: Shape): Value {
  const source = x.node?.op === 'Reshape' ? x.node.inputs[0]! : x;
  if (tf.util.arraysEqual(source.shape, shape)) return source;
  return source.data ? { ...source, shape } : emit('Reshape', [source, indices(shape)], { shape });
}

function slice(x: Value, begin: number[], shape: Shape): Value {
  const end = begin.map((from, axis) => from + shape[axis]!);
  return emit('Slice', [x, indices(begin), indices(end)], { shape });
}

function concat(parts: Value[], along: number): Value {
  const [axis] = tf.util.parseAxisParam(along, parts[0]!.shape) as [number];
  const shapes = parts.map((part) => part.shape);
  return emit('Concat', parts, { shape: tf.backend_util.computeOutShape(shapes, axis) }, { axis });
}

interface Transposes {
  transposeA: boolean;
  transposeB: boolean;
}

function matMul(
  a: Value,
  b: Value,
  { transposeA, transposeB }: Transposes,
  bias?: Value,
  activation?: string,
): Value {
  const size = [a.shape.at(transposeA ? -1 : -2)!, b.shape.at(transposeB ? -2 : -1)!];
  const batch = tf.backend_util.assertAndGetBroadcastShape(a.shape.slice(0, -2), b.shape.slice(0, -2));
  const activate = (x: Value): Value => (activation ? emit(activation, [x]) : x);
  // tfjs gives even a plain product a batch of one. Gemm does its transposes, bias and activation in one node.
  if (sizeOf(batch) === 1) {
    const matrices = [a, b].map((x) => reshape(x, x.shape.slice(-2)));
    const sparse = transposeB ? undefined : sparseProduct(matrices[0]!, matrices[1]!, transposeA);
    if (sparse) return reshape(activate(bias ? emit('Add', [sparse, bias]) : sparse), [...batch, ...size]);
    const attributes = { transA: Number(transposeA), transB: Number(transposeB) };
    return reshape(
      activate(emit('Gemm', bias ? [...matrices, bias] : matrices, { shape: size }, attributes)),
      [...batch, ...size],
    );
  }
  const flip = (x: Value): Value => {
    const axes = [...x.shape.keys()];
    return transpose(x, [...axes.slice(0, -2), ...axes.slice(-2).reverse()]);
  };
  const product = emit('MatMul', [transposeA ? flip(a) : a, transposeB ? flip(b) : b], {
    shape: [...batch, ...size],
  });
  return activate(bias ? emit('Add', [product, bias]) : product);
}

/** The runtime loops over broadcast rows one by one, which is slow for short rows. Repeating them first makes long ones. */
function lengthenRows(x: Value, shape: Shape): Value {
  const [rows, width] = shape.slice(-2) as [number, number];
  if (
    x.shape.at(-2) !== 1 ||
    x.shape.at(-1) !== width ||
    width < 2 ||
    width >= 16 ||
    rows < 8 ||
    rows >= ANY_BATCH
  )
    return x;
  const longer = x.shape.with(-2, rows);
  return emit('Expand', [x, indices(longer)], { shape: longer });
}

const unary =
  (op: string): Kernel =>
  (inputs) =>
    emit(op, inputs);

const binary =
  (op: string, type?: ElementType): Kernel =>
  (inputs) => {
    const shape = broadcast(...inputs);
    return emit(
      op,
      inputs.map((x) => lengthenRows(x, shape)),
      { shape, type },
    );
  };

const reduce =
  (op: string): Kernel =>
  ([x], { axis, keepDims }: { axis: number | number[]; keepDims: boolean }) => {
    const axes = tf.util.parseAxisParam(axis, x!.shape);
    if (axes.length === 0) return x!;
    const shape = x!.shape.flatMap((size, at) => (axes.includes(at) ? (keepDims ? [1] : []) : [size]));
    return emit(op, [x!, indices(axes)], { shape }, { keepdims: Number(keepDims) });
  };

/** The sum of a matrix's rows, as a bias's gradient is, comes three times as fast from a product with ones. */
const sum: Kernel = ([x], attributes: { axis: number | number[]; keepDims: boolean }) => {
  const result = reduce('ReduceSum')([x!], attributes as never) as Value;
  const [rows, width] = x!.shape as [number, number];
  const isOverRows =
    x!.shape.length === 2 && tf.util.parseAxisParam(attributes.axis, x!.shape).join() === '0';
  if (!isOverRows || x!.type !== 'float32' || rows >= ANY_BATCH) return result;
  return reshape(emit('Gemm', [fill([1, rows], 1), x!], { shape: [1, width] }), result.shape);
};

/** The mean of all of a tensor's squares takes one pass, with no tensor of squares. */
const mean: Kernel = ([x], attributes) => {
  const result = reduce('ReduceMean')([x!], attributes) as Value;
  const [a, b] = x!.node?.inputs ?? [];
  if (x!.node?.op !== 'Mul' || a !== b || result.shape.length > 0) return result;
  const squares = emit('ReduceSumSquare', [a!], { shape: [] }, { keepdims: 0 });
  return emit('Div', [squares, scalar(sizeOf(x!.shape))]);
};

function fill(shape: Shape, value: number): Value {
  return { shape, type: 'float32', data: new Float32Array(sizeOf(shape)).fill(value) };
}

/** The tfjs kernels that the engine can compile. */
export const kernels: Record<string, Kernel> = {
  Add: binary('Add'),
  Sub: binary('Sub'),
  Multiply: binary('Mul'),
  RealDiv: binary('Div'),
  Pow: binary('Pow'),
  Maximum: binary('Max'),
  Minimum: binary('Min'),
  Equal: binary('Equal', 'bool'),
  Greater: binary('Greater', 'bool'),
  GreaterEqual: binary('GreaterOrEqual', 'bool'),
  Less: binary('Less', 'bool'),
  LessEqual: binary('LessOrEqual', 'bool'),
  LogicalAnd: binary('And', 'bool'),
  LogicalNot: unary('Not'),
  Select: ([condition, a, b]) => emit('Where', [condition!, a!, b!], { shape: a!.shape, type: a!.type }),

  Identity: ([x]) => x!,
  Abs: unary('Abs'),
  Neg: unary('Neg'),
  Exp: unary('Exp'),
  Log: unary('Log'),
  Round: unary('Round'),
  Erf: unary('Erf'),
  Sqrt: unary('Sqrt'),
  Relu: unary('Relu'),
  Tanh: unary('Tanh'),
  Sigmoid: unary('Sigmoid'),
  Softmax: unary('Softmax'),
  Rsqrt: (inputs) => emit('Reciprocal', [emit('Sqrt', inputs)]),
  Square: ([x]) => emit('Mul', [x!, x!]),
  Step: ([x], { alpha }: { alpha: number }) => {
    const positive = emit('Greater', [x!, scalar(0)], { type: 'bool' });
    if (alpha === 0) return cast(positive, 'float32');
    return emit('Where', [positive, scalar(1), scalar(alpha)], { type: 'float32' });
  },
  ClipByValue: ([x], limits: { clipValueMin: number; clipValueMax: number }) =>
    emit('Clip', [x!, scalar(limits.clipValueMin), scalar(limits.clipValueMax)]),
  Cast: ([x], { dtype }: { dtype: ElementType }) => cast(x!, dtype),

  Sum: sum,
  Mean: mean,
  ArgMax: ([x], { axis }: { axis: number }) =>
    cast(
      emit('ArgMax', [x!], { shape: x!.shape.toSpliced(axis, 1), type: 'int64' }, { axis, keepdims: 0 }),
      'int32',
    ),
  Max: (inputs, { reductionIndices: axis, keepDims }: { reductionIndices: number[]; keepDims: boolean }) =>
    reduce('ReduceMax')(inputs, { axis, keepDims } as never),

  BatchMatMul: ([a, b], transposes: Transposes) => matMul(a!, b!, transposes),
  _FusedMatMul: ([a, b, bias], attributes: Transposes & { activation: string }) => {
    if (attributes.activation === 'linear') return matMul(a!, b!, attributes, bias);
    if (attributes.activation === 'relu') return matMul(a!, b!, attributes, bias, 'Relu');
    throw new EngineError(`The engine has no fused "${attributes.activation}". Apply it after the product.`);
  },
  SparseRows: wholeMatrix,
  Int8MatMul: ([x, weights], options) => weightProduct(x!, weights!, options),
  ByteMatMul: ([x, bytes], options) => byteProduct(x!, bytes!, options),
  Int8Attention: roundedAttention,
  Attention: (inputs, { heads }: { heads: number }) =>
    emit('com.microsoft.MultiHeadAttention', inputs, {}, { num_heads: heads }),
  LayerNorm: ([x], { epsilon }: { epsilon: number }) =>
    emit('LayerNormalization', [x!, fill(x!.shape.slice(-1), 1)], {}, { epsilon: { float: epsilon } }),
  GroupedConv: ([x, kernel], { groups, pads }: { groups: number; pads: number[] }) =>
    transpose(
      emit('Conv', [transpose(x!, [0, 2, 1]), kernel!], {}, { group: groups, pads: { ints: pads } }),
      [0, 2, 1],
    ),

  Fill: (_, { shape, value }: { shape: Shape; value: number }) => fill(shape, value),
  ZerosLike: ([x]) => fill(x!.shape, 0),
  OnesLike: ([x]) => fill(x!.shape, 1),

  Reshape: ([x], { shape }: { shape: Shape }) =>
    reshape(x!, tf.util.inferFromImplicitShape(shape, sizeOf(x!.shape))),
  ExpandDims: ([x], { dim }: { dim: number }) =>
    reshape(x!, x!.shape.toSpliced(dim < 0 ? x!.shape.length + dim + 1 : dim, 0, 1)),
  Transpose: ([x], { perm }: { perm: number[] }) => transpose(x!, perm),
  Concat: (parts, { axis }: { axis: number }) => concat(parts, axis),
  Tile: ([x], { reps }: { reps: number[] }) =>
    emit('Tile', [x!, indices(reps)], { shape: x!.shape.map((size, axis) => size * reps[axis]!) }),
  Slice: ([x], { begin, size }: { begin: number | number[]; size: number | number[] }) => {
    const [from, shape] = tf.slice_util.parseSliceParams(
      { ...x!, dtype: 'float32', dataId: {} },
      begin,
      size,
    );
    return slice(x!, from!, shape!);
  },
  SplitV: ([x], { numOrSizeSplits, axis }: { numOrSizeSplits: number | number[]; axis: number }) => {
    const [along] = tf.util.parseAxisParam(axis, x!.shape) as [number];
    const info = { ...x!, dtype: 'float32' as const, dataId: {} };
    let from = 0;
    return tf.backend_util.prepareSplitSize(info, numOrSizeSplits, along).map((size) => {
      const begin = x!.shape.map((_, at) => (at === along ? from : 0));
      from += size;
      return slice(x!, begin, x!.shape.with(along, size));
    });
  },
  PadV2: ([x], { paddings, constantValue }: { paddings: [number, number][]; constantValue: number }) => {
    const pads = [...paddings.map(([before]) => before), ...paddings.map(([, after]) => after)];
    const shape = paddings.map(([before, after], axis) => before + x!.shape[axis]! + after);
    return emit('Pad', [x!, indices(pads), scalar(constantValue)], { shape });
  },
};
