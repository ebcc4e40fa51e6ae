import { encodeWav, readAudio } from '@noisegrid/corpus';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cases, fileWith, joined, silence, tone } from '../../../fixtures/files.ts';
import { colouredNoise, detectSpeech, measuredSnr, measureUtterances, Random } from '../src/index.ts';

const RATE = 16_000;
const white = colouredNoise('white', [1]).samples;
const noiseAt = (snr, at) => 0.05 * 10 ** (-snr / 20) * white[at % white.length];

/** A second of syllables, with hiss in them as in consonants, at an RMS of 0.05. */
function sentence(seed) {
  const random = new Random('sentence', seed);
  const samples = tone(1, 1, random.uniform(120, 260)).map(
    (sample, at) => (sample + 0.1 * random.normal()) * Math.sin((4 * Math.PI * at) / RATE) ** 2,
  );
  const rms = Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / RATE);
  return samples.map((sample) => (0.05 * sample) / rms);
}

/** A sentence every 1.6 s, under noise at the SNR that `snrAt` gives for each second. */
function recording(count, snrAt) {
  const utterances = Array.from({ length: count }, (_, at) => ({
    from: (6 + 16 * at) * 1600,
    to: (16 + 16 * at) * 1600,
  }));
  const samples = silence(1.6 * count + 0.6).map((_, at) => noiseAt(snrAt(at / RATE), at));
  for (const [seed, { from }] of utterances.entries())
    for (const [at, sample] of sentence(seed).entries()) samples[from + at] += sample;
  return { samples, utterances };
}

const readings = (samples, utterances) =>
  measureUtterances(samples, detectSpeech(samples), utterances).map(
    (powers) => powers && (powers.unknown ?? measuredSnr(powers)),
  );

function expectWithin(decibels, measured, expected) {
  expect(measured).toHaveLength(expected.length);
  for (const [at, snr] of expected.entries())
    expect(Math.abs(measured[at] - snr), measured.join()).toBeLessThan(decibels);
}

const anySnr = fc.integer({ min: -5, max: 30 });

test('SNR follows a room that steps, and one that drifts', () => {
  const steps = [25, 5, 15, 0, 30, -5];
  const stepped = recording(24, (time) => steps[Math.min(5, Math.max(0, Math.floor((time - 0.3) / 6.4)))]);
  expectWithin(
    1,
    readings(stepped.samples, stepped.utterances),
    steps.flatMap((snr) => [snr, snr, snr, snr]),
  );
  const drifting = recording(20, (time) => 30 - time);
  const middles = drifting.utterances.map(({ from }) => 30 - (from / RATE + 0.5));
  expectWithin(1.5, readings(drifting.samples, drifting.utterances), middles);
});

test('SNR is unchanged by gain and by an offset', () => {
  const gain = fc.constantFrom(1e-3, 0.1, 1, 10);
  const offset = fc.constantFrom(-0.3, 0, 0.01);
  fc.assert(
    fc.property(anySnr, gain, offset, (snr, gain, offset) => {
      const { samples, utterances } = recording(3, () => snr);
      const changed = samples.map((sample) => gain * (sample + offset));
      expectWithin(0.01, readings(changed, utterances), readings(samples, utterances));
    }),
    cases(20),
  );
});

test('SNR is unchanged by silence added before, between or after the utterances', () => {
  fc.assert(
    fc.property(anySnr, fc.nat(3), fc.nat(10 * RATE), (snr, before, length) => {
      const { samples, utterances } = recording(3, () => snr);
      const cut = (3 + 16 * before) * 1600;
      const padded = joined(samples.subarray(0, cut), new Float32Array(length), samples.subarray(cut));
      const moved = utterances.map((range, at) =>
        at < before ? range : { from: range.from + length, to: range.to + length },
      );
      expectWithin(0.5, readings(padded, moved), readings(samples, utterances));
    }),
    cases(20),
  );
});

test('SNR is unchanged by noise far from the utterance', () => {
  fc.assert(
    fc.property(anySnr, fc.integer({ min: -20, max: 50 }), (snr, far) => {
      const firstTwo = ({ samples, utterances }) => readings(samples, utterances).slice(0, 2);
      const changed = recording(8, (time) => (time < 9.9 ? snr : far));
      expectWithin(0.05, firstTwo(changed), firstTwo(recording(8, () => snr)));
    }),
    cases(15),
  );
});

test('talk that has no row is not taken for noise', () => {
  const { samples, utterances } = recording(9, () => 20);
  expectWithin(
    1,
    readings(
      samples,
      utterances.filter((_, at) => at % 3 === 1),
    ),
    [20, 20, 20],
  );
});

test.each([0, 0.01])('pauses that a gate multiplies by %f give no SNR', (gain) => {
  const { samples, utterances } = recording(4, () => 10);
  const gated = samples.map((sample) => gain * sample);
  for (const { from, to } of utterances) gated.set(samples.subarray(from, to), from);
  expect(readings(gated, utterances)).toEqual(Array(4).fill('gated pauses'));
});

test('a gate that stays open after each utterance leaves the noise to be measured', () => {
  const { samples, utterances } = recording(4, () => 10);
  const gated = new Float32Array(samples.length);
  for (const { from, to } of utterances) gated.set(samples.subarray(from, to + 0.2 * RATE), from);
  expectWithin(1, readings(gated, utterances), [10, 10, 10, 10]);
});

test('a microphone that gives only hiss, or dies part-way, has no speech there', () => {
  const { samples, utterances } = recording(8, () => 20);
  const hiss = samples.map((_, at) => noiseAt(50, at));
  expect(readings(hiss, utterances)).toEqual(Array(8).fill('no speech'));
  const dying = joined(samples.subarray(0, 6.7 * RATE), hiss.subarray(6.7 * RATE));
  const measured = readings(dying, utterances);
  expectWithin(1, measured.slice(0, 4), [20, 20, 20, 20]);
  expect(measured.slice(4)).toEqual(Array(4).fill('no speech'));
});

test('a steady tone has no speech, and speech with no pause has no floor', () => {
  const whole = (samples) => readings(samples, [{ from: 0, to: samples.length }])[0];
  expect([whole(tone(2)), whole(sentence(1)), whole(silence(1))]).toEqual([
    'no speech',
    'no pause',
    undefined,
  ]);
});

test('of channels that would cancel, only one is used', async () => {
  const { samples } = recording(1, () => 30);
  const stereo = encodeWav(
    new Float32Array(2 * samples.length).map((_, at) => samples[at >> 1] * (at % 2 ? -1 : 1)),
  );
  stereo.writeUInt16LE(2, 22);
  stereo.writeUInt32LE(8 * RATE, 28);
  stereo.writeUInt16LE(8, 32);
  expect(await readAudio(fileWith('stereo.wav', stereo))).toEqual(samples);
});
