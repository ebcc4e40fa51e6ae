// The operators that work on planes. The numbers of their options are fixed by TFLite's schema.
import { emit, type Value } from '@noisegrid/engine';
import { constant, planarShape, transpose, type Values } from './layout.ts';
import type { Operator } from './read.ts';

/** The strides and padding of a sliding window. An odd pixel of padding goes at the end. */
function windowOf(
  { inputs, output, options }: Operator,
  kernel: number[],
): Record<string, { ints: number[] }> {
  const strides = [options!.integer(2), options!.integer(1)];
  const padding = strides.map((stride, axis) => {
    const covered = (output.shape[axis + 1]! - 1) * stride + kernel[axis]!;
    return Math.max(0, covered - inputs[0]!.shape[axis + 1]!);
  });
  const before = padding.map((total) => Math.floor(total / 2));
  const after = padding.map((total) => Math.ceil(total / 2));
  return {
    kernel_shape: { ints: kernel },
    strides: { ints: strides },
    pads: { ints: [...before, ...after] },
  };
}

export function convolve(operator: Operator, values: Values): Value {
  const [image, weights, bias] = operator.inputs;
  const isDepthwise = operator.name === 'convolveDepthwise';
  const dilations = (isDepthwise ? [5, 6] : [4, 5]).map((field) => operator.options!.integer(field));
  if (Math.max(...dilations) > 1) throw new Error('a dilated convolution is not supported');
  const filters = transpose(constant(weights!), isDepthwise ? [3, 0, 1, 2] : [0, 3, 1, 2]);
  return emit(
    'Conv',
    [values.asPlanar(image!), filters, constant(bias!)],
    { shape: planarShape(operator.output.shape) },
    { ...windowOf(operator, weights!.shape.slice(1, 3)), group: isDepthwise ? image!.shape[3]! : 1 },
  );
}

export function maxPool(operator: Operator, values: Values): Value {
  const { inputs, output, options } = operator;
  const window = windowOf(operator, [options!.integer(4), options!.integer(3)]);
  return emit('MaxPool', [values.asPlanar(inputs[0]!)], { shape: planarShape(output.shape) }, window);
}

/** Adds empty channels after the others. As a convolution, this keeps the sums that follow in the runtime's blocked layout. */
export function pad({ inputs, output }: Operator, values: Values): Value {
  if (inputs[1]!.data!.slice(0, -1).some((amount) => amount !== 0))
    throw new Error('padding is supported only after the last channel');
  const channels = inputs[0]!.shape[3]!;
  const padded = output.shape[3]!;
  const identity = new Float32Array(padded * channels);
  for (let channel = 0; channel < channels; channel++) identity[channel * channels + channel] = 1;
  const filters = constant({ shape: [padded, channels, 1, 1], data: identity });
  return emit('Conv', [values.asPlanar(inputs[0]!), filters], { shape: planarShape(output.shape) });
}

function scaleChannels(image: Value, factors: Float32Array): Value {
  const filters = constant({ shape: [factors.length, 1, 1, 1], data: factors });
  return emit('Conv', [image, filters], {}, { group: factors.length });
}

/**
 * x + (1 − slope) · relu(−x), as two convolutions. The runtime fuses the Relu and the sum into them and keeps its
 * blocked layout, while its own PRelu takes several times as long as all the rest of the mesh.
 */
export function prelu({ inputs, output }: Operator, values: Values): Value {
  const image = values.asPlanar(inputs[0]!);
  const slopes = inputs[1]!.data!;
  if (slopes.length !== output.shape[3]) throw new Error('a PReLU needs one slope for each channel');
  const belowZero = emit('Relu', [scaleChannels(image, new Float32Array(slopes.length).fill(-1))]);
  const corrections = Float32Array.from(slopes, (slope) => 1 - slope);
  return emit('Add', [scaleChannels(belowZero, corrections), image]);
}
