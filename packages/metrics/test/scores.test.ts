import fc from 'fast-check';
import { expect, test } from 'vitest';
import { reference } from '../../../fixtures/files.ts';
import {
  cellScorer,
  classMetric,
  confusionOf,
  criticalValue,
  estimateAt,
  macroF1,
  majorityBaseline,
  metricInterval,
  replicatesAt,
  scoreConfusion,
  scoreInterval,
  surfaceOf,
} from '../src/index.ts';
import { classroomCounts } from './classrooms.ts';

const CLASSES = 4;
const label = fc.nat(CLASSES - 1);
const rows = fc.array(fc.record({ truth: label, answer: label }), { minLength: 1, maxLength: 60 });
const countsOf = (own) =>
  confusionOf(
    own.map(({ truth }) => truth),
    own.map(({ answer }) => answer),
    CLASSES,
  );
const scoresOf = (own) => scoreConfusion(countsOf(own), CLASSES);
const groups = fc.array(rows, { minLength: 2, maxLength: 6 });
const near = (value) => expect.closeTo(value, 12);
const close = (values) => values.map(near);

test.each(reference('scores').cases)(
  "scores equal scikit-learn's on $classes classes",
  ({ classes, truth, answers, scores }) => {
    const expected = Object.entries(scores).map(([name, value]) => [
      name,
      Array.isArray(value) ? close(value) : near(value),
    ]);
    expect(scoreConfusion(confusionOf(truth, answers, classes), classes)).toEqual(
      Object.fromEntries(expected),
    );
  },
);

test.each(reference('scores').quantiles)(
  "the critical value for %i groups at %f is SciPy's",
  (count, alpha, expected) => {
    expect(criticalValue(count, alpha) / expected).toBeCloseTo(1, 5);
  },
);

test("on the paper's class mix, always answering the majority has accuracy 0.86 and macro-F1 0.308", () => {
  expect(majorityBaseline([467, 924, 8552])).toMatchObject({
    accuracy: expect.closeTo(0.86, 3),
    macroF1: expect.closeTo(0.308, 3),
  });
});

test('every score lies between 0 and 1, and F1 between precision and recall', () => {
  fc.assert(
    fc.property(rows, (own) => {
      const { accuracy, macroF1: macro, precision, recall, f1 } = scoresOf(own);
      expect(
        [accuracy, macro, ...precision, ...recall, ...f1].filter((score) => !(score >= 0 && score <= 1)),
      ).toEqual([]);
      expect(f1.filter((score, at) => (score - precision[at]) * (score - recall[at]) > 1e-12)).toEqual([]);
    }),
  );
});

test('macro-F1 is 1 exactly when every answer is right', () => {
  fc.assert(
    fc.property(
      rows,
      (own) =>
        void expect(scoresOf(own).macroF1 === 1).toBe(own.every(({ truth, answer }) => truth === answer)),
    ),
  );
  expect(scoresOf([{ truth: 2, answer: 2 }]).macroF1).toBe(1);
});

test('swapping truth and answer swaps precision and recall, and keeps the rest', () => {
  fc.assert(
    fc.property(rows, (own) => {
      const { precision, recall, ...rest } = scoresOf(own);
      expect(scoresOf(own.map(({ truth, answer }) => ({ truth: answer, answer: truth })))).toEqual({
        ...rest,
        precision: recall,
        recall: precision,
      });
    }),
  );
});

test('neither the order of the rows nor the names of the classes matter', () => {
  const shuffled = rows.chain((own) =>
    fc.tuple(fc.constant(own), fc.shuffledSubarray(own, { minLength: own.length })),
  );
  fc.assert(
    fc.property(
      shuffled,
      fc.shuffledSubarray([0, 1, 2, 3], { minLength: CLASSES }),
      ([own, reordered], names) => {
        const renamed = scoresOf(
          reordered.map(({ truth, answer }) => ({ truth: names[truth], answer: names[answer] })),
        );
        expect(renamed.macroF1).toBeCloseTo(scoresOf(own).macroF1, 12);
        expect(names.map((name) => renamed.f1[name])).toEqual(scoresOf(own).f1);
      },
    ),
  );
});

test("pooling groups' counts is counting their rows together, and a replicate leaves one group out", () => {
  fc.assert(
    fc.property(groups, (all) => {
      const surface = surfaceOf([all.map(countsOf)], { classes: CLASSES });
      expect([...replicatesAt(surface, 0).pooled[0]]).toEqual([...countsOf(all.flat())]);
      const { value, replicates } = estimateAt(surface, 0);
      expect([value, ...replicates]).toEqual(
        close(
          [all, ...all.map((_, at) => all.toSpliced(at, 1))].map((some) =>
            macroF1(countsOf(some.flat()), CLASSES),
          ),
        ),
      );
    }),
  );
});

test('an interval holds its score, and repeats of the same counts never narrow it', () => {
  fc.assert(
    fc.property(groups, fc.integer({ min: 2, max: 5 }), (all, repeats) => {
      const [once, often] = [1, repeats].map((length) =>
        surfaceOf(
          Array.from({ length }, () => all.map(countsOf)),
          { classes: CLASSES },
        ),
      );
      const { value, low, high } = scoreInterval(estimateAt(once, 0));
      expect([0, low, value, high, 1].toSorted((a, b) => a - b)).toEqual([0, low, value, high, 1]);
      expect(Object.values(scoreInterval(estimateAt(often, 0)))).toEqual(
        [value, low, high].map((own) => expect.closeTo(own, 9)),
      );
      expect(cellScorer(often)(0).count).toBe(all.flat().length);
    }),
  );
});

const pool = (counts) => counts.reduce((sum, group) => sum.map((count, place) => count + group[place]));

test("a cell's scores are the mean of its repeats' own", () => {
  const repeats = [1, 2].map((seed) => classroomCounts(seed, 6, [1, 0.5], 60));
  const [first, second] = repeats.map((groups) => scoreConfusion(pool(groups).subarray(9), 3));
  const scores = cellScorer(surfaceOf(repeats, { classes: 3 }))(1);
  expect(scores.accuracy).toBeCloseTo((first.accuracy + second.accuracy) / 2, 12);
  for (const name of ['precision', 'recall', 'f1'])
    expect([...scores[name]]).toEqual(
      close(first[name].map((value, label) => (value + second[name][label]) / 2)),
    );
});

test('the mean over the grid is taken for each group left out', () => {
  const surface = surfaceOf([classroomCounts(1, 6, [1, 0.5], 60)], { classes: 3 });
  const [first, second] = [0, 1].map((cell) => estimateAt(surface, cell));
  expect([surface.mean.value, ...surface.mean.replicates]).toEqual(
    close([
      (first.value + second.value) / 2,
      ...first.replicates.map((value, group) => (value + second.replicates[group]) / 2),
    ]),
  );
});

test.each([-1, 2, 0.5, NaN])('a grid of two cells has no cell %d', (cell) => {
  const surface = surfaceOf([classroomCounts(1, 6, [1, 0.5], 60)], { classes: 3 });
  expect(() => estimateAt(surface, cell)).toThrow(/no cell/);
});

test("every metric's interval is the jackknife of that metric, over repeats too", () => {
  const repeats = [1, 2].map((seed) => classroomCounts(seed, 6, [1, 0.5], 60));
  const surface = surfaceOf(repeats, { classes: 3, lead: classMetric(1) });
  function metricsOf(keep) {
    const scores = repeats.map((groups) => scoreConfusion(pool(groups.filter(keep)).subarray(9), 3));
    const [first, second] = scores.map(({ macroF1: macro, accuracy, f1 }) => [macro, accuracy, ...f1]);
    return first.map((value, metric) => (value + second[metric]) / 2);
  }
  const without = repeats[0].map((_, left) => metricsOf((__, group) => group !== left));
  for (const [metric, value] of metricsOf(() => true).entries()) {
    const expected = scoreInterval({
      value,
      replicates: Float64Array.from(without, (values) => values[metric]),
    });
    const { low, high } = metricInterval(surface, metric, 1);
    expect([low, high]).toEqual([expect.closeTo(expected.low, 10), expect.closeTo(expected.high, 10)]);
  }
});
