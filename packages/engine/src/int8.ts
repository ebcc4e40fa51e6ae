import { EngineError } from './engine.ts';
import { emit, indices, nodesOf, scalar, type Graph, type Value } from './graph.ts';

const LARGEST = 127;
const PRODUCT = 'com.microsoft.MatMulIntegerToFloat';

/** The zero of unsigned bytes. */
const middle = (): Value => ({ shape: [], type: 'uint8', data: Uint8Array.of(128) });

/** Constant `[outputs, inputs]` weights as signed bytes, with a scale for each output. */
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
    const gain = LARGEST / largest;
    for (let index = end - inputs; index < end; index++) bytes[index] = Math.floor(data[index]! * gain + 0.5);
    scales[output] = largest / LARGEST;
  }
  return {
    bytes: { shape, type: 'int8', data: bytes },
    scales: { shape: [outputs], type: 'float32', data: scales },
  };
}

/** Records `[rows, inputs]` times the transpose of `weights` in 8 bits. Each row has its own scale, so none depends on another. */
export function int8Product(x: Value, weights: Value): Value {
  const rows = x.shape[0]!;
  const [outputs, inputs] = weights.shape as [number, number];
  const extreme = (op: string): Value => emit(op, [x, indices([1])], { shape: [rows] }, { keepdims: 0 });
  const largest = emit('Max', [extreme('ReduceMax'), emit('Neg', [extreme('ReduceMin')]), scalar(1e-30)]);
  const rowScales = emit('Div', [largest, scalar(LARGEST)]);
  const rowCount = emit('Shape', [rowScales], { shape: [1], type: 'int64' });
  const zeros = emit('Expand', [middle(), rowCount], { shape: [rows] });
  const quantised = emit('QuantizeLinear', [x, rowScales, zeros], { type: 'uint8' }, { axis: 0 });

  const { bytes, scales } = quantiseWeights(weights);
  const matrix = emit('Transpose', [bytes], { shape: [inputs, outputs] }, { perm: { ints: [1, 0] } });
  const column = emit('Unsqueeze', [rowScales, indices([1])], { shape: [rows, 1] });
  return emit(PRODUCT, [quantised, matrix, column, scales, middle()], {
    shape: [rows, outputs],
    type: 'float32',
  });
}

export const hasInt8 = (graph: Graph): boolean => nodesOf(graph).some(({ op }) => op === PRODUCT);

/** Rewrites a graph's 8-bit weights as unsigned bytes, whose products are slower but exact on every CPU. */
export function withUnsignedWeights(graph: Graph): Graph {
  for (const { op, inputs } of nodesOf(graph)) {
    if (op !== PRODUCT) continue;
    const matrix = inputs[1]!;
    const bytes = matrix.node!.inputs[0]!;
    bytes.data = new Uint8Array(bytes.data!.buffer).map((byte) => byte ^ 128);
    bytes.type = 'uint8';
    matrix.type = 'uint8';
    inputs.push(middle());
  }
  return graph;
}
