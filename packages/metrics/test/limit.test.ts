import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  areaOf,
  bestFinder,
  CLEANEST,
  estimateAt,
  firstCrossing,
  floorOf,
  intervalOf,
  kneeOf,
  limitOf,
  linesOf,
  pairedInterval,
  recoveryOf,
  surfaceOf,
} from '../src/index.ts';
import { classroomCounts } from './classrooms.ts';

const GROUPS = 6;
const unit = fc.integer({ min: 0, max: 1000 }).map((n) => n / 1000);
const exact = (value) => ({ value, replicates: new Float64Array(GROUPS).fill(value) });
const estimate = fc
  .tuple(unit, fc.array(unit, { minLength: GROUPS, maxLength: GROUPS }))
  .map(([value, shifts]) => ({
    value,
    replicates: Float64Array.from(shifts, (shift) => value + (shift - 0.5) / 50),
  }));
const curve = fc
  .array(estimate, { minLength: 2, maxLength: 12 })
  .map((scores) => ({ scores, x: scores.map((_, at) => at / 20) }));
const place = (crossing) => ({ clean: -1, never: 99 })[crossing] ?? crossing;

test('a limit is the first interpolated crossing, or says why there is none', () => {
  expect(firstCrossing([0, 0.1, 0.2, 0.3], [0.3, 0.1, -0.3, 0.2])).toBeCloseTo(0.125);
  expect(firstCrossing([30, 20, 10], [1, 1, -3])).toBe(17.5);
  expect(
    [
      [1, 1],
      [-1, 1],
      [1, -1],
    ].map((margins) => firstCrossing([Infinity, 30], margins)),
  ).toEqual(['never', 'clean', 'first-step']);
});

test('the default floor is the baseline plus 80% of the margin', () => {
  expect(floorOf(exact(0.3), exact(0.8), 0.2).value).toBeCloseTo(0.7);
});

test('a looser tolerance never tightens the limit', () => {
  fc.assert(
    fc.property(curve, estimate, estimate, unit, unit, (own, baseline, reference, a, b) => {
      const [strict, loose] = [Math.min(a, b), Math.max(a, b)].map((tolerance) =>
        place(limitOf(own, floorOf(baseline, reference, tolerance)).at),
      );
      expect(loose).toBeGreaterThanOrEqual(strict - 1e-12);
    }),
  );
});

test('a limit lies within its interval', () => {
  fc.assert(
    fc.property(curve, estimate, (own, floor) => {
      const { earliest, at, latest } = limitOf(own, floor);
      expect(Math.min(place(at) - place(earliest), place(latest) - place(at))).toBeGreaterThanOrEqual(-1e-12);
    }),
  );
});

test('a model against itself differs by zero, and swapping two models mirrors their interval', () => {
  fc.assert(
    fc.property(estimate, estimate, (a, b) => {
      expect(pairedInterval(a, a)).toEqual({ value: 0, low: 0, high: 0 });
      expect(pairedInterval(a, b).low).toBeCloseTo(-pairedInterval(b, a).high, 12);
    }),
  );
});

test('refining the grid on a straight curve leaves the area unchanged and finds no knee', () => {
  fc.assert(
    fc.property(unit, unit, fc.uniqueArray(fc.integer({ min: 1, max: 99 })), (first, last, inner) => {
      const x = [0, ...inner.sort((a, b) => a - b), 100].map((n) => n / 200);
      const line = { x, scores: x.map((wer) => exact(first + 2 * wer * (last - first))) };
      expect(areaOf(line).value).toBeCloseTo((first + last) / 2, 12);
      expect(kneeOf(line)).toBeUndefined();
    }),
  );
});

test('the area leaves out an infinite level and works on a falling axis', () => {
  expect(areaOf({ x: [Infinity, 20, 10, -10], scores: [1, 0.8, 0.6, 0.2].map(exact) }).value).toBeCloseTo(
    (7 + 8) / 30,
  );
  expect(areaOf({ x: [Infinity, 20], scores: [1, 0.8].map(exact) })).toBeUndefined();
});

const surfaceWith = ([seed, skill]) =>
  surfaceOf([classroomCounts(seed, GROUPS, [skill], 60)], { classes: 3 });
const models = fc.array(fc.tuple(fc.nat(2), unit), { minLength: 2, maxLength: 5 });

function bestWithTies(surfaces) {
  const rivals = surfaces.map((surface) => ({ axes: [], surface }));
  return bestFinder({}, rivals)(CLEANEST);
}

test('the best model has the top score, and ties with those whose paired interval, corrected for every pair, reaches it', () => {
  fc.assert(
    fc.property(models, (drawn) => {
      const surfaces = drawn.map(surfaceWith);
      const estimates = surfaces.map((surface) => estimateAt(surface, 0));
      const { best, score, tied } = bestWithTies(surfaces);
      expect(score).toBe(Math.max(...estimates.map(({ value }) => value)));
      const alpha = 0.05 / ((drawn.length * (drawn.length - 1)) / 2);
      const isTied = (rival) =>
        rival !== best && intervalOf(estimates[best], alpha, estimates[rival]).low <= 0;
      expect(tied).toEqual([...drawn.keys()].filter(isTied));
    }),
  );
  const [weak, strong] = [0, 1].map((skill) => surfaceWith([1, skill]));
  expect(bestWithTies([weak, strong, strong])).toMatchObject({ best: 1, tied: [2] });
});

test('a fusion wins back none of the loss at the noisy score, all at the clean one, and nothing is said of no loss', () => {
  fc.assert(
    fc.property(
      unit,
      (share) =>
        void expect(recoveryOf(exact(0.8), exact(0.4), exact(0.4 + 0.4 * share)).value).toBeCloseTo(
          share,
          12,
        ),
    ),
  );
  expect(recoveryOf(exact(0.5), exact(0.5), exact(0.7))).toBeUndefined();
});

test('lines use measured noise where it is known, and finer face levels make lines of their own', () => {
  const face = [
    [1, 1],
    [1, 0.5],
    [1, 0],
    [0.5, 0.5],
    [0, 1],
    [0, 0],
  ].map(([speaker, listener]) => ({ level: '', speaker, listener }));
  const lines = linesOf({
    wer: [
      { level: 0, measured: null },
      { level: 0.1, measured: null },
    ],
    snr: [
      { level: null, measured: 12 },
      { level: 10, measured: 7.9 },
    ],
    face,
  });
  expect(lines.map(({ name, x }) => [name, x])).toEqual([
    ['wer', [0, 0.1]],
    ['snr', [12, 7.9]],
    ['both faces', [1, 0.5, 0]],
    ["listener's face", [1, 0.5, 0]],
  ]);
});
