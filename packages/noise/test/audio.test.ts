import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cases, joined, silence, tone } from '../../../fixtures/files.ts';
import {
  colouredNoise,
  decibels,
  detectSpeech,
  hasSound,
  measuredSnr,
  measureUtterances,
  mix,
  noiseClip,
  noiseGain,
  posteriorSnr,
  powerOf,
  recordingSpeech,
} from '../src/index.ts';

const [white, pink] = ['white', 'pink'].map((colour) => colouredNoise(colour, [1]));
const talkers = ['a', 'b', 'c'].map((group, at) => ({ group, samples: tone(2, 1, 200 * (at + 1)) }));

const powersOf = (clip) => measureUtterances(clip, detectSpeech(clip), [{ from: 0, to: clip.length }])[0];

test('speech of RMS 0.1 gets noise of RMS 0.01 at 20 dB and 0.1 at 0 dB, and none when clean', () => {
  const gains = [20, 0, Infinity].map((snr) => noiseGain(powersOf(tone(1)).speech, snr));
  expect(gains).toEqual([expect.closeTo(0.01, 4), expect.closeTo(0.1, 3), 0]);
});

test('padding speech with silence does not change the gain', () => {
  expect(
    decibels(powersOf(joined(silence(1.5), tone(1), silence(1.5))).speech / powersOf(tone(1)).speech),
  ).toBeCloseTo(0, 0.5);
});

test('added noise has exactly the asked SNR, even near full scale, and clean audio is unchanged', () => {
  const sources = fc.constantFrom([white], [pink], talkers, [{ samples: joined(silence(3), tone(0.5)) }]);
  fc.assert(
    fc.property(
      sources,
      fc.integer({ min: -50, max: 40 }),
      fc.constantFrom(0.001, 0.1, 0.55),
      fc.string(),
      (beds, snr, rms, id) => {
        const speech = tone(0.5, rms);
        const room = recordingSpeech([powersOf(speech)]);
        const noise = noiseClip(beds, { id, group: 'a' }, speech.length, [1]);
        const added = mix(speech, noise, noiseGain(room, snr)).map((sample, at) => sample - speech[at]);
        expect(decibels(room / powerOf(added))).toBeCloseTo(snr, 2);
        expect(
          powerOf(mix(speech, noise, noiseGain(room, Infinity)).map((sample, at) => sample - speech[at])),
        ).toBe(0);
      },
    ),
    cases(40),
  );
});

test("babble never holds the utterance's own group, and needs another", () => {
  const marked = [{ group: 'own', samples: Float32Array.of(NaN) }, ...talkers];
  fc.assert(
    fc.property(
      fc.string(),
      (id) => void expect(powerOf(noiseClip(marked, { id, group: 'own' }, 800, [1]))).toBeCloseTo(1, 4),
    ),
  );
  expect(() => noiseClip(marked.slice(0, 1), { id: 'u', group: 'own' }, 800, [1])).toThrow(
    /at least two groups/,
  );
});

test('pink noise has more of its power at low frequencies than white', () => {
  const roughness = ({ samples }) => powerOf(samples.subarray(1).map((sample, at) => sample - samples[at]));
  expect([roughness(white), roughness(pink)]).toEqual([expect.closeTo(2, 1), expect.closeTo(0.55, 1)]);
});

test.each([0, 5, 10, 20])('speech planted at %i dB is measured within 1 dB', (snr) => {
  const speech = joined(silence(1), tone(1), silence(1), tone(1), silence(1));
  const powers = powersOf(mix(speech, white.samples, 0.1 * 10 ** (-snr / 20)));
  expect(Math.abs(measuredSnr(powers) - snr)).toBeLessThan(1);
});

test("measured SNR counts the recording's own noise, and the paper's 5 dB is 3.3 dB of speech over noise", () => {
  expect(measuredSnr({ speech: 10, floor: 1 }, 1)).toBeCloseTo(decibels(5));
  const powers = { speech: 10 ** 0.5 - 1, floor: 1 };
  expect([posteriorSnr(powers), measuredSnr(powers)]).toEqual([expect.closeTo(5), expect.closeTo(3.35, 2)]);
});

test('silent and very short clips are missing, and a clip with no pause has an unknown floor', () => {
  expect([silence(1), tone(0), tone(0.01), tone(0.05), tone(0.1)].map(hasSound)).toEqual([
    false,
    false,
    false,
    false,
    true,
  ]);
  expect(hasSound(silence(1).fill(0.1))).toBe(false);
  expect(powersOf(tone(1))).toMatchObject({ speech: expect.closeTo(0.01, 3), floor: NaN });
});

test("a recording's speech power leaves out its noise, its offset and the rows that hold no speech", () => {
  const speech = joined(silence(1), tone(1), silence(1));
  const noisy = mix(speech, white.samples, 0.1).map((sample) => sample + 0.2);
  const hiss = powersOf(mix(silence(3), white.samples, 1e-3));
  expect(decibels(recordingSpeech([hiss, powersOf(noisy), hiss]) / 0.01)).toBeCloseTo(0, -0.3);
});
