import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readAudio } from '@noisegrid/corpus';
import { colouredNoise, Random } from '@noisegrid/noise';
import { data } from './data.ts';

const RATE = 16_000;
const FRAME = 320;

const meanSquare = (samples) => samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length;

function scaled(samples, power) {
  const gain = Math.sqrt(power / meanSquare(samples));
  return samples.map((sample) => sample * gain);
}

/** From the first to the last 20 ms that is within 30 dB of the loudest. */
function trimmed(clip) {
  const powers = Array.from({ length: Math.floor(clip.length / FRAME) }, (_, frame) =>
    meanSquare(clip.subarray(frame * FRAME, (frame + 1) * FRAME)),
  );
  const isSpeech = (power) => power > Math.max(...powers) / 1000;
  return clip.subarray(powers.findIndex(isSpeech) * FRAME, (powers.findLastIndex(isSpeech) + 1) * FRAME);
}

/** The RAVDESS sentences of some actors, without the silence around them, at equal power. */
export async function sentencesOf(actors) {
  const folder = data('ravdess/audio');
  const names = readdirSync(folder).filter((name) => actors.includes(Number(name.slice(18, 20))));
  const sentences = [];
  for (const name of names) sentences.push(scaled(trimmed(await readAudio(join(folder, name))), 1));
  return sentences;
}

/** Loops of noise at power 1. The babble is six voices made of `sentences`. */
export async function noisesOf(sentences) {
  const random = new Random('babble');
  const babble = new Float32Array(60 * RATE);
  for (let voice = 0; voice < 6; voice++) {
    for (let at = -random.below(RATE); at < babble.length; at += random.below(0.4 * RATE))
      for (const sample of random.pick(sentences)) babble[at++] += sample;
  }
  return {
    steady: colouredNoise('pink', [1]).samples,
    babble: scaled(babble, 1),
    recorded: scaled(await readAudio(data('noise/coffee-shop_16k.wav')), 1),
  };
}

/** The room's SNR at each sample, between −5 and 30 dB. */
export const COURSES = {
  steps(length, random) {
    const course = new Float32Array(length);
    for (let at = 0; at < length; at += Math.round(random.uniform(6, 20) * RATE))
      course.fill(random.uniform(-5, 30), at);
    return course;
  },
  drifts(length, random) {
    const period = random.uniform(40, 120) * RATE;
    const phase = random.uniform(0, 2 * Math.PI);
    return Float32Array.from(
      { length },
      (_, at) => 12.5 + 17.5 * Math.sin((2 * Math.PI * at) / period + phase),
    );
  },
};

/** A recording of sentences with pauses between, and each one's samples and true SNR: its power over that of the noise under it. */
export function recordingOf({ sentences, noise, course, pause = [0.3, 1], count = 50, seed }) {
  const random = new Random(seed);
  let length = RATE;
  const turns = Array.from({ length: count }, () => {
    const speech = scaled(random.pick(sentences), 10 ** random.uniform(-0.3, 0.3));
    const from = length;
    length += speech.length + Math.round(random.uniform(...pause) * RATE);
    return { speech, from, to: from + speech.length };
  });
  const start = random.below(noise.length);
  const samples = course(length, random).map(
    (snr, at) => noise[(start + at) % noise.length] * 10 ** (-snr / 20),
  );
  const utterances = turns.map(({ speech, from, to }) => {
    const snr = 10 * Math.log10(meanSquare(speech) / meanSquare(samples.subarray(from, to)));
    for (const [at, sample] of speech.entries()) samples[from + at] += sample;
    return { from, to, snr };
  });
  return { samples: samples.map((sample) => 0.03 * sample), utterances };
}
