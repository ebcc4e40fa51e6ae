import { FACE_COLUMNS, findSeats, readTrack, sceneOf } from '@noisegrid/corpus';
import { FACE_CORNERS, seenShare } from '@noisegrid/noise';
import { expect, test } from 'vitest';
import { fileWith, openFace } from '../../../fixtures/files.ts';
import { faceFeatures } from '../src/index.ts';

const AU04 = FACE_COLUMNS['action-units'].indexOf('AU04_r');

/** The mean AU04 of speaker and listener over ten seconds, and how much each is seen. */
async function seen(
  text,
  { seat = 0, seats = 2, level = FACE_CORNERS.both, span = { start: 0, end: 10 } } = {},
) {
  const track = await readTrack(fileWith('faces.csv', text), ['action-units']);
  const scene = sceneOf(track, { span, seat }, seats ? findSeats([track], seats) : undefined);
  const ranks = new Float64Array(scene.frames).fill(0.5);
  const features = faceFeatures(scene, level, { speaker: ranks, listener: ranks });
  return {
    means: [features[AU04], features[71 + AU04]],
    shares: [scene.speaker, ...scene.listeners].map((each) => seenShare(each, scene)),
    features,
    scene,
  };
}

const pair = () => [
  { id: 0, x: -150, au: 1 },
  { id: 1, x: 150, au: 3 },
];

test('an id is a slot, not a person: swapping ids changes nothing, and negative is image left', async () => {
  const swapped = openFace(100, (frame) =>
    frame < 40
      ? pair()
      : [
          { id: frame < 70 ? 0 : 2, x: 150, au: 3 },
          { id: 1, x: -150, au: 1 },
        ],
  );
  expect((await seen(swapped)).features).toEqual((await seen(openFace(100, pair))).features);
  expect([(await seen(swapped)).means, (await seen(swapped, { seat: 1 })).means]).toEqual([
    [1, 3],
    [3, 1],
  ]);
});

test("faces go by the recording's own seats, even left of the axis or alone, and a passer-by is ignored", async () => {
  const [left, right, passer] = [
    { x: -400, au: 1 },
    { x: -120, au: 3 },
    { x: -380, z: 1500, au: 5 },
  ];
  const text = openFace(100, (frame) =>
    frame <= 30
      ? [left, right]
      : frame <= 60
        ? [passer, right]
        : frame <= 80
          ? [right]
          : [left, passer, right],
  );
  expect(await seen(text)).toMatchObject({ means: [1, 3], shares: [0.5, 1] });
});

test('two learners who are never in view together are still told apart', async () => {
  expect(await seen(openFace(100, (frame) => [pair()[frame <= 50 ? 0 : 1]]))).toMatchObject({
    means: [1, 3],
    shares: [0.5, 0.5],
  });
});

test('frames with no row are lost, and under half of the time is not tracked', async () => {
  expect(await seen(openFace(100, (frame) => (frame <= 10 || frame > 90 ? pair() : [])))).toMatchObject({
    means: [NaN, NaN],
    shares: [0.2, 0.2],
  });
});

test('a header alone is no faces', async () => {
  expect(await seen(openFace(0, pair))).toMatchObject({ means: [NaN, NaN], shares: [0] });
});

test('the numbers of a failed row are ignored', async () => {
  expect(
    (
      await seen(
        openFace(100, (frame) => [frame % 2 ? { au: 1 } : { au: 5, success: 0 }]),
        { seats: 0 },
      )
    ).means[0],
  ).toBe(1);
});

test('each corner removes its faces', async () => {
  const means = await Promise.all(
    Object.values(FACE_CORNERS).map(async (level) => (await seen(openFace(100, pair), { level })).means),
  );
  expect(means).toEqual([
    [1, 3],
    [1, NaN],
    [NaN, 3],
    [NaN, NaN],
  ]);
});

test('in a larger group the listener is the mean of the others who are tracked', async () => {
  const four = (frame) => [
    { x: -450, au: 1 },
    { x: -150, au: 2 },
    { x: 150, au: 4 },
    ...(frame <= 30 ? [{ x: 450, au: 5 }] : []),
  ];
  expect((await seen(openFace(100, four), { seat: 1, seats: 4 })).means).toEqual([2, 2.5]);
});

test('with no seats or no pose_Tx, faces are pooled and counted', async () => {
  for (const own of [
    await seen(openFace(100, pair), { seats: 0 }),
    await seen(openFace(100, pair).replace('pose_Tx', 'other')),
  ]) {
    expect(own).toMatchObject({ means: [2, NaN], shares: [1], scene: { crowded: { length: 100 } } });
  }
});

test("only the utterance's own frames count", async () => {
  const text = openFace(100, (frame) => [{ au: frame > 20 && frame <= 35 ? 2 : 0 }]);
  expect(await seen(text, { seats: 0, span: { start: 2, end: 3.5 } })).toMatchObject({
    means: [2, NaN],
    shares: [1],
    scene: { frames: 15 },
  });
});
