import { EngineError } from './engine.ts';
import { emit, indices, nodesOf, scalar, type Graph, type Value } from './graph.ts';
import { ELEMENT_TYPES } from './onnx-file.ts';

export const BYTE_RANGE = 127;

/** An x86 without VNNI clips the sum of two products of bytes to 16 bits. With one side in 7 bits, none is that large. */
export const SAFE_RANGE = 63;

const PRODUCT = 'com.microsoft.MatMulIntegerToFloat';

/** The unsigned byte that stands for zero among values up to `range`. */
const zero = (range = BYTE_RANGE): Value => ({ shape: [], type: 'uint8', data: Uint8Array.of(range + 1) });

/** Constant `[outputs, inputs]` weights as bytes, with a scale for each output. */
function quantiseWeights({ shape, data }: Value): { bytes: Value; scales: Value } {
  if (!(data instanceof Float32Array)) throw new EngineError('An 8-bit product needs constant weights.');
  const [outputs, inputs] = shape as [number, number];
  const bytes = new Int8Array(data.length);
  const scales = new Float32Array(outputs);
  for (let output = 0; output < outputs; output++) {
    const end = (output + 1) * inputs;
    let largest = 1e-30;
    for (let index = end - inputs; index < end; index++) {
      const size = Math.abs(data[index]!);
      if (size > largest) largest = size;
    }
    const gain = BYTE_RANGE / largest;
    for (let index = end - inputs; index < end; index++) bytes[index] = Math.floor(data[index]! * gain + 0.5);
    scales[output] = largest / BYTE_RANGE;
  }
  return {
    bytes: { shape, type: 'int8', data: bytes },
    scales: { shape: [outputs], type: 'float32', data: scales },
  };
}

/** `[rows, inputs]` as bytes, with a column of scales. Each row has its own, so none depends on another. */
function quantiseRows(x: Value): { bytes: Value; scales: Value } {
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

/** The kernel of `int8MatMul`. */
export function weightProduct(x: Value, weights: Value): Value {
  const [outputs, inputs] = weights.shape as [number, number];
  const left = quantiseRows(x);
  const right = quantiseWeights(weights);
  const matrix = emit('Transpose', [right.bytes], { shape: [inputs, outputs] }, { perm: { ints: [1, 0] } });
  return emit(PRODUCT, [left.bytes, matrix, left.scales, right.scales, zero()], {
    shape: [x.shape[0]!, outputs],
    type: 'float32',
  });
}

/** The kernel of `byteMatMul`. */
export function byteProduct(x: Value, bytes: Value): Value {
  if (bytes.node || bytes.data)
    throw new EngineError('The bytes of a product must be an input of the program.');
  bytes.type = 'int8';
  const left = emit('QuantizeLinear', [x, scalar(1), zero(SAFE_RANGE)], { type: 'uint8' });
  const shape = [...bytes.shape.slice(0, -2), x.shape.at(-2)!, bytes.shape.at(-1)!];
  const sums = emit('MatMulInteger', [left, bytes, zero(SAFE_RANGE)], { shape, type: 'int32' });
  return emit('Cast', [sums], { type: 'float32' }, { to: ELEMENT_TYPES.float32 });
}

const weightProducts = (graph: Graph) => nodesOf(graph).filter(({ op }) => op === PRODUCT);

export const hasByteWeights = (graph: Graph): boolean => weightProducts(graph).length > 0;

/** Rewrites a graph's 8-bit weights as unsigned bytes, whose products are slower but never clipped. */
export function withUnsignedWeights(graph: Graph): Graph {
  for (const { inputs } of weightProducts(graph)) {
    const matrix = inputs[1]!;
    const bytes = matrix.node!.inputs[0]!;
    bytes.data = new Uint8Array(bytes.data!.buffer).map((byte) => byte ^ 128);
    bytes.type = 'uint8';
    matrix.type = 'uint8';
    inputs.push(zero());
  }
  return graph;
}
