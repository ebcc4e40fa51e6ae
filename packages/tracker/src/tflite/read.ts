// The numbers of fields, types and operators are fixed by TFLite's schema.
import { Table } from './flatbuffer.ts';

export interface Tensor {
  shape: number[];
  /** Only constants have data. */
  data?: Float32Array | Int32Array;
}

export interface Operator {
  name: OperatorName;
  inputs: Tensor[];
  output: Tensor;
  options?: Table;
}

/** A graph with one input, whose operators each come after their inputs. */
export interface TfliteGraph {
  input: Tensor;
  outputs: Tensor[];
  operators: Operator[];
}

export const OPERATOR_CODES = {
  add: 0,
  concatenate: 2,
  convolve: 3,
  convolveDepthwise: 4,
  dequantise: 6,
  logistic: 14,
  maxPool: 17,
  multiply: 18,
  relu: 19,
  reshape: 22,
  pad: 34,
  transpose: 39,
  mean: 40,
  subtract: 41,
  divide: 42,
  slice: 45,
  prelu: 54,
  negate: 59,
  sum: 74,
  root: 75,
  inverseRoot: 76,
  squaredDifference: 99,
};

export type OperatorName = keyof typeof OPERATOR_CODES;

const OPERATOR_NAMES = new Map(
  Object.entries(OPERATOR_CODES).map(([name, code]) => [code, name as OperatorName]),
);

const TYPES = { float32: 0, float16: 1, int32: 2 };

function widenHalves(halves: Uint16Array): Float32Array {
  const steps = Float64Array.from({ length: 32 }, (_, exponent) => 2 ** (Math.max(exponent, 1) - 25));
  return new Float32Array(halves).map((bits) => {
    const exponent = (bits >> 10) & 31;
    const size = ((bits & 1023) + (exponent > 0 ? 1024 : 0)) * steps[exponent]!;
    return bits >> 15 ? -size : size;
  });
}

function readTensor(tensor: Table, buffers: Table[]): Tensor {
  const shape = tensor.integers(0);
  const type = tensor.byte(1);
  if (!Object.values(TYPES).includes(type)) throw new Error(`TFLite's type ${type} is not supported`);
  const bytes = buffers[tensor.integer(2)]!.copy(0);
  if (bytes.byteLength === 0) return { shape };
  if (type === TYPES.float16) return { shape, data: widenHalves(new Uint16Array(bytes)) };
  return { shape, data: type === TYPES.int32 ? new Int32Array(bytes) : new Float32Array(bytes) };
}

/** The main graph of a TFLite file, with its half-precision weights widened. */
export function readTflite(file: Uint8Array): TfliteGraph {
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.byteLength);
  if (bytes.toString('latin1', 4, 8) !== 'TFL3') throw new Error('a model is not in the TFLite format');
  const model = new Table(bytes);
  const codes = model.tables(1).map((code) => Math.max(code.byte(0), code.integer(3)));
  const graph = model.tables(2)[0]!;
  const buffers = model.tables(4);
  const tensors = graph.tables(0).map((tensor) => readTensor(tensor, buffers));
  const tensorsIn = (table: Table, field: number): Tensor[] =>
    table.integers(field).map((index) => tensors[index]!);

  const operators: Operator[] = [];
  for (const operator of graph.tables(3)) {
    const code = codes[operator.integer(0)]!;
    const name = OPERATOR_NAMES.get(code);
    if (!name) throw new Error(`TFLite's operator ${code} is not supported`);
    const inputs = tensorsIn(operator, 1);
    const output = tensorsIn(operator, 2)[0]!;
    if (name === 'dequantise') output.data = inputs[0]!.data;
    else operators.push({ name, inputs, output, options: operator.table(4) });
  }
  return { input: tensorsIn(graph, 1)[0]!, outputs: tensorsIn(graph, 2), operators };
}
