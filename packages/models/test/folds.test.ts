import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeFolds } from '../src/index.ts';

const corpus = fc
  .array(fc.array(fc.nat(2), { minLength: 1, maxLength: 15 }), { minLength: 5, maxLength: 14 })
  .map((own) => ({ labels: own.flat(), groups: own.flatMap((rows, group) => rows.map(() => group)) }));
const sorted = (rows) => rows.toSorted((a, b) => a - b);

test('folds partition the rows and split no group, not even for validation', () => {
  fc.assert(
    fc.property(corpus, fc.integer({ min: 2, max: 5 }), fc.nat(), ({ groups, labels }, count, seed) => {
      const folds = makeFolds(groups, labels, count, [seed]);
      expect(folds).toHaveLength(count);
      expect(sorted(folds.flatMap((fold) => fold.test))).toEqual([...labels.keys()]);
      for (const fold of folds) {
        const parts = Object.values(fold);
        expect(sorted(parts.flat())).toEqual([...labels.keys()]);
        const sizes = parts.map((rows) => new Set(rows.map((row) => groups[row])).size);
        expect(sizes.reduce((a, b) => a + b)).toBe(new Set(groups).size);
        expect(Math.min(...sizes)).toBeGreaterThan(0);
      }
    }),
  );
});

test('folds are stratified: five groups with a rare class go to five folds, differently for each seed', () => {
  const groups = Array.from({ length: 400 }, (_, row) => row % 20);
  const labels = groups.map((group, row) => Number(group < 5 && row < 100));
  const tests = [1, 2].map((seed) => makeFolds(groups, labels, 5, [seed]).map((fold) => fold.test));
  for (const own of tests)
    expect(own.map((rows) => rows.filter((row) => labels[row]).length)).toEqual([5, 5, 5, 5, 5]);
  expect(tests[0]).not.toEqual(tests[1]);
});
