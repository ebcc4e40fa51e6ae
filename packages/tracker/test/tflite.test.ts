import { encodeModel } from '@noisegrid/engine';
import { expect, test } from 'vitest';
import { openNetwork } from '../src/network.ts';
import { widenBottlenecks } from '../src/tflite/bottlenecks.ts';
import { readTflite } from '../src/tflite/read.ts';
import { translate } from '../src/tflite/translate.ts';
import { tfliteBuilder } from './tflite-file.ts';

async function run(file, values) {
  const graph = translate(readTflite(file));
  const network = await openNetwork(encodeModel(graph, ['in', 'out']), ['out']);
  return [...(await network(Float32Array.from(values), [...graph.inputs[0].shape])).out];
}

const range = (length) => [...Array(length).keys()];
const wave = (length, seed) => range(length).map((index) => Math.sin(seed + index * index));
const closeTo = (values) => values.map((value) => expect.closeTo(value, 3));

/** The definition of a convolution padded as "same", on a square [y][x][channel]. */
function convolved(image, { weights, bias, kernel, stride, isDepthwise }) {
  const side = image.length / stride;
  const channels = image[0][0].length;
  const margin = Math.floor((kernel - stride) / 2);
  function sumAt(y, x, filter) {
    let sum = bias[filter];
    for (const tap of range(kernel * kernel)) {
      const pixel =
        image[y * stride + Math.floor(tap / kernel) - margin]?.[x * stride + (tap % kernel) - margin];
      if (!pixel) continue;
      if (isDepthwise) sum += pixel[filter] * weights[tap * channels + filter];
      else
        for (const channel of range(channels))
          sum += pixel[channel] * weights[(filter * kernel * kernel + tap) * channels + channel];
    }
    return sum;
  }
  return range(side).map((y) => range(side).map((x) => bias.map((_, filter) => sumAt(y, x, filter))));
}

const mapPixels = (image, change) => image.map((row, y) => row.map((pixel, x) => change(pixel, y, x)));

test.each([
  { inner: 4, isWidened: true },
  { inner: 16, isWidened: false },
])(
  'a residual block with $inner inner channels gives what its definition gives',
  async ({ inner, isWidened }) => {
    const builder = tfliteBuilder([1, 8, 8, 3]);
    const planes = wave(3 * 64, 0);
    const picture = range(8).map((y) =>
      range(8).map((x) => range(3).map((channel) => planes[64 * channel + 8 * y + x])),
    );
    const shapeOf = (image) => [1, image.length, image.length, image[0][0].length];
    const step = (name, inputs, image, options?) => ({
      image,
      tensor: builder.add(name, inputs, shapeOf(image), options),
    });

    function convolve({ tensor, image }, filters, { kernel = 1, stride = 1, isDepthwise = false } = {}) {
      const shape = [isDepthwise ? 1 : filters, kernel, kernel, image[0][0].length];
      const weights = wave(
        shape.reduce((count, size) => count * size),
        tensor,
      );
      const bias = wave(filters, tensor + 1);
      const inputs = [tensor, builder.floats(shape, weights), builder.floats([filters], bias)];
      const result = convolved(image, { weights, bias, kernel, stride, isDepthwise });
      return step(isDepthwise ? 'convolveDepthwise' : 'convolve', inputs, result, { 1: stride, 2: stride });
    }

    const stem = convolve({ tensor: 0, image: picture }, 16, { kernel: 3, stride: 2 });
    const squeezed = convolve(stem, inner, { kernel: 2, stride: 2 });
    const slopes = wave(inner, 5).map((slope) => 3 * slope);
    const bent = mapPixels(squeezed.image, (pixel) =>
      pixel.map((value, channel) => (value < 0 ? slopes[channel] * value : value)),
    );
    const activated = step('prelu', [squeezed.tensor, builder.floats([1, 1, inner], slopes)], bent);
    const expanded = convolve(convolve(activated, inner, { kernel: 3, isDepthwise: true }), 32);

    const largest = mapPixels(expanded.image, (_, y, x) =>
      range(16).map((channel) =>
        Math.max(...range(4).map((tap) => stem.image[2 * y + (tap >> 1)][2 * x + (tap & 1)][channel])),
      ),
    );
    const pooled = step('maxPool', [stem.tensor], largest, { 1: 2, 2: 2, 3: 2, 4: 2 });
    const withZeros = mapPixels(largest, (pixel) => range(32).map((channel) => pixel[channel] ?? 0));
    const padded = step('pad', [pooled.tensor, builder.integers(0, 0, 0, 0, 0, 0, 0, 16)], withZeros);
    const sums = mapPixels(withZeros, (pixel, y, x) =>
      pixel.map((value, channel) => value + expanded.image[y][x][channel]),
    );
    const file = builder.file(step('add', [padded.tensor, expanded.tensor], sums).tensor);

    expect(await run(file, planes)).toEqual(closeTo(sums.flat(2)));
    expect(widenBottlenecks(readTflite(file)).some(({ name }) => name === 'relu')).toBe(isWidened);
  },
);

test('rows are normalised, mixed, joined and sliced', async () => {
  const { add, floats, integers, file } = tfliteBuilder([1, 2, 2]);
  const mean = add('mean', [0, integers(-1)], [1, 2, 1], { 0: 1 });
  const squares = add('sum', [add('squaredDifference', [0, mean], [1, 2, 2]), integers(2)], [1, 2, 1], {
    0: 1,
  });
  const centred = add('add', [0, add('negate', [mean], [1, 2, 1])], [1, 2, 2]);
  const unit = add('multiply', [centred, add('inverseRoot', [squares], [1, 2, 1])], [1, 2, 2]);
  const signs = add('divide', [unit, add('root', [floats([], [0.5])], [])], [1, 2, 2]);
  // [[-1, 1], [1, -1]] becomes [[-1, 0], [1, -2]], and is then transposed.
  const shifted = add('subtract', [signs, floats([2], [0, 1])], [1, 2, 2]);
  const turned = add(
    'transpose',
    [add('reshape', [shifted], [1, 1, 2, 2]), integers(0, 1, 3, 2)],
    [1, 1, 2, 2],
  );
  const mixed = add(
    'convolve',
    [turned, floats([2, 1, 1, 2], [1, 2, -3, -1]), floats([2], [1, 0.5])],
    [1, 1, 2, 2],
    { 1: 1, 2: 1, 3: 1 },
  );
  const joined = add('concatenate', [mixed, floats([1, 1, 1, 2], [7, 8])], [1, 1, 3, 2], { 0: -2 });
  const sliced = add(
    'slice',
    [joined, integers(9, 0, 0, 0), integers(0, 0, 2, 0), integers(1, 1, 1, 1)],
    [1, 1, 2, 2],
    { 0: 1, 1: 11 },
  );
  const scores = await run(file(add('logistic', [sliced], [1, 1, 2, 2])), [1, 5, 9, 3]);
  expect(scores).toEqual(closeTo([2, 2.5, 0, 2.5].map((logit) => 1 / (1 + Math.exp(-logit)))));
});

test('half-precision weights are widened exactly', async () => {
  const { add, constant, file } = tfliteBuilder([5]);
  const halves = constant([5], Uint16Array.of(0x3c00, 0xc100, 0x7bff, 0x0001, 0x0400));
  const product = add('multiply', [0, add('dequantise', [halves], [5])], [5]);
  expect(await run(file(product), [1, 1, 1, 1, 1])).toEqual([1, -2.5, 65_504, 2 ** -24, 2 ** -14]);
});

test('what cannot be translated is refused', () => {
  const unknown = tfliteBuilder([2]);
  expect(() => readTflite(unknown.file(unknown.add(25, [0], [2])))).toThrow('operator 25');
  const clipped = tfliteBuilder([2]);
  expect(() => translate(readTflite(clipped.file(clipped.add('add', [0, 0], [2], { 0: 3 }))))).toThrow(
    'activation 3',
  );
  expect(() => readTflite(Buffer.from('a web page'))).toThrow('not in the TFLite format');
});
