import type { Operator, Tensor, TfliteGraph } from './read.ts';

/** The runtime works on up to this many channels at once, so fewer cost as much. */
const BLOCK = 16;

const STEPS = ['convolve', 'prelu', 'convolveDepthwise', 'convolve'];

type Bottleneck = [squeeze: Operator, prelu: Operator, depthwise: Operator, expand: Operator];

/** The tensor followed along `axis` by a copy, whose values are multiplied by `factor` of their place on that axis. */
function doubled({ shape, data }: Tensor, axis: number, factor: (channel: number) => number): Tensor {
  const channels = shape[axis]!;
  const stride = shape.slice(axis + 1).reduce((count, size) => count * size, 1);
  const run = channels * stride;
  const values = new Float32Array(2 * data!.length);
  for (const [index, value] of data!.entries()) {
    const target = index + Math.floor(index / run) * run;
    values[target] = value;
    values[target + run] = value * factor(Math.floor(index / stride) % channels);
  }
  return { shape: shape.with(axis, 2 * channels), data: values };
}

/** PReLU(x) is relu(x) − slope · relu(−x). The two halves get channels of their own, which the last convolution adds up. */
function widen([squeeze, prelu, depthwise, expand]: Bottleneck): Operator[] {
  const wider = ({ output }: Operator): Tensor => ({ shape: output.shape.with(3, 2 * output.shape[3]!) });
  const signed = wider(squeeze);
  const rectified = wider(prelu);
  const filtered = wider(depthwise);
  const slopes = prelu.inputs[1]!.data!;
  const bothSigns = squeeze.inputs.slice(1).map((weights) => doubled(weights, 0, () => -1));
  const filters = doubled(depthwise.inputs[1]!, 3, (channel) => -slopes[channel]!);
  const bias = doubled(depthwise.inputs[2]!, 0, () => 0);
  const bothHalves = doubled(expand.inputs[1]!, 3, () => 1);
  return [
    { ...squeeze, inputs: [squeeze.inputs[0]!, ...bothSigns], output: signed },
    { name: 'relu', inputs: [signed], output: rectified },
    { ...depthwise, inputs: [rectified, filters, bias], output: filtered },
    { ...expand, inputs: [filtered, bothHalves, expand.inputs[2]!] },
  ];
}

function isNarrowBottleneck(chain: Operator[]): chain is Bottleneck {
  if (chain.map(({ name }) => name).join() !== STEPS.join()) return false;
  const [squeeze, prelu, depthwise] = chain as Bottleneck;
  const channels = prelu.inputs[1]!.data!.length;
  const isChained = chain.slice(1).every(({ inputs }, step) => inputs[0] === chain[step]!.output);
  const isActivated = Boolean(squeeze.options!.byte(3) || depthwise.options!.byte(4));
  const isNarrow =
    2 * channels <= BLOCK && [squeeze, depthwise].every(({ output }) => output.shape[3] === channels);
  return isChained && isNarrow && !isActivated;
}

/** The graph's operators, with a faster way to the output of each narrow bottleneck. Its old steps fall away unless something else reads them. */
export function widenBottlenecks({ operators }: TfliteGraph): Operator[] {
  return operators.flatMap((operator, index) => {
    const chain = operators.slice(Math.max(0, index + 1 - STEPS.length), index + 1);
    return isNarrowBottleneck(chain) ? widen(chain) : [operator];
  });
}
