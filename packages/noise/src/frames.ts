import { SAMPLE_RATE } from '@noisegrid/corpus';
import { movingMean } from './envelope.ts';

/** Samples in a frame of voice activity: 16 ms. */
export const ACTIVITY_FRAME = 256;

export const framesIn = (seconds: number): number => Math.round((seconds * SAMPLE_RATE) / ACTIVITY_FRAME);

/** Mean square. */
export function powerOf(samples: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < samples.length; at++) sum += samples[at]! * samples[at]!;
  return sum / samples.length;
}

/** The frames of a recording that are not muted, joined end to end. */
export interface Frames {
  /** How many frames the recording has, muted or not. */
  total: number;
  /** Each frame's number in the recording. */
  numbers: Int32Array;
  /** Mean square about the recording's offset. */
  power: Float64Array;
  /** The same of the third difference, which keeps mostly what is over 4 kHz. */
  treble: Float64Array;
}

/** An offset is the mean over this many frames on each side, so it may drift. */
const OFFSET_REACH = framesIn(0.25);

function momentsOf(samples: Float32Array) {
  const total = Math.floor(samples.length / ACTIVITY_FRAME);
  const means = new Float64Array(total);
  const variances = new Float64Array(total);
  const trebles = new Float64Array(total);
  for (let frame = 0; frame < total; frame++) {
    const start = frame * ACTIVITY_FRAME;
    const origin = samples[start]!;
    let sum = 0;
    let squares = 0;
    let treble = 0;
    for (let at = start + 1; at < start + ACTIVITY_FRAME; at++) {
      const sample = samples[at]! - origin;
      sum += sample;
      squares += sample * sample;
    }
    for (let at = start + 3; at < start + ACTIVITY_FRAME; at += 2) {
      const difference = samples[at]! - 3 * (samples[at - 1]! - samples[at - 2]!) - samples[at - 3]!;
      treble += difference * difference;
    }
    means[frame] = origin + sum / ACTIVITY_FRAME;
    variances[frame] = squares / ACTIVITY_FRAME - (sum / ACTIVITY_FRAME) ** 2;
    trebles[frame] = treble / (ACTIVITY_FRAME / 2);
  }
  return { total, means, variances, trebles };
}

/** No room is 90 dB under the loudest sound in it: that is digital silence, or what a decoder leaves of it. */
const MUTED = 1e-9;

/** The frames beside a muted one are left out too, since a part of them is muted. */
export function framesOf(samples: Float32Array): Frames {
  const { total, means, variances, trebles } = momentsOf(samples);
  const silence = MUTED * variances.reduce((most, variance) => Math.max(most, variance), 0);
  const isMuted = (frame: number): boolean => (variances[frame] ?? Infinity) <= silence;
  const isLive = (frame: number): boolean => !isMuted(frame - 1) && !isMuted(frame) && !isMuted(frame + 1);
  const numbers = new Int32Array(total).map((_, frame) => frame).filter(isLive);
  const pick = (values: Float64Array): Float64Array =>
    new Float64Array(numbers.length).map((_, at) => values[numbers[at]!]!);
  const liveMeans = pick(means);
  const offsets = movingMean(liveMeans, OFFSET_REACH);
  const power = pick(variances).map((variance, at) => variance + (liveMeans[at]! - offsets[at]!) ** 2);
  return { total, numbers, power, treble: pick(trebles) };
}
