import { fusions } from '@noisegrid/fusion';
import { trainingOptions } from '@noisegrid/models';
import { expect, test } from 'vitest';
import { linearCosts } from '../src/models/linear-costs.ts';
import { networkCosts } from '../src/models/network-costs.ts';
import { stepsSeconds } from '../src/run/duration.ts';

const EVEN = { products: 1, usual: 1 };
const step = (key, seconds, more) => ({ key, seconds, needs: [], ...more });

test('more workers cannot shorten steps that follow one another', () => {
  const words = step('words', 20);
  const gathered = step('gathered', 0, { needs: [words] });
  const fits = [1, 2, 3, 4].map((fold) => step(`fit ${fold}`, 5, { needs: [gathered] }));
  const steps = [...fits, gathered, words];
  expect(stepsSeconds(steps, 1, EVEN)).toBe(40);
  expect(stepsSeconds(steps, 3, EVEN)).toBe(30);
  expect(stepsSeconds(steps, 1e6, EVEN)).toBeCloseTo(25);
  expect(stepsSeconds(fits, 1e6, EVEN)).toBeCloseTo(5);
});

test("each step is slowed by what it depends on, and a GPU's run one at a time", () => {
  const slowness = { products: 4, usual: 2 };
  expect(stepsSeconds([step('fit', 1)], 1, slowness)).toBe(2);
  expect(stepsSeconds([step('embed', 1, { device: 'cpu' })], 1, slowness)).toBe(4);
  const onGpu = ['a', 'b', 'c'].map((key) => step(key, 1, { device: 'gpu' }));
  expect(stepsSeconds(onGpu, 8, slowness)).toBe(3);
});

test.each([
  ['linear', linearCosts],
  ['network', (sizes, classes) => networkCosts(fusions.early, sizes, classes)],
])("a %s fit on an encoder's vectors costs more than on as many terms", (_, costsOf) => {
  const options = trainingOptions({ epochs: 100, recipe: 'steady' }, 6000);
  const secondsOf = (isSparse) => costsOf({ text: { width: 768, isSparse } }, 3).fit([6000], 1, options);
  expect(secondsOf(false)).toBeGreaterThan(1.5 * secondsOf(true));
});
