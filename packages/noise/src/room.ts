import { lowerEnvelope, movingMaximum, movingMean, quantile } from './envelope.ts';
import { framesIn, type Frames } from './frames.ts';
import { decibels } from './snr.ts';
import { flipShortRuns, loudLevel } from './speech.ts';

/** Places among a recording's frames, or its samples: from the first up to, but not including, `to`. */
export interface Range {
  from: number;
  to: number;
}

/** What a recording's frames show of its room. Masks hold 1 or 0 for each frame. */
export interface Room extends Frames {
  /** The power in dB. */
  level: Float64Array;
  /** The level in dB that even the dips between words come down to. It tells which frames share a noise. */
  dips: Float64Array;
  detected: Uint8Array;
  /** Frames between the utterances, less any talk that has no row. */
  gaps: Uint8Array;
  /** Frames clear of all speech, judging by the sound alone. */
  pauses: Uint8Array;
}

/** Detected speech that is this much (6 dB) over the quiet level is no swell of the noise. At twice that, no sound is. */
const CLEAR = 4;

/** The power of each frame over 0.2 s, which evens out syllables and the swell of background talk. */
const slowPower = (power: Float64Array): Float64Array => movingMean(power, framesIn(0.1));

/** The level that `power` keeps coming back to within 3 s. */
const quietLevel = (power: Float64Array): Float64Array => lowerEnvelope(power, framesIn(1.5));

/** The frames that are further than `seconds` from any that is marked. */
function clearOf(marked: Uint8Array, seconds: number): Uint8Array {
  const near = movingMaximum(new Float64Array(marked), framesIn(seconds));
  return marked.map((_, at) => 1 - near[at]!);
}

/**
 * Finds where a recording's noise can be heard alone. A detector cannot do that by itself: under loud babble it takes
 * everything for speech, or leaves only the babble's quietest moments. So the utterances' own times come first.
 */
export function roomOf(frames: Frames, speech: Uint8Array, utterances: Range[]): Room {
  const detected = new Uint8Array(frames.numbers.length).map((_, at) => speech[frames.numbers[at]!]!);
  const slow = slowPower(frames.power);
  const quiet = quietLevel(slow);
  const loud = loudLevel(slow);

  const talk = detected.map((flag, at) => Number(flag && slow[at]! > CLEAR * quiet[at]!));
  for (const { from, to } of utterances) talk.fill(1, from, to);

  // Long speech keeps the quiet level up, so within an utterance only its lowest counts.
  for (const { from, to } of utterances) quiet.fill(quantile(quiet.subarray(from, to), 0), from, to);
  // Faint speech never gets clear of the noise, so half of the way up to it must do.
  const audible = detected.map((flag, at) => {
    const isClear = slow[at]! > Math.max(2 * CLEAR * quiet[at]!, loud[at]! / 1000);
    return Number(isClear || (flag && slow[at]! > Math.sqrt(quiet[at]! * loud[at]!)));
  });
  flipShortRuns(audible, 1, framesIn(0.1));
  flipShortRuns(audible, 0, framesIn(0.3));

  const dips = quietLevel(movingMean(frames.power, 1)).map(decibels);
  const level = frames.power.map(decibels);
  return { ...frames, level, dips, detected, gaps: clearOf(talk, 0.03), pauses: clearOf(audible, 0.08) };
}
