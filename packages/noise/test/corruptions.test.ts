import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cases, joined, silence } from '../../../fixtures/files.ts';
import { band } from '../src/corruptions/band.ts';
import { clipping } from '../src/corruptions/clipping.ts';
import { dropouts } from '../src/corruptions/dropouts.ts';
import { room } from '../src/corruptions/room.ts';
import { colouredNoise, decibels, powerOf, Random } from '../src/index.ts';

const argmax = (values) => values.indexOf(values.reduce((a, b) => Math.max(a, b)));

const SURROUNDINGS = { power: 0.01, seed: 1, id: 'u1' };
const between = (min, max) => fc.double({ min, max, noNaN: true });

const MEMBERS = [
  ['room', room, between(0.1, 0.6)],
  ['band', band, fc.tuple(between(0, 500), between(2000, 8000))],
  ['clipping', clipping, between(0.001, 0.2)],
  ['dropouts', dropouts, between(0.01, 0.3)],
];

const hiss = (length, seed = 1) =>
  colouredNoise('white', [seed])
    .samples.slice(0, length)
    .map((sample) => sample / 10);
const SOUND = hiss(16_000);
const LONG = hiss(480_000, 2);

/** The delay, within 50 samples either way, at which one sound best matches another. */
function delayOf(changed, original) {
  const matchAt = (delay) =>
    original.reduce((sum, sample, place) => sum + sample * (changed[place + delay] ?? 0), 0);
  return argmax(Array.from({ length: 101 }, (_, place) => matchAt(place - 50))) - 50;
}

describe.each(MEMBERS)('%s', (_, corruption, settings) => {
  test('changes nothing at its neutral setting', () => {
    expect(corruption.apply(SOUND.slice(), corruption.neutral, SURROUNDINGS)).toEqual(SOUND);
  });

  test('changes the sound and not its input, the same way each time, and keeps its length and times', () => {
    const property = fc.property(settings, (setting) => {
      const given = SOUND.slice(0, 8000);
      const changed = corruption.apply(given, setting, { ...SURROUNDINGS, power: 0.002 });
      expect(String(corruption.apply(given, setting, { ...SURROUNDINGS, power: 0.002 }))).toBe(
        String(changed),
      );
      expect([changed.length, delayOf(changed, given), String(given)]).toEqual([
        8000,
        0,
        String(SOUND.slice(0, 8000)),
      ]);
    });
    fc.assert(property, cases(3));
  });

  test('adds nothing to silence, so it has no noise of its own to carry a label', () => {
    const property = fc.property(settings, (setting) => {
      expect(powerOf(corruption.apply(silence(0.2), setting, SURROUNDINGS))).toBe(0);
    });
    fc.assert(property, cases(3));
  });
});

/** Schroeder's T30: twice the time in which the remaining energy falls from −5 to −35 dB. */
function reverberationTime(response) {
  let left = powerOf(response) * response.length;
  const total = left;
  const crossings = [];
  for (const [place, sample] of response.entries()) {
    left -= sample * sample;
    if (left < total * [10 ** -0.5, 10 ** -3.5][crossings.length]) crossings.push(place);
  }
  return (2 * (crossings[1] - crossings[0])) / 16_000;
}

test('the asked reverberation time is measured back from a click', () => {
  const property = fc.property(between(0.3, 1.5), fc.nat(), (seconds, seed) => {
    const heard = room.apply(joined([1], silence(2)), seconds, { ...SURROUNDINGS, seed });
    expect(reverberationTime(heard) / seconds).toBeCloseTo(1, 1);
  });
  fc.assert(property, cases(5));
});

test('a measured response is convolved without its delay, and at the same gain for loud and soft talk', () => {
  const response = joined(silence(0.05), [0.5, 0, 0, 0.2]);
  const heard = room.apply(LONG.subarray(0, 20_000), response, SURROUNDINGS);
  const gain = heard[0] / LONG[0];
  for (const place of [3, 700, 19_999])
    expect(heard[place]).toBeCloseTo(gain * (LONG[place] + 0.4 * LONG[place - 3]), 5);
  const soft = room.apply(
    LONG.slice(0, 20_000).map((sample) => sample / 8),
    response,
    SURROUNDINGS,
  );
  expect(powerOf(heard) / powerOf(soft)).toBeCloseTo(64, 3);
});

test('a band passes what is in it and stops the rest', () => {
  const passed = (hertz) => {
    const sine = Float32Array.from({ length: 8000 }, (_, place) =>
      Math.sin((2 * Math.PI * hertz * place) / 16_000),
    );
    return decibels(2 * powerOf(band.apply(sine, [300, 3400], SURROUNDINGS).subarray(800, 7200)));
  };
  expect(Math.max(passed(150), passed(4000))).toBeLessThan(-45);
  expect([passed(400), passed(3000)]).toEqual([expect.closeTo(0, 1), expect.closeTo(0, 1)]);
});

test('the asked share of Laplacian speech is clipped, and the asked share of packets is lost, nested', () => {
  const random = new Random('laplace');
  const speech = LONG.slice(0, 100_000).map(
    (sample) => Math.sign(sample) * random.exponential(Math.sqrt(0.005)),
  );
  const clipped = clipping
    .apply(speech, 0.05, SURROUNDINGS)
    .filter((sample, place) => sample !== speech[place]);
  expect(clipped.length / speech.length).toBeCloseTo(0.05, 2);

  const [few, many] = [0.05, 0.3].map((share) => dropouts.apply(LONG, share, SURROUNDINGS));
  expect(many.filter((sample) => sample === 0).length / LONG.length).toBeCloseTo(0.3, 1);
  expect(few.some((sample, place) => sample === 0 && many[place] !== 0)).toBe(false);
});
