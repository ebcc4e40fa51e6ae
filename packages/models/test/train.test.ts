import { openEngine } from '@noisegrid/engine';
import { argmax, confusionOf, macroF1 } from '@noisegrid/metrics';
import { Random } from '@noisegrid/noise';
import { expect, test } from 'vitest';
import {
  classifier,
  fitScaling,
  inputBuffers,
  makeFolds,
  nearestNeighbours,
  Network,
  PAPER_TRAINING,
  predict,
  scalerOf,
  smote,
  train,
  writeExample,
} from '../src/index.ts';
import { sourceOf, termsOf } from './sources.ts';

const engine = await openEngine('onnx');
const random = new Random('train');
const noise = (rows, width) =>
  Array.from({ length: rows }, () => Array.from({ length: width }, () => random.normal()));

function written(source, example) {
  const inputs = inputBuffers([source], 1);
  writeExample([source], { copy: 0, ...example }, inputs, 0);
  return inputs.flatMap((values) => Array.from(values, (value) => value + 0));
}

test.each([0, 2, 9])(
  'scaling sees only training rows, and missing is the mean plus a flag that counts only if it varied (%i rows kept)',
  (remembered) => {
    const rows = [
      [1, 7, 2],
      [3, 7, NaN],
      [1000, 9, 4],
      [NaN, NaN, NaN],
    ];
    const source = sourceOf(rows, { parts: [2, 1], training: [0, 1], remembered });
    // Three features, two flags, and whether anything is present.
    expect([...rows.keys(), 0].map((utterance) => written(source, { utterance }))).toEqual([
      [-1, 0, 0, 0, 0, 1],
      [1, 0, 0, 0, 1, 1],
      [998, 0, 0, 0, 0, 1],
      [0, 0, 0, 0, 1, 0],
      [-1, 0, 0, 0, 0, 1],
    ]);
  },
);

test('SMOTE moves the parts that both rows have, and copies the flags', () => {
  const source = sourceOf(
    [
      [-1, -1],
      [1, 1],
      [-1, NaN],
      [1, NaN],
    ],
    { parts: [1, 1] },
  );
  expect(
    [
      [0, 1],
      [0, 3],
      [3, 0],
    ].map(([utterance, toward]) => written(source, { utterance, toward, share: 0.25 })),
  ).toEqual([
    [-0.5, -0.5, 0, 0, 1],
    [-0.5, -1, 0, 0, 1],
    [0.5, 0, 0, 1, 1],
  ]);
});

test('a blend of two sentences lies between them, and a sentence with no words is missing', () => {
  const { rows } = termsOf([['a', 'b'], ['b', 'c'], []], false);
  const source = {
    table: { rows, variants: 1, index: [0, 1, 2] },
    variants: [0],
    scaler: scalerOf({ rows }, fitScaling(rows, [0, 1, 2])),
  };
  const [first, second] = [0, 1].map((utterance) => written(source, { utterance }));
  expect(written(source, { utterance: 0, toward: 1, share: 0.25 })).toEqual(
    first.map((value, at) => expect.closeTo(0.75 * value + 0.25 * second[at], 5)),
  );
  expect(written(source, { utterance: 2 })).toEqual([0, 0, 0, 0, 0, 0, 1, 0]);
});

test('neighbours are those of a plain search', async () => {
  const source = sourceOf(noise(300, 4));
  const points = Array.from({ length: 300 }, (_, utterance) => written(source, { utterance }));
  const distance = (a, b) => Math.hypot(...points[a].map((value, at) => value - points[b][at]));
  const expected = points.map((_, own) =>
    [...points.keys()]
      .filter((other) => other !== own)
      .sort((a, b) => distance(own, a) - distance(own, b))
      .slice(0, 5),
  );
  expect(await nearestNeighbours(engine, [source], [...points.keys()], 0)).toEqual(expected);
});

test('SMOTE balances classes of 5 and 2 from their own rows, and steps aside for 1 and 0', async () => {
  const labels = [...Array.from({ length: 20 }, () => 0), 1, 1, 1, 1, 1, 2, 2, 4];
  const examples = await smote(
    engine,
    [sourceOf(noise(labels.length, 3))],
    labels,
    [...labels.keys()],
    0,
    random,
  );
  expect(
    [0, 1, 2, 3, 4].map((label) => examples.filter(({ utterance }) => labels[utterance] === label).length),
  ).toEqual([20, 20, 20, 0, 1]);
  expect(
    examples.filter(
      ({ utterance, toward }) =>
        toward !== undefined && (toward === utterance || labels[toward] !== labels[utterance]),
    ),
  ).toEqual([]);
});

async function crossValidate(rows, labels, options = PAPER_TRAINING) {
  const answers = [];
  for (const fold of makeFolds(
    labels.map((_, row) => row % 10),
    labels,
    5,
    [1],
  )) {
    const sources = [sourceOf(rows, { training: fold.fit })];
    const network = new Network(classifier, { audio: sources[0].scaler.width }, 3);
    const fit = await train(engine, network, { sources, labels, ...fold }, options, [1]);
    const probabilities = await predict(
      engine,
      network,
      fit,
      sources,
      fold.test.map((utterance) => ({ utterance, copy: 0 })),
    );
    fold.test.forEach((row, at) => (answers[row] = argmax(probabilities, 3 * at, 3)));
  }
  return { answers, score: macroF1(confusionOf(labels, answers, 3), 3) };
}

const skewed = Array.from({ length: 1000 }, () => random.uniform()).map((draw) =>
  draw < 0.86 ? 0 : draw < 0.95 ? 1 : 2,
);

test('random features with labels at 86/9/5 score at chance, with one prediction for each real row', async () => {
  const { answers, score } = await crossValidate(noise(1000, 20), skewed);
  expect(answers.filter(Number.isInteger)).toHaveLength(1000);
  expect(score).toBeLessThan(0.39);
});

test('a planted signal is learned, beside a constant feature', async () => {
  expect(
    (
      await crossValidate(
        noise(1000, 3).map((row, at) => [...row.with(skewed[at], 4 + row[skewed[at]]), 7]),
        skewed,
      )
    ).score,
  ).toBeGreaterThan(0.9);
});

test('a last batch of one trains, the same seed gives the same weights, and no input gives the prior from before SMOTE', async () => {
  const labels = [0, 0, 0, 1, 1, 2, 0, 1, 0];
  const sources = [sourceOf([...noise(8, 2), [NaN, NaN]])];
  const network = new Network(classifier, { audio: 3 }, 3);
  const fit = () =>
    train(
      engine,
      network,
      { sources, labels, fit: [0, 1, 2, 3, 4, 5], validation: [6, 7] },
      { epochs: 3, patience: 3, batch: 6, recipe: 'paper' },
      [1],
    );
  const first = await fit();
  expect(await fit()).toEqual(first);
  expect(await predict(engine, network, first, sources, [{ utterance: 8, copy: 0 }])).toEqual(
    Float32Array.of(3 / 6, 2 / 6, 1 / 6),
  );
});
