import { Random } from '@noisegrid/noise';
import { expect, test } from 'vitest';
import { RECIPES, trainingOptions } from '../src/index.ts';
import { dropoutMask } from '../src/masks.ts';

test.each([
  ['steady', 100, 128, 9],
  ['steady', 6600, 256, 3],
  ['steady', 300_000, 512, 3],
  ['paper', 300_000, 128, 10],
])('%s on %i rows has batches of %i and a patience of %i', (recipe, rows, batch, patience) => {
  expect(trainingOptions({ recipe }, rows)).toEqual({ recipe, batch, patience });
});

test("a study's own batch and patience are kept", () => {
  const given = { recipe: 'steady', batch: 32, patience: 20 };
  expect(trainingOptions(given, 6600)).toEqual(given);
});

test('the steady rate holds for three rounds, however many epochs they take, and then falls by a fifth in each', () => {
  const sharesAt = (rows, epochs) => {
    const { pace } = RECIPES.steady.schedule(rows, 128);
    return epochs.map((epoch) => pace(epoch).rate / pace(1).rate);
  };
  const expected = [1, 0.8, 0.64].map((share) => expect.closeTo(share, 9));
  expect(sharesAt(5000, [3, 4, 5])).toEqual(expected);
  expect(sharesAt(1000, [9, 12, 15])).toEqual(expected);
});

test('a dropout mask keeps half, and does not depend on the masks that were drawn before', () => {
  const first = dropoutMask(10_000, new Random(1)).slice();
  expect(new Set(first)).toEqual(new Set([0, 2]));
  expect(first.reduce((a, b) => a + b) / first.length).toBeCloseTo(1, 1);
  expect(dropoutMask(1_000_000, new Random(2)).subarray(0, 10_000)).not.toEqual(first);
  expect(dropoutMask(10_000, new Random(1))).toEqual(first);
});
