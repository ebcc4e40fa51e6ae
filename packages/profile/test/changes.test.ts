import { Random } from '@noisegrid/noise';
import { expect, test } from 'vitest';
import { changesBetween } from '../src/index.ts';

const random = new Random('timings');
const profileAt = (rate, noise) => ({
  timings: Array.from({ length: 12 }, (_, model) => ({
    model,
    engine: 'onnx',
    work: 'grid',
    rounds: Array.from({ length: 5 }, () => rate * Math.exp(noise * random.normal())),
  })),
});
const verdicts = (rate, noise) =>
  new Set(changesBetween(profileAt(100, noise), profileAt(rate, noise)).map(({ verdict }) => verdict));

test('a real change is told from noise', () => {
  expect([verdicts(150, 0.02), verdicts(60, 0.02), verdicts(104, 0.001)]).toEqual([
    new Set(['faster']),
    new Set(['slower']),
    new Set(['within noise']),
  ]);
});

test('very noisy timings of the same code rarely show any change at all', () => {
  expect(
    Array.from({ length: 400 }, () => verdicts(100, 0.3)).filter(({ size }) => size > 1).length / 400,
  ).toBeLessThanOrEqual(0.05);
});
