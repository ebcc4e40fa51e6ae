import { expect, test } from 'vitest';
import { followWith } from '../src/follow.ts';

const FRAME = { width: 1280, height: 720, pixels: new Uint8Array(1.5 * 1280 * 720) };

const head = (x, size = 100) => ({ x, y: 300, size, angle: 0 });

/** Follows scenes, which are lists of heads, with models that see a head of ten pixels or more and fit the nearest. */
async function follow(scenes, people) {
  let heads = [];
  let searches = 0;
  const models = {
    async detect(frame, side) {
      searches++;
      return [...heads, ...heads].filter(({ size }) => (size * side) / frame.width >= 10);
    },
    async mesh(_, region) {
      const distance = ({ x }) => Math.abs(x - region.x);
      const nearest = heads.toSorted((a, b) => distance(a) - distance(b))[0];
      const isThere = nearest && distance(nearest) < region.size;
      return { points: [], region: isThere ? nearest : region, confidence: isThere ? 1 : 0 };
    },
    expression: async () => new Float32Array(52),
    pose: () => [],
  };
  const follower = followWith(models, { people, rate: 20 });
  const places = [];
  for (heads of scenes) places.push((await follower.next(FRAME)).map(({ x }) => x));
  return { places, searches };
}

const during = (frames, ...heads) => Array.from({ length: frames }, () => heads);

test('moving people are followed from the first frame, left to right, without another search', async () => {
  const scenes = Array.from({ length: 30 }, (_, frame) => [head(900 - 10 * frame), head(100 + 5 * frame)]);
  const { places, searches } = await follow(scenes, 2);
  expect(places).toEqual(scenes.map(([right, left]) => [left.x, right.x]));
  expect(searches).toBe((await follow(scenes.slice(0, 1), 2)).searches);
});

test('someone expected is found within a quarter of a second, and someone else within two', async () => {
  const scenes = [...during(1, head(100)), ...during(50, head(100), head(900))];
  const firstWithBoth = async (people) =>
    (await follow(scenes, people)).places.findIndex(({ length }) => length === 2);
  expect(await firstWithBoth(2)).toBe(5);
  expect(await firstWithBoth(1)).toBe(40);
});

test('a face that jumps is found at once, and one that leaves is not reported', async () => {
  expect((await follow([[head(100)], [head(900)], []], 1)).places).toEqual([[100], [900], []]);
});

test('when one head hides another, it is followed once', async () => {
  const { places } = await follow(
    [[head(100), head(180)], ...during(2, head(140)), ...during(5, head(100), head(180))],
    2,
  );
  expect(places.slice(1, 3)).toEqual([[140], [140]]);
  expect(places.at(-1)).toEqual([100, 180]);
});

test('a face of 16 pixels is found in a large frame', async () => {
  expect((await follow([[head(100), head(900, 16)]], 2)).places).toEqual([[100, 900]]);
});

test('in a crowd the largest faces are kept', async () => {
  const crowd = [head(100, 30), head(300, 90), head(500, 40), head(700, 80), head(900, 70)];
  expect((await follow([crowd], 1)).places).toEqual([[300, 700, 900]]);
});

test('a frame of the wrong length is refused', async () => {
  await expect(followWith({}, { people: 1, rate: 25 }).next({ ...FRAME, height: 360 })).rejects.toThrow(
    'yuv420p',
  );
});
