import { FACE_COLUMNS, findSeats, readTrack, sceneOf } from '@noisegrid/corpus';
import { FACE_CORNERS, keepFrames, Random, rankFrames, seenShare } from '@noisegrid/noise';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cases, fileWith, openFace, timestamps } from '../../../fixtures/files.ts';
import { faceFeatures } from '../src/index.ts';

const AU04 = FACE_COLUMNS['action-units'].indexOf('AU04_r');
const LEFT = { x: -150, au: 1 };
const RIGHT = { x: 150, au: 3 };

async function watch(text, { start = 0, end = 10, seats = 2, confidence } = {}) {
  const track = await readTrack(fileWith('faces.csv', text), ['action-units'], confidence);
  const scene = sceneOf(
    track,
    { span: { start, end }, seat: 0 },
    seats ? findSeats([track], seats) : undefined,
  );
  const ranks = new Float64Array(scene.frames);
  const features = faceFeatures(scene, FACE_CORNERS.both, { speaker: ranks, listener: ranks });
  const shares = [scene.speaker, ...scene.listeners].map((person) => seenShare(person, scene));
  return { scene, shares, mean: features[AU04], deviation: features[35 + AU04] };
}

const unnumbered = (text) => text.replace('frame', 'other');
const falling = (time) => (time < 5 ? 1 / 30 : 1 / 10);

/** Ways in which a frame rate runs, from about `rate` frames a second. */
const RATES = {
  constant: (rate) => () => 1 / rate,
  falling: (rate) => (time) => (time < 5 ? 1 / rate : 3 / rate),
  rising: (rate) => (time) => (time < 5 ? 2.5 / rate : 1 / rate),
  drifting: (rate) => (time) => (1 + time / 5) / rate,
  jittering: (rate) => (time) => new Random(time).uniform(0.6, 1.4) / rate,
};

test('the tracked share is the same at any frame rate, with or without frame numbers', async () => {
  const rates = fc.tuple(fc.constantFrom(...Object.keys(RATES)), fc.integer({ min: 24, max: 60 }));
  const loss = fc.tuple(fc.integer({ min: 2, max: 4 }), fc.integer({ min: 0, max: 4 }));
  await fc.assert(
    fc.asyncProperty(rates, loss, fc.boolean(), async ([kind, rate], [from, seconds], numbered) => {
      const text = openFace(timestamps(10, RATES[kind](rate)), (_, time) =>
        time >= from && time < from + seconds ? [] : [LEFT, RIGHT],
      );
      const { shares } = await watch(numbered ? text : unnumbered(text));
      for (const share of shares) expect(Math.abs(share - (1 - seconds / 10))).toBeLessThan(0.025);
    }),
    cases(100),
  );
});

test('a skipped frame number is lost time, a longer step is a slower rate, and a stall is lost', async () => {
  const skipped = openFace(100, (frame) => (frame <= 50 || frame % 2 ? [LEFT] : []));
  const slower = openFace(timestamps(10, falling), () => [LEFT]);
  const stalled = openFace(
    timestamps(10, (time) => (time > 2.9 && time < 3 ? 4.1 : 0.1)),
    () => [LEFT],
  );
  expect((await watch(skipped)).shares).toEqual([0.75]);
  expect((await watch(slower, { start: 6, end: 8 })).shares).toEqual([1]);
  expect((await watch(stalled)).shares).toEqual([0.6]);
});

test('means and deviations weigh each frame by how long it lasts', async () => {
  const text = openFace(timestamps(10, falling), (_, time) => [{ au: time < 4.99 ? 1 : 3 }]);
  expect(await watch(text)).toMatchObject({ mean: 2, deviation: 1 });
});

test('at a varying rate a level keeps its share of the time, in bursts of the same seconds', async () => {
  const times = timestamps(2000, (time) => (time < 1000 ? 1 / 25 : 1 / 5));
  const { scene } = await watch(
    openFace(times, () => [LEFT]),
    { end: 2000 },
  );
  const [ranks] = rankFrames([{ id: 'u', period: scene.track.clock.period, ...scene }], [1]);
  expect(seenShare(keepFrames(scene.speaker, ranks, 0.3), scene)).toBeCloseTo(0.3, 3);
  const changes = times.filter((_, frame) => frame > 0 && ranks[frame] < 0.5 !== ranks[frame - 1] < 0.5);
  const early = changes.filter((time) => time < 1000).length;
  for (const count of [early, changes.length - early]) expect(1000 / count).toBeCloseTo(4, -0.3);
});

test('a face found twice is one face, with seats or none, whoever else is there', async () => {
  const twin = fc.record({ shift: fc.integer({ min: -80, max: 80 }), scale: fc.constantFrom(0.85, 1, 1.15) });
  const twins = fc.array(fc.option(twin), { minLength: 1, maxLength: 9 });
  await fc.assert(
    fc.asyncProperty(
      twins,
      fc.constantFrom(0, 30, 100),
      fc.constantFrom(0, 2),
      async (pattern, leaves, seats) => {
        const people = (frame) => (frame <= leaves ? [LEFT, RIGHT] : [LEFT]);
        const doubled = (frame) => {
          const fit = pattern[frame % pattern.length];
          const again = fit && {
            x: (LEFT.x + fit.shift) * fit.scale,
            z: 600 * fit.scale,
            au: 5,
            confidence: 0.8,
          };
          return again ? [again, ...people(frame)] : people(frame);
        };
        const once = await watch(openFace(100, people), { seats });
        expect(await watch(openFace(100, doubled), { seats })).toMatchObject({
          shares: once.shares,
          mean: once.mean,
          scene: { crowded: once.scene.crowded },
        });
      },
    ),
    cases(50),
  );
});

test('one face above another is two people', async () => {
  const text = 'timestamp,success,pose_Tx,pose_Ty,pose_Tz,AU04_r\n0,1,0,-150,600,1\n0,1,0,150,600,3\n';
  expect((await watch(text, { seats: 0 })).scene.crowded).toEqual([0]);
});

test.each([
  ['straight after the other leaves', 0],
  ['after being lost for a while', 10],
])("someone who leans towards the other's seat keeps their own, %s", async (_, lost) => {
  const text = openFace(140, (frame) => {
    if (frame <= 20) return [LEFT, RIGHT];
    return frame <= 20 + lost ? [] : [{ x: Math.min(100, -150 + 25 * Math.max(0, frame - 40)) }];
  });
  expect((await watch(text, { start: 4, end: 14 })).shares).toEqual([1, 0]);
});

test('a lone person who shifts is not taken for two', async () => {
  const text = openFace(100, (frame) => [{ x: frame <= 50 ? -150 : 0 }]);
  expect((await watch(text)).shares).toEqual([1]);
});

test('a face under the least confidence is lost, and an emptied column is refused', async () => {
  const text = openFace(100, (frame) => [LEFT, { ...RIGHT, confidence: frame <= 20 ? 0.5 : 0.3 }]);
  expect((await watch(text)).shares).toEqual([1, 0.2]);
  expect((await watch(text, { confidence: 0 })).shares).toEqual([1, 1]);
  await expect(watch(openFace(5, () => [{ confidence: '' }]))).rejects.toThrow('column confidence is empty');
});

test('someone who is always doubtful is lost but has a seat, and a stray fit has none', async () => {
  const doubtfulFor = (frames) =>
    openFace(100, (frame) => (frame <= frames ? [{ ...LEFT, confidence: 0.3 }, RIGHT] : [RIGHT]));
  expect((await watch(doubtfulFor(100))).shares).toEqual([0, 1]);
  expect((await watch(doubtfulFor(5))).shares).toEqual([1]);
});
