import fc from 'fast-check';
import { expect, test } from 'vitest';
import { counter } from '../src/tally.ts';

const CLASSES = 3;

/** An utterance's branch over so many levels: where its input changes, and which inputs are missing. */
const branch = (levels) =>
  fc.array(fc.tuple(fc.boolean(), fc.boolean()), { minLength: levels, maxLength: levels }).map((steps) => {
    let last = 0;
    const own = Int32Array.from(steps, ([changes], at) => (last += Number(at > 0 && changes)));
    const rows = [...new Set(own)];
    return { levels: own, rows, absent: rows.filter((row) => steps[row][1]) };
  });

const grids = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 3 }).chain((levels) =>
  fc.tuple(
    fc.constant(levels),
    fc.array(
      fc.record({
        branches: fc.tuple(...levels.map(branch)),
        answers: fc.uint8Array({ max: CLASSES - 1, minLength: 64, maxLength: 64 }),
        label: fc.nat(CLASSES - 1),
        unit: fc.nat(1),
      }),
      { maxLength: 6 },
    ),
  ),
);

test('counting by changes equals counting every cell, in any order of units', () => {
  fc.assert(
    fc.property(grids, ([levels, utterances]) => {
      // The first axis varies fastest here, unlike in the answers.
      const strides = levels.map((_, axis) => levels.slice(0, axis).reduce((a, b) => a * b, 1));
      const cells = levels.reduce((a, b) => a * b);
      const [expected, counts] = [0, 1].map(() => [0, 1].map(() => new Uint32Array(cells * CLASSES ** 2)));
      const { add, flush } = counter(levels, strides, CLASSES, {
        labels: utterances.map(({ label }) => label),
        prior: [0.2, 0.5, 0.3],
        countsOf: (at) => counts[utterances[at].unit],
      });
      for (const [at, { branches, answers, label, unit }] of utterances.entries()) {
        for (let cell = 0; cell < cells; cell++) {
          const inputs = branches.map(
            (own, axis) => own.levels[Math.floor(cell / strides[axis]) % levels[axis]],
          );
          const place = inputs.reduce((sum, input, axis) => sum * branches[axis].rows.length + input, 0);
          const nothing = inputs.every((input, axis) => branches[axis].absent.includes(input));
          expected[unit][(cell * CLASSES + label) * CLASSES + (nothing ? 1 : answers[place])]++;
        }
        add(at, branches, answers.slice());
      }
      flush();
      expect(counts).toEqual(expected);
    }),
  );
});
