import { EngineError } from './engine.ts';
import { emit, indices, nodesOf, scalar, transpose, type Graph, type Value } from './graph.ts';
import { blockOf, rotate, rotateRows } from './int8-rotation.ts';
import { ELEMENT_TYPES } from './onnx-file.ts';

export const BYTE_RANGE = 127;

/** An x86 without VNNI clips the sum of two products of bytes to 16 bits. With one side in 7 bits, none is that large. */
export const SAFE_RANGE = 63;

export const PRODUCT = 'com.microsoft.MatMulIntegerToFloat';

/** The unsigned byte that stands for zero among values up to `range`. */
export const zero = (range = BYTE_RANGE): Value => ({
  shape: [],
  type: 'uint8',
  data: Uint8Array.of(range + 1),
});

interface Quantised {
  bytes: Value;
  scales: Value;
}

/** Writes `values` as bytes, and returns their scale. */
function quantise(values: Float32Array, bytes: Int8Array): number {
  let largest = 1e-30;
  for (let index = 0; index < values.length; index++) {
    const size = Math.abs(values[index]!);
    if (size > largest) largest = size;
  }
  const gain = BYTE_RANGE / largest;
  for (let index = 0; index < values.length; index++) bytes[index] = Math.floor(values[index]! * gain + 0.5);
  return largest / BYTE_RANGE;
}

/** Constant `[outputs, inputs]` weights as rotated bytes, with a scale for each output. */
function quantiseWeights({ shape, data }: Value, block: number): Quantised {
  if (!(data instanceof Float32Array)) throw new EngineError('An 8-bit product needs constant weights.');
  const [outputs, inputs] = shape as [number, number];
  const bytes = new Int8Array(data.length);
  const scales = new Float32Array(outputs);
  const row = new Float32Array(inputs);
  for (let output = 0; output < outputs; output++) {
    row.set(data.subarray(output * inputs, (output + 1) * inputs));
    rotate(row, block);
    scales[output] = quantise(row, bytes.subarray(output * inputs));
  }
  return {
    bytes: { shape, type: 'int8', data: bytes },
    scales: { shape: [outputs], type: 'float32', data: scales },
  };
}

/** `[rows, inputs]` as bytes, with a column of scales. Each row has its own, so none depends on another. */
function quantiseRows(x: Value): Quantised {
  const rows = x.shape[0]!;
  const extreme = (op: string): Value => emit(op, [x, indices([1])], { shape: [rows] }, { keepdims: 0 });
  const largest = emit('Max', [extreme('ReduceMax'), emit('Neg', [extreme('ReduceMin')]), scalar(1e-30)]);
  const scales = emit('Div', [largest, scalar(BYTE_RANGE)]);
  const count = emit('Shape', [scales], { shape: [1], type: 'int64' });
  const zeros = emit('Expand', [zero(), count], { shape: [rows] });
  return {
    bytes: emit('QuantizeLinear', [x, scales, zeros], { type: 'uint8' }, { axis: 0 }),
    scales: emit('Unsqueeze', [scales, indices([1])], { shape: [rows, 1] }),
  };
}

/** An input that feeds several products, as attention's does, is rounded once for each size of block. */
const rounded = new WeakMap<Value, Quantised[]>();

/** The kernel of `int8MatMul`. */
export function weightProduct(x: Value, weights: Value, { rotated = false } = {}): Value {
  const [outputs, inputs] = weights.shape as [number, number];
  const block = rotated ? blockOf(inputs) : 1;
  const byBlock = rounded.get(x) ?? [];
  rounded.set(x, byBlock);
  const left = (byBlock[block] ??= quantiseRows(rotateRows(x, block)));
  const right = quantiseWeights(weights, block);
  const matrix = transpose(right.bytes);
  return emit(PRODUCT, [left.bytes, matrix, left.scales, right.scales, zero()], {
    shape: [x.shape[0]!, outputs],
    type: 'float32',
  });
}

/** The kernel of `byteMatMul`. */
export function byteProduct(x: Value, bytes: Value, { signed }: { signed: boolean }): Value {
  if (bytes.node || bytes.data)
    throw new EngineError('The bytes of a product must be an input of the program.');
  bytes.type = 'int8';
  const middle = signed ? [zero(SAFE_RANGE)] : [];
  const left = emit('QuantizeLinear', [x, scalar(1), ...middle], { type: 'uint8' });
  const shape = [...bytes.shape.slice(0, -2), x.shape.at(-2)!, bytes.shape.at(-1)!];
  const sums = emit('MatMulInteger', [left, bytes, ...middle], { shape, type: 'int32' });
  return emit('Cast', [sums], { type: 'float32' }, { to: ELEMENT_TYPES.float32 });
}

const weightProducts = (graph: Graph) => nodesOf(graph).filter(({ op }) => op === PRODUCT);

export const hasByteWeights = (graph: Graph): boolean => weightProducts(graph).length > 0;

/** Signed bytes, each raised by 128. Weights are changed in place, to spare their memory. */
function unsigned(matrix: Value): Value {
  const [weights] = matrix.node!.inputs as [Value];
  if (!weights.data) {
    const wide = emit('Cast', [matrix], { type: 'float32' }, { to: ELEMENT_TYPES.float32 });
    return emit('QuantizeLinear', [wide, scalar(1), zero()], { type: 'uint8' });
  }
  weights.data = new Uint8Array(weights.data.buffer).map((byte) => byte ^ 128);
  weights.type = 'uint8';
  matrix.type = 'uint8';
  return matrix;
}

/** Rewrites the right sides of a graph's 8-bit products as unsigned bytes, which are slower but never clipped. */
export function withUnsignedWeights(graph: Graph): Graph {
  for (const { inputs } of weightProducts(graph)) {
    inputs[1] = unsigned(inputs[1]!);
    inputs.push(zero());
  }
  return graph;
}
