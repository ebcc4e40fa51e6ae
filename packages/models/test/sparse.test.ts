import { Random } from '@noisegrid/noise';
import * as tf from '@tensorflow/tfjs-core';
import { expect, test } from 'vitest';
import { compiled, eager, expectClose } from '../../../fixtures/engines.ts';
import {
  classifier,
  fitScaling,
  layerwiseRule,
  networkFor,
  optimiser,
  predict,
  scalerOf,
} from '../src/index.ts';
import { termsOf } from './sources.ts';

const random = new Random('sparse');
const wordsOf = (length) => Array.from({ length }, () => `w${Math.floor(400 * random.uniform() ** 3)}`);

function sourceOf(sentences, remembered = 0) {
  const { rows } = termsOf(sentences, false);
  const table = { rows, variants: 1, index: Int32Array.from(sentences.keys()) };
  return {
    table,
    variants: [0],
    scaler: scalerOf(table, fitScaling(rows, [...sentences.keys()]), { remembered }),
  };
}

// The first is missing, and the second outgrows the usual room for a batch's entries.
const sentences = [[], wordsOf(120), ...Array.from({ length: 300 }, () => wordsOf(1 + random.below(3)))];
const labels = sentences.map((_, row) => row % 3);
const sparse = sourceOf(sentences, sentences.length);
const dense = { ...sparse, scaler: { ...sourceOf(sentences).scaler, sparse: undefined } };
const examples = Array.from({ length: 21 }, (_, utterance) =>
  utterance % 4 === 3 ? { utterance, copy: 0, toward: utterance - 3, share: 0.3 } : { utterance, copy: 0 },
);

/** It needs the whole matrix, and not only its product. */
const squashing = {
  ...classifier,
  branch: (input, layers) => classifier.branch({ ...input, features: tf.tanh(input.features) }, layers),
};

async function learned(engine, fusion, source) {
  const network = networkFor(fusion, ['text'], [source], 3);
  const learner = optimiser(engine, network, { batch: 8, seed: [1], rule: layerwiseRule });
  await learner.pass([source], labels, examples, { rate: 0.01 });
  const fit = { weights: learner.weights(), prior: [0.5, 0.3, 0.2] };
  return [fit.weights['text.first.weight'], await predict(engine, network, fit, [source], examples)];
}

test('short sentences are sparse, and long ones are not', () => {
  expect(sparse.scaler.sparse).toBeDefined();
  expect(sourceOf(Array.from({ length: 50 }, () => wordsOf(80))).scaler.sparse).toBeUndefined();
});

test.each([
  ['in a product', compiled, classifier],
  ['in any other use', compiled, squashing],
  ['on the eager engine', eager, classifier],
])('sparse text trains and predicts as dense text does, %s', async (_, engine, fusion) => {
  expectClose(await learned(engine, fusion, sparse), await learned(compiled, fusion, dense));
});

test("a sparse row's probabilities do not depend on its batch-mates", async () => {
  const network = networkFor(classifier, ['text'], [sparse], 3);
  const fit = { weights: network.initialWeights([1]), prior: [0.5, 0.3, 0.2] };
  const probabilitiesOf = (rows) =>
    predict(
      compiled,
      network,
      fit,
      [sparse],
      rows.map((utterance) => ({ utterance, copy: 0 })),
    );
  const crowded = await probabilitiesOf([...Array(20).fill(1), 5]);
  expect(crowded.slice(-3)).toEqual(await probabilitiesOf([5]));
});
