import { sizeOf } from '@noisegrid/engine';
import { adamSchedule, adamState, classifier, Network, trainingStep } from '@noisegrid/models';
import { Random } from '@noisegrid/noise';
import * as tf from '@tensorflow/tfjs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compiled, eager, expectClose, runOnce } from '../../../fixtures/engines.ts';
import { cases, reference } from '../../../fixtures/files.ts';
import { fusionChecks } from '../src/conformance.ts';
import { heldOutAccuracy } from '../src/held-out.ts';
import { checkFusion, fusions } from '../src/index.ts';

const SUBSETS = [
  ['text', 'audio', 'face'],
  ['text', 'audio'],
  ['text', 'face'],
  ['audio', 'face'],
];
const trials = (modalities) =>
  fc.record({
    widths: fc.record(
      Object.fromEntries(modalities.map((modality) => [modality, fc.integer({ min: 3, max: 12 })])),
    ),
    classes: fc.integer({ min: 2, max: 5 }),
    seed: fc.nat(),
  });

const models = [
  ['classifier', ['text'], classifier],
  ...Object.entries(fusions).flatMap(([name, fusion]) =>
    SUBSETS.map((modalities) => [name, modalities, fusion]),
  ),
];

describe.each(models)('%s of %j', (_, modalities, fusion) => {
  test.each(fusionChecks)('$check', async ({ run }) => {
    const property = fc.asyncProperty(
      trials(modalities),
      async (trial) => void expect(await run(fusion, trial, { engine: compiled, eager })).toBeUndefined(),
    );
    await fc.assert(property, { ...cases(1), endOnFailure: true });
  });
});

test('the checks catch a fusion that mixes the cells of a grid', async () => {
  const leaky = {
    ...fusions.early,
    join: (branches, layers) =>
      fusions.early.join(
        branches.map(([x]) => [tf.sub(x, tf.mean(x, -2, true))]),
        layers,
      ),
  };
  expect(await checkFusion(leaky, ['text', 'audio'])).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ message: expect.stringMatching(/differs from that cell/), fatal: true }),
      expect.objectContaining({
        message: expect.stringMatching(/change with the other cells/),
        fatal: false,
      }),
    ]),
  );
});

// The formula of fixtures/reference/make.py.
const pattern = (name, length, scale) =>
  Float32Array.from(
    { length },
    (_, at) => scale * Math.sin(at * at * 0.37 + Buffer.from(name).reduce((a, b) => a + b)),
  );
const { rows, steps, models: expected } = reference('fusions');

describe.each(expected)('$fusion on $widths', ({ fusion, widths, probabilities, trained }) => {
  const network = new Network(fusions[fusion], widths, 3);
  const start = Array.from(network.weights, ([name, { shape }]) => pattern(name, sizeOf(shape), 0.15));
  const inputs = network.modalities.flatMap((modality) => [
    pattern(modality, rows * widths[modality], 2),
    new Float32Array(rows).fill(1),
  ]);
  const predicted = (weights) =>
    runOnce(
      compiled,
      (all) => [network.probabilities(all.slice(weights.length), network.bind(all), tf.zeros([3]))],
      [...network.weightShapes, ...network.inputShapes(rows)],
      [...weights, ...inputs],
    );

  test("equals PyTorch's on equal weights", async () => {
    expectClose(await predicted(start), [Float32Array.from(probabilities)], 1e-5);
  });

  test.skipIf(!trained)('and still does after steps of Adam', async () => {
    const targets = Float32Array.from(
      { length: 3 * rows },
      (_, at) => Number(at % 3 === Math.floor(at / 3) % 3) / rows,
    );
    const batch = [...inputs, targets, ...network.masks.map((size) => new Float32Array(rows * size).fill(1))];
    const stacked = batch.map((values) =>
      Float32Array.from({ length: steps * values.length }, (_, at) => values[at % values.length]),
    );
    const state = await (
      await compiled.compileLoop(...trainingStep(network, rows))
    ).run([...adamState(start), ...adamSchedule(0, steps), ...stacked]);
    expectClose(await predicted(state.slice(0, start.length)), [Float32Array.from(trained)], 1e-4);
  });
});

test('late fusion averages only the modalities that are present', async () => {
  const network = new Network(fusions.late, { text: 2, audio: 2 }, 3);
  const weights = network.initialWeights([1]);
  const run = async (own, inputs) => {
    const program = await compiled.compile(
      (all, constants) => [own.probabilities(all, own.bind(constants), tf.zeros([3]))],
      own.inputShapes(1),
      own.constants(weights),
    );
    return program.run(inputs.map((values) => Float32Array.from(values)));
  };
  expectClose(
    await run(network, [[1, 2], [1], [0, 1], [0]]),
    await run(new Network(classifier, { text: 2 }, 3), [[1, 2], [1]]),
    1e-6,
  );
});

test('adaptive fusion mutes a modality whose input is unlike any in training, and its control does not', async () => {
  const weightsOn = async (fusion, audio) => {
    const network = new Network(fusion, { text: 2, audio: 2 }, 3);
    const fn = (inputs, constants) =>
      network.branches(inputs, network.bind(constants)).map(([, weight]) => weight);
    const program = await compiled.compile(
      fn,
      network.inputShapes(1),
      network.constants(network.initialWeights([1])),
    );
    return (await program.run([[1, 0], [1], [audio, 0], [1]].map((values) => Float32Array.from(values)))).map(
      ([weight]) => weight,
    );
  };
  expect([
    await weightsOn(fusions.adaptive, 1),
    await weightsOn(fusions.adaptive, 20),
    await weightsOn(fusions['adaptive-constant'], 20),
  ]).toEqual([
    [1, 1],
    [1, expect.closeTo(0, 3)],
    [1, 1],
  ]);
});

test('tensor and cross-attention fusion learn an interaction that late fusion cannot', async () => {
  const random = new Random('interaction');
  const signs = Array.from({ length: 1000 }, () => [random.below(2), random.below(2)]);
  const featuresOf = (side) =>
    signs.map((own) => [2 * own[side] - 1 + 0.2 * random.normal(), random.normal()]);
  const [features, labels] = [{ text: featuresOf(0), audio: featuresOf(1) }, signs.map(([a, b]) => a ^ b)];
  for (const name of ['tensor', 'cross-attention'])
    expect(
      await heldOutAccuracy(compiled, fusions[name], { features, labels, seed: 1 }),
      name,
    ).toBeGreaterThan(0.95);
  // A sum of two opinions can get three of the four corners at best.
  expect(await heldOutAccuracy(compiled, fusions.late, { features, labels, seed: 1 })).toBeLessThan(0.8);
});
