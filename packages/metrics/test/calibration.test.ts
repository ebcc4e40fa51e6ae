import { describe, expect, test } from 'vitest';
import { floorOf, firstCrossing, intervalOf, kneeOf, limitOf, pairedInterval } from '../src/index.ts';
import { classroomScores, trueScores } from './classrooms.ts';

const share = (count, holds) =>
  Array.from({ length: count }, (_, seed) => holds(seed)).filter(Boolean).length / count;
const x = Array.from({ length: 11 }, (_, at) => at / 20);

describe.each([10, 25])('with %i unequal groups', (groups) => {
  const kept = x.map((wer) => 1 - wer);
  const truth = trueScores(kept);
  const covers = ({ low, high }, value) => low <= value && value <= high;
  const samples = Array.from({ length: 1000 }, (_, seed) => classroomScores(seed, groups, kept));

  test('intervals of a score and of a paired difference cover 92% to 98%', async ({ annotate }) => {
    const score = share(1000, (seed) => covers(intervalOf(samples[seed][0]), truth[0]));
    const paired = share(1000, (seed) =>
      covers(pairedInterval(samples[seed][0], samples[seed][6]), truth[0] - truth[6]),
    );
    await annotate(`score ${score}, paired ${paired}`);
    for (const coverage of [score, paired]) expect(Math.abs(coverage - 0.95)).toBeLessThanOrEqual(0.03);
  });

  test("a limit's interval covers the true limit at least 92% of the time", async ({ annotate }) => {
    const limit = firstCrossing(
      x,
      truth.map((score) => score - (0.308 + 0.8 * (truth[0] - 0.308))),
    );
    const baseline = { value: 0.308, replicates: new Float64Array(groups).fill(0.308) };
    const place = (crossing) => ({ clean: -1, never: 1 })[crossing] ?? crossing;
    const coverage = share(1000, (seed) => {
      const { earliest, latest } = limitOf(
        { x, scores: samples[seed] },
        floorOf(baseline, samples[seed][0], 0.2),
      );
      return covers({ low: place(earliest), high: place(latest) }, limit);
    });
    await annotate(`limit ${coverage}`);
    expect(coverage).toBeGreaterThanOrEqual(0.92);
  });

  const fine = Array.from({ length: 51 }, (_, at) => at / 100);

  test('a knee is claimed on at most 5% of straight curves', async ({ annotate }) => {
    const claimed = share(400, (seed) =>
      kneeOf({
        x: fine,
        scores: classroomScores(
          seed,
          groups,
          fine.map((wer) => 1 - 0.8 * wer),
        ),
      }),
    );
    await annotate(`false knees ${claimed}`);
    expect(claimed).toBeLessThanOrEqual(0.05);
  });

  test('a halving of the margin between WER 0.2 and 0.3 is found where it starts', async ({ annotate }) => {
    const cliff = fine.map((wer) => 1 - 0.1 * wer - 5 * Math.min(0.1, Math.max(0, wer - 0.2)));
    const found = share(100, (seed) => {
      const knee = kneeOf({ x: fine, scores: classroomScores(seed, groups, cliff) });
      return knee?.kind === 'steepens' && Math.abs(knee.at - 0.2) < 0.045;
    });
    await annotate(`knees found ${found}`);
    expect(found).toBeGreaterThanOrEqual(0.95);
  });
});
