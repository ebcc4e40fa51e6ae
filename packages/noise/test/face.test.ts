import fc from 'fast-check';
import { expect, test } from 'vitest';
import { faceCondition, keepFrames, rankFrames } from '../src/index.ts';

const share = fc.integer({ min: 0, max: 100 }).map((n) => n / 100);
const utterancesOf = (lengths) => lengths.map((frames, at) => ({ id: `u${at}`, frames, period: 1 / 30 }));
const whole = (frames) => ({
  frames: Array.from({ length: frames }, (_, at) => at),
  entries: Array.from({ length: frames }, (_, at) => 100 + at),
});

test('a face level keeps the asked share of frames to within one, and a subset of what a cleaner level keeps', () => {
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: 1, max: 200 }), { minLength: 1 }),
      share,
      share,
      (lengths, a, b) => {
        const ranks = rankFrames(utterancesOf(lengths), [1]);
        const kept = (level) =>
          lengths.flatMap((frames, at) =>
            keepFrames(whole(frames), ranks[at], level).entries.map((entry) => `${at} ${entry}`),
          );
        const total = lengths.reduce((x, y) => x + y);
        expect(Math.abs(kept(a).length - a * total)).toBeLessThanOrEqual(0.5 + 1e-9);
        expect([kept(0).length, kept(1).length]).toEqual([0, total]);
        const cleaner = new Set(kept(Math.max(a, b)));
        expect(kept(Math.min(a, b)).filter((frame) => !cleaner.has(frame))).toEqual([]);
      },
    ),
  );
});

test('frames are lost in bursts of seconds', () => {
  const [ranks] = rankFrames(utterancesOf([30_000]), [1]);
  const changes = ranks.filter((rank, at) => at > 0 && rank < 0.5 !== ranks[at - 1] < 0.5).length;
  expect(1000 / changes).toBeCloseTo(4, -0.3);
});

test('a frame that the recording lost stays lost', () => {
  expect(keepFrames({ frames: [1, 3], entries: [7, 8] }, rankFrames(utterancesOf([5]), [1])[0], 1)).toEqual({
    frames: [1, 3],
    entries: [7, 8],
  });
});

test('someone seen for half of the time is tracked', () => {
  const conditions = [
    [0.5, 0.5],
    [1, 0.49],
    [0.49, 1],
    [0, 0.2],
  ].map(([speaker, listener]) => faceCondition({ speaker, listener }));
  expect(conditions).toEqual(['both', 'speaker', 'listener', 'neither']);
});
