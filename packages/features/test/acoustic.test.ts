import { readAudio } from '@noisegrid/corpus';
import { colouredNoise, mix } from '@noisegrid/noise';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fixture, joined, silence, tone, TONE_FILES } from '../../../fixtures/files.ts';
import { ACOUSTIC_FEATURES, ACOUSTIC_SETS, acousticFeatures, DESCRIPTORS } from '../src/index.ts';
import { log2 } from '../src/logs.ts';

const noise = colouredNoise('pink', [1]).samples;
const named = async (clip, gain = 0) =>
  Object.fromEntries(
    Array.from(await acousticFeatures(clip, noise, [gain]), (value, at) => [ACOUSTIC_FEATURES[at], value]),
  );

test('features for all levels at once equal those of each mixture computed directly', async () => {
  const [speech, gains] = [
    joined(tone(0.4, 0.1, 180), silence(0.2), tone(0.4, 0.05, 260)),
    [0, 0.003, 0.03, 0.3],
  ];
  const together = await acousticFeatures(speech, noise, gains);
  const alone = await Promise.all(
    gains.map((gain) => acousticFeatures(mix(speech, noise, gain), silence(1), [0])),
  );
  const direct = alone.flatMap((features) => [...features]);
  expect(together).toHaveLength(direct.length);
  const differing = direct.flatMap((value, at) =>
    Object.is(value, together[at]) || Math.abs(value - together[at]) < 2e-3 * (1 + Math.abs(value))
      ? []
      : [[at, value, together[at]]],
  );
  expect(differing).toEqual([]);
});

test.each([3, 6, 42, 51])('a level does not depend on the others, among %i', async (count) => {
  const speech = tone(0.5);
  const gains = Array.from({ length: count }, (_, level) => 0.002 * level);
  const alone = await Promise.all(gains.map((gain) => acousticFeatures(speech, noise, [gain])));
  expect([...(await acousticFeatures(speech, noise, gains))]).toEqual(
    alone.flatMap((features) => [...features]),
  );
});

test('noise that cancels the speech leaves every spectral feature a number', async () => {
  const speech = noise.subarray(0, 8000);
  const features = await acousticFeatures(
    speech,
    speech.map((sample) => -sample / 3),
    [3],
  );
  expect(features.subarray(0, 50).every(Number.isFinite)).toBe(true);
});

test('half a second of 220 Hz and half of silence has mean pitch 36 semitones, not 18', async () => {
  expect(await named(joined(tone(0.5), silence(0.5)))).toMatchObject({
    'pitch-mean': expect.closeTo(36, 0.5),
    'pitch-voiced-share': expect.closeTo(0.5, 1),
  });
});

test.each([80, 150, 330, 500])('a voice at %i Hz is tracked in noise at 10 dB', async (hertz) => {
  expect((await named(tone(1, 0.1, hertz), 0.03))['pitch-mean']).toBeCloseTo(12 * Math.log2(hertz / 27.5), 0);
});

test('the formants of a synthetic vowel are found, and a steady voice has no jitter', async () => {
  let last = 0;
  const vowel = Float32Array.from(
    { length: 16_000 },
    (_, at) => (last = 0.95 * last + (at % 128 === 0 ? 0.05 : 0)),
  );
  for (const hertz of [700, 1200, 2600, 3700, 4600]) {
    const [b, c] = [2 * 0.98 * Math.cos((2 * Math.PI * hertz) / 16_000), -(0.98 ** 2)];
    for (let at = 0; at < vowel.length; at++)
      vowel[at] = (1 - b - c) * vowel[at] + b * (vowel[at - 1] ?? 0) + c * (vowel[at - 2] ?? 0);
  }
  const features = await named(vowel);
  expect([700, 1200, 2600].map((hertz, at) => features[`f${at + 1}-frequency-mean`] / hertz)).toEqual(
    [0, 1, 2].map(() => expect.closeTo(1, 0.9)),
  );
  expect(features['jitter-mean']).toBeLessThan(0.005);
});

test('there are 25 descriptors, of which the paper uses 1 for loudness, 10 for pitch and 4 MFCCs', () => {
  const countIn = (columns) =>
    DESCRIPTORS.filter((name) => columns.includes(ACOUSTIC_FEATURES.indexOf(`${name}-mean`))).length;
  expect(Object.values(ACOUSTIC_SETS).map(countIn)).toEqual([25, 1, 10, 4]);
});

test('the table-driven logarithm is right to 1e-6', () => {
  fc.assert(
    fc.property(fc.double({ min: -60, max: 60, noNaN: true }), (x) => {
      expect(log2(2 ** x)).toBeCloseTo(x, 6);
    }),
  );
});

test.each(TONE_FILES)('%s gives features like those of the float original', async (name) => {
  const [original, other] = await Promise.all(
    ['tone-16k-float.wav', name].map(async (each) => named(await readAudio(fixture(`audio/${each}`)), 0.003)),
  );
  for (const feature of ['pitch-mean', 'loudness-mean', 'mfcc1-mean'])
    expect(other[feature] / original[feature], feature).toBeCloseTo(1, 1);
});
