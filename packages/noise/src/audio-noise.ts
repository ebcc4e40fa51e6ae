import { InputError, SAMPLE_RATE } from '@noisegrid/corpus';
import FFT from 'fft.js';
import { Random, type Seed } from './random.ts';
import { powerOf } from './frames.ts';

/** A loop of sound. A talker in babble carries the group that it was taken from. */
export interface Bed {
  samples: Float32Array;
  group?: string;
}

/** Voices that speak at once in babble. */
export const TALKERS = 6;

/** Seconds of each talker's loop. */
export const TALKER_SECONDS = 20;

/** A loop of 33 s of Gaussian noise, with equal power per hertz (white) or per octave from 20 Hz (pink). */
export function colouredNoise(colour: 'white' | 'pink', seed: Seed): Bed {
  const length = 1 << 19;
  const random = new Random(...seed, colour);
  const spectrum = Float64Array.from({ length: 2 * length }, (_, at) => {
    const hertz = (Math.min(at >> 1, length - (at >> 1)) * SAMPLE_RATE) / length;
    return random.normal() * (colour === 'white' ? 1 : hertz < 20 ? 0 : hertz ** -0.5);
  });
  const signal = new Float64Array(2 * length);
  new FFT(length).inverseTransform(signal, spectrum);
  return { samples: unitPower(Float32Array.from({ length }, (_, at) => signal[2 * at]!)) };
}

/** A copy without the offset, which would count as power although nothing hears it. */
export function centred(samples: Float32Array): Float32Array {
  const offset = samples.reduce((sum, sample) => sum + sample, 0) / samples.length;
  return samples.map((sample) => sample - offset);
}

/** Scales in place to a mean square of 1. Silence stays silence. */
export function unitPower(samples: Float32Array): Float32Array {
  const scale = powerOf(samples) ** -0.5;
  if (scale < Infinity) for (let at = 0; at < samples.length; at++) samples[at]! *= scale;
  return samples;
}

/**
 * The noise under one utterance, at power 1 exactly. It is the same at every SNR and in every fold.
 * Beds with groups make babble, from groups other than the utterance's own.
 */
export function noiseClip(
  beds: Bed[],
  { id, group }: { id: string; group: string },
  length: number,
  seed: Seed,
): Float32Array {
  const random = new Random(...seed, 'noise clip', id);
  const others = random.shuffle(beds.filter((bed) => bed.group !== group));
  if (others.length === 0) {
    throw new InputError({
      cause: 'babble needs audio from at least two groups.',
      fix: 'Set noise.audio to white, pink or a recording.',
    });
  }
  const clip = new Float32Array(length);
  const voices = others[0]!.group === undefined ? 1 : TALKERS;
  // More than the usual number of turns only where the clip fell on digital silence.
  for (let turn = 0; turn < voices || (turn < 1000 && !powerOf(clip)); turn++) {
    const { samples } = others[turn % others.length]!;
    for (let at = 0, from = random.below(samples.length); at < length; from = 0) {
      for (; at < length && from < samples.length; at++) clip[at]! += samples[from++]!;
    }
  }
  return unitPower(clip);
}

/** Speech plus scaled noise. Samples may pass full scale: nothing clips them. */
export function mix(speech: Float32Array, noise: Float32Array, gain: number): Float32Array {
  const mixture = new Float32Array(speech.length);
  for (let at = 0; at < mixture.length; at++) mixture[at] = speech[at]! + gain * noise[at]!;
  return mixture;
}
