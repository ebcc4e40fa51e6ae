import fc from 'fast-check';
import { expect, test } from 'vitest';
import { summedAnswers } from '../src/summed.ts';

// Whole numbers make ties common, and the wide bias lets one class win along a whole axis.
const problems = fc.integer({ min: 2, max: 4 }).chain((classes) => {
  const scores = (max) =>
    fc.array(fc.integer({ min: -max, max }), { minLength: classes, maxLength: classes });
  const branch = fc.array(scores(2), { minLength: 1, maxLength: 5 });
  return fc.tuple(fc.array(branch, { minLength: 1, maxLength: 3 }), scores(8));
});

test('answers by bounds equal the first largest sum in every cell', () => {
  fc.assert(
    fc.property(problems, ([branches, bias]) => {
      const sums = branches.reduce(
        (partials, branch) =>
          partials.flatMap((partial) =>
            branch.map((scores) => scores.map((score, label) => score + partial[label])),
          ),
        [bias],
      );
      const answers = summedAnswers(
        branches.map((branch) => branch.flat()),
        bias,
      );
      expect([...answers]).toEqual(sums.map((sum) => sum.indexOf(Math.max(...sum))));
    }),
  );
});
