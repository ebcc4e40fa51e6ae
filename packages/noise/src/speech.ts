import { lowerEnvelope, movingMaximum, movingMean } from './envelope.ts';
import { framesIn, framesOf } from './frames.ts';

/** Marks each whole frame of a recording with 1 where someone speaks. It keeps no state between recordings. */
export type SpeechDetector = (samples: Float32Array) => Uint8Array | Promise<Uint8Array>;

/** Flips each run of `value` that is shorter than `length` frames and has other frames on both sides. */
export function flipShortRuns(flags: Uint8Array, value: number, length: number): void {
  for (let from = flags.indexOf(value); from >= 0;) {
    const to = flags.indexOf(1 - value, from);
    if (to < 0) break;
    if (from > 0 && to - from < length) flags.fill(1 - value, from, to);
    from = flags.indexOf(value, to);
  }
}

/** The highest that `power` gets within 2 s. */
export const loudLevel = (power: Float64Array): Float64Array => movingMaximum(power, framesIn(2));

/**
 * The built-in detector: frames well above the quiet level of the seconds around them, with pauses under 0.3 s bridged
 * and clicks dropped. It goes by level alone, so it finds no speech in a sound that never gets quieter.
 */
export function detectSpeech(samples: Float32Array): Uint8Array {
  const { total, numbers, power } = framesOf(samples);
  const smooth = movingMean(power, 1);
  // Talk can go on for seconds without a dip to the noise, so the window is 6 s long.
  const quiet = lowerEnvelope(movingMean(power, 3), framesIn(3));
  const loud = loudLevel(smooth);
  const flags = new Uint8Array(total);
  for (let at = 0; at < numbers.length; at++) {
    // A third of the way from quiet to loud in decibels, and within 30 dB of loud.
    const threshold = Math.max(Math.cbrt(quiet[at]! ** 2 * loud[at]!), 1.5 * quiet[at]!, loud[at]! / 1000);
    flags[numbers[at]!] = Number(smooth[at]! > threshold && power[at]! > threshold / 4);
  }
  flipShortRuns(flags, 1, framesIn(0.04));
  flipShortRuns(flags, 0, framesIn(0.3));
  flipShortRuns(flags, 1, framesIn(0.08));
  return flags;
}
