import { median } from '@noisegrid/corpus';
import { ACTIVITY_FRAME, framesIn, powerOf } from './speech.ts';

/** Clips shorter than this many samples (80 ms) count as missing. */
const SHORTEST = 1280;

/** Speech that cannot be told from the noise is reported at this ratio, −20 dB. */
const BURIED = 0.01;

export const decibels = (ratio: number): number => 10 * Math.log10(ratio);

/** Whether a clip holds anything to measure. */
export const hasSound = (clip: Float32Array): boolean =>
  clip.length >= SHORTEST && clip.some((sample) => sample !== 0);

/** Mean squares in one utterance or recording. */
export interface Powers {
  /** During speech, with whatever noise was there. */
  active: number;
  /** During pauses. NaN if there are none. */
  floor: number;
}

/** The mean power of a recording's pauses, keeping 0.1 s clear of speech. NaN with under 0.1 s of them. */
export function noiseFloor(powers: Float64Array, speech: Uint8Array): number {
  const guard = framesIn(0.1);
  let [sum, count, near] = [0, 0, 0];
  for (let frame = -guard; frame < powers.length; frame++) {
    near += (speech[frame + guard] ?? 0) - (speech[frame - guard - 1] ?? 0);
    if (frame < 0 || near > 0) continue;
    sum += powers[frame]!;
    count++;
  }
  return count < guard ? NaN : sum / count;
}

/** The power of the speech frames in `clip`, which starts `offset` samples into the recording; of all of it if none was detected. */
export function activePower(
  clip: Float32Array,
  offset: number,
  powers: Float64Array,
  speech: Uint8Array,
): number {
  let [sum, count] = [0, 0];
  for (
    let frame = Math.ceil(offset / ACTIVITY_FRAME);
    (frame + 1) * ACTIVITY_FRAME <= offset + clip.length;
    frame++
  ) {
    sum += speech[frame]! * powers[frame]!;
    count += speech[frame]!;
  }
  return sum > 0 ? sum / count : powerOf(clip);
}

/** The power of the speech alone. */
const speechPower = ({ active, floor }: Powers): number =>
  floor > 0 ? Math.max(active - floor, BURIED * floor) : active;

/** Speech over noise in dB, counting the power of `added` noise too. NaN where the floor is unknown. */
export const measuredSnr = (powers: Powers, added = 0): number =>
  decibels(speechPower(powers) / (powers.floor + added));

/** The paper's measure: noisy speech over noise, in dB. */
export const posteriorSnr = ({ active, floor }: Powers): number => decibels(active / floor);

/** The median of the values that are known. */
export const knownMedian = (values: number[]): number =>
  median(values.filter((value) => !Number.isNaN(value)));

/** The typical powers of a recording's utterances. */
export const recordingPowers = (utterances: Powers[]): Powers => ({
  active: knownMedian(utterances.map(({ active }) => active)),
  floor: knownMedian(utterances.map(({ floor }) => floor)),
});

/** The gain that puts noise of power 1 at `snr` dB under a recording's speech. One gain serves all its utterances. */
export const noiseGain = (recording: Powers, snr: number): number =>
  Math.sqrt(speechPower(recording) / 10 ** (snr / 10));
