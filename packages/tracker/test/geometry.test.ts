import { expect, test } from 'vitest';
import { crop, placementOf } from '../src/crop.ts';
import { readDetections } from '../src/detector.ts';
import { headPose } from '../src/pose.ts';
import { pointSmoother } from '../src/smooth.ts';

const closeTo = (values, digits = 2) => values.map((value) => expect.closeTo(value, digits));

function frameOf(lumaAt, u = 128, v = 128) {
  const pixels = Uint8Array.from({ length: 96 }, (_, index) => lumaAt(index % 8, index >> 3));
  return { width: 8, height: 8, pixels: pixels.fill(u, 64).fill(v, 80) };
}

function cropped(frame, region, order = 'rgb', white = 1) {
  const planes = new Float32Array(12);
  crop(frame, placementOf(region, 2), { width: 2, height: 2, planes, order, white });
  return [...planes];
}

test('a crop is scaled and turned about its centre, and repeats the edge', () => {
  const ramp = frameOf((x, y) => 16 + 2 * x + 20 * y);
  const levels = (region) =>
    cropped(ramp, region)
      .slice(0, 4)
      .map((value) => Math.round(219 * value));
  expect(levels({ x: 4, y: 4, size: 4, angle: 0 })).toEqual([55, 59, 95, 99]);
  expect(levels({ x: 4, y: 4, size: 4, angle: Math.PI / 2 })).toEqual([59, 99, 55, 95]);
  expect(levels({ x: 4, y: 4, size: 400, angle: 0 })).toEqual([0, 14, 140, 154]);
});

test("colours are BT.601's, in either order, and stay in range", () => {
  const region = { x: 4, y: 4, size: 4, angle: 0 };
  const colour = (...options) =>
    cropped(options[0], region, ...options.slice(1)).filter((_, index) => index % 4 === 0);
  expect(colour(frameOf(() => 81, 90, 240))).toEqual(closeTo([1, 0, 0]));
  expect(colour(frameOf(() => 145, 54, 34))).toEqual(closeTo([0, 1, 0]));
  expect(
    colour(
      frameOf(() => 41, 240, 110),
      'bgr',
      255,
    ),
  ).toEqual(closeTo([255, 0, 0], 0));
  expect(colour(frameOf(() => 255, 255, 255))).toEqual([1, expect.any(Number), 1]);
  expect(colour(frameOf(() => 0, 0, 0))).toEqual([0, expect.any(Number), 0]);
});

test("a detection is read from its cell, in the frame's pixels", () => {
  const outputs = {};
  for (const stride of [8, 16, 32])
    for (const [name, width] of Object.entries({ cls: 1, obj: 1, bbox: 4, kps: 10 }))
      outputs[`${name}_${stride}`] = new Float32Array((width * 64 * 32) / stride ** 2);
  outputs.cls_16.set([0.3, 0.81], 5);
  outputs.obj_16.set([1, 1], 5);
  outputs.bbox_16.set([0.5, 0.25, 0, Math.log(2)], 4 * 6);
  outputs.kps_16.set([0, 0, 1, 1], 10 * 6);
  const found = readDetections(outputs, 64, 2).map(({ x, y, size, angle, score }) => [
    x,
    y,
    size,
    angle,
    score,
  ]);
  expect(found).toEqual([closeTo([80, 40, 64, Math.PI / 4, 0.9])]);
});

const ANCHORS = [
  [-40, -30, 0],
  [40, -30, 0],
  [0, 5, -35],
  [0, 70, -5],
  [-70, 0, 70],
  [70, 0, 70],
].map((position, point) => ({ point, position, weight: (point + 1) / 21 }));

/** Turns a point by `angle` from one axis toward another. */
const turn = (point, from, to, angle) =>
  point
    .with(from, point[from] * Math.cos(angle) - point[to] * Math.sin(angle))
    .with(to, point[from] * Math.sin(angle) + point[to] * Math.cos(angle));

/** The anchors through a pinhole with OpenFace's focal length, turned by Rx · Ry · Rz. */
function photograph([tx, ty, tz, rx, ry, rz], { width, height }) {
  const focalLength = (500 * width) / 640;
  return ANCHORS.map(({ position }) => {
    const [x, y, z] = turn(turn(turn(position, 0, 1, rz), 2, 0, ry), 1, 2, rx);
    const scale = focalLength / (z + tz);
    const depth = Math.hypot(x + tx, y + ty, z + tz) - Math.hypot(tx, ty, tz);
    return [width / 2 + (x + tx) * scale, height / 2 + (y + ty) * scale, depth * scale];
  });
}

test.each([
  [0, 0, 2000, 0.3, -0.5, 0.2],
  [-400, 200, 2000, 0, 0, 0],
  [300, -100, 1500, -0.2, 0.4, -0.9],
])('a head at (%d, %d, %d) turned by (%d, %d, %d) is found there at any resolution', (...pose) => {
  const [small, large] = [
    { width: 320, height: 240 },
    { width: 1280, height: 960 },
  ].map((frame) => headPose(photograph(pose, frame), ANCHORS, frame));
  expect(small).toEqual(closeTo(large, 6));
  for (const axis of [0, 1, 2]) {
    expect(Math.abs(small[axis] - pose[axis])).toBeLessThan(0.05 * pose[2]);
    expect(small[3 + axis]).toBeCloseTo(pose[3 + axis], 1);
  }
});

test('smoothing quiets jitter and keeps up with a movement', () => {
  const smooth = pointSmoother(25);
  const xAfter = (x) => smooth([[x, 0, 0]], 100)[0][0];
  expect(xAfter(50)).toBe(50);
  for (const x of [50.1, 49.9, 50.1, 49.9]) expect(Math.abs(xAfter(x) - 50)).toBeLessThan(0.02);
  expect(xAfter(70)).toBeGreaterThan(68);
});
