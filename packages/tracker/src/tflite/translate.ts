// The numbers of the operators' options are fixed by TFLite's schema.
import { emit, indices, input, type Graph, type Value } from '@noisegrid/engine';
import { widenBottlenecks } from './bottlenecks.ts';
import { convolve, maxPool, pad, prelu } from './image-operators.ts';
import { constant, planarShape, transpose, Values } from './layout.ts';
import type { Operator, OperatorName, TfliteGraph } from './read.ts';

type Translation = (operator: Operator, values: Values) => Value;

const reshape = (value: Value, shape: number[]): Value => emit('Reshape', [value, indices(shape)], { shape });

const integersOf = ({ inputs }: Operator, index: number): number[] => [...inputs[index]!.data!];

const elementwise =
  (op: string): Translation =>
  ({ inputs, output }, values) =>
    emit(
      op,
      inputs.map((tensor) => values.asPlain(tensor)),
      { shape: output.shape },
    );

const reduction =
  (op: string): Translation =>
  (operator, values) => {
    const { inputs, output, options } = operator;
    const operands = [values.asPlain(inputs[0]!), indices(integersOf(operator, 1))];
    return emit(op, operands, { shape: output.shape }, { keepdims: options?.byte(0) ?? 0 });
  };

const slice: Translation = (operator, values) => {
  const { inputs, output, options } = operator;
  const source = inputs[0]!;
  const maskHas = (field: number, axis: number): boolean =>
    (((options?.integer(field) ?? 0) >> axis) & 1) === 1;
  if (options?.integer(2) || options?.integer(3) || integersOf(operator, 3).some((stride) => stride !== 1))
    throw new Error('a slice with strides, new axes or an ellipsis is not supported');
  const starts = integersOf(operator, 1).map((start, axis) => (maskHas(0, axis) ? 0 : start));
  const ends = integersOf(operator, 2).map((end, axis) => (maskHas(1, axis) ? source.shape[axis]! : end));
  return reshape(emit('Slice', [values.asPlain(source), indices(starts), indices(ends)]), output.shape);
};

/** A convolution of single pixels whose channels are last is a matrix product. */
const dense: Translation = ({ inputs, output }, values) => {
  const [rows, weights, bias] = inputs;
  const width = rows!.shape[3]!;
  const matrix = constant({ shape: [output.shape[3]!, width], data: weights!.data });
  const flat = reshape(values.asPlain(rows!), [-1, width]);
  return reshape(emit('Gemm', [flat, matrix, constant(bias!)], {}, { transB: 1 }), output.shape);
};

const PLAIN: Partial<Record<OperatorName, Translation>> = {
  add: elementwise('Add'),
  subtract: elementwise('Sub'),
  multiply: elementwise('Mul'),
  divide: elementwise('Div'),
  negate: elementwise('Neg'),
  logistic: elementwise('Sigmoid'),
  root: elementwise('Sqrt'),
  inverseRoot: (operator, values) => emit('Reciprocal', [elementwise('Sqrt')(operator, values)]),
  squaredDifference(operator, values) {
    const difference = elementwise('Sub')(operator, values);
    return emit('Mul', [difference, difference]);
  },
  mean: reduction('ReduceMean'),
  sum: reduction('ReduceSum'),
  reshape: ({ inputs, output }, values) => reshape(values.asPlain(inputs[0]!), output.shape),
  transpose: (operator, values) => transpose(values.asPlain(operator.inputs[0]!), integersOf(operator, 1)),
  concatenate: ({ inputs, output, options }, values) =>
    emit(
      'Concat',
      inputs.map((tensor) => values.asPlain(tensor)),
      { shape: output.shape },
      { axis: options?.integer(0) ?? 0 },
    ),
  slice,
  convolve: dense,
};

const PLANAR: Partial<Record<OperatorName, Translation>> = {
  add: ({ inputs }, values) =>
    emit(
      'Add',
      inputs.map((tensor) => values.asPlanar(tensor)),
    ),
  convolve,
  convolveDepthwise: convolve,
  maxPool,
  pad,
  prelu,
  relu: ({ inputs }, values) => emit('Relu', [values.asPlanar(inputs[0]!)]),
};

/** Which of an operator's options names the activation that follows it. */
const ACTIVATION_FIELDS: Partial<Record<OperatorName, number>> = {
  add: 0,
  subtract: 0,
  multiply: 0,
  divide: 0,
  concatenate: 1,
  convolve: 3,
  convolveDepthwise: 4,
  maxPool: 5,
};

const RELU = 1;

function activate(value: Value, { name, options }: Operator): Value {
  const field = ACTIVATION_FIELDS[name];
  const activation = field === undefined ? 0 : options?.byte(field);
  if (!activation) return value;
  if (activation !== RELU) throw new Error(`TFLite's activation ${activation} is not supported`);
  return emit('Relu', [value]);
}

function worksOnPlanes({ name, inputs, options }: Operator, values: Values): boolean {
  if (name === 'add') return inputs.every((tensor) => values.isPlanar(tensor));
  if (name !== 'convolve') return name in PLANAR;
  const sizes = [...inputs[1]!.shape.slice(1, 3), options!.integer(1), options!.integer(2)];
  return values.isPlanar(inputs[0]!) || sizes.some((size) => size > 1);
}

/** The same graph for ONNX, except that an image comes in as planes: [1, channels, height, width]. */
export function translate(graph: TfliteGraph): Graph {
  const values = new Values();
  const isImage = graph.input.shape.length === 4;
  const source = input(isImage ? planarShape(graph.input.shape) : graph.input.shape);
  values.set(graph.input, source, isImage);
  for (const operator of widenBottlenecks(graph)) {
    const isPlanar = worksOnPlanes(operator, values);
    const translation = (isPlanar ? PLANAR : PLAIN)[operator.name]!;
    values.set(operator.output, activate(translation(operator, values), operator), isPlanar);
  }
  return { inputs: [source], outputs: graph.outputs.map((tensor) => values.asPlain(tensor)) };
}
