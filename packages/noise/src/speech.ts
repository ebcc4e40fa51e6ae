import { SAMPLE_RATE } from '@noisegrid/corpus';

/** Samples in a frame of voice activity: 16 ms. */
export const ACTIVITY_FRAME = 256;

/** Marks each whole frame of a recording with 1 where someone speaks. It keeps no state between recordings. */
export type SpeechDetector = (samples: Float32Array) => Uint8Array | Promise<Uint8Array>;

export const framesIn = (seconds: number): number => Math.round((seconds * SAMPLE_RATE) / ACTIVITY_FRAME);

/** Mean square. */
export function powerOf(samples: Float32Array, from = 0, to = samples.length): number {
  let sum = 0;
  for (let at = from; at < to; at++) sum += samples[at]! * samples[at]!;
  return sum / (to - from);
}

export const framePowers = (samples: Float32Array): Float64Array =>
  new Float64Array(Math.floor(samples.length / ACTIVITY_FRAME)).map((_, frame) =>
    powerOf(samples, frame * ACTIVITY_FRAME, (frame + 1) * ACTIVITY_FRAME),
  );

/** Flips each run of `value` that is shorter than `length` frames and has other frames on both sides. */
function flipShortRuns(flags: Uint8Array, value: number, length: number): Uint8Array {
  for (let from = flags.indexOf(value); from >= 0;) {
    const to = flags.indexOf(1 - value, from);
    if (to < 0) break;
    if (from > 0 && to - from < length) flags.fill(1 - value, from, to);
    from = flags.indexOf(value, to);
  }
  return flags;
}

/**
 * The built-in detector: frames well above the recording's quiet level, with pauses under 0.3 s bridged and
 * clicks dropped. It goes by level alone, so a recording that never gets quieter is all speech.
 */
export function detectSpeech(samples: Float32Array): Uint8Array {
  const powers = framePowers(samples);
  const smooth = powers.map(
    (power, at) => ((powers[at - 1] ?? power) + power + (powers[at + 1] ?? power)) / 3,
  );
  const sorted = smooth.toSorted();
  const [quiet, loud] = [
    sorted[Math.floor(0.1 * sorted.length)]!,
    sorted[Math.floor(0.98 * sorted.length)]! || sorted.at(-1)!,
  ];
  if (!(loud > 1.5 * quiet)) return Uint8Array.from(powers, (power) => Number(power > 0));
  // A third of the way from quiet to loud in decibels; digital silence must not drag it down to the hiss.
  const threshold = Math.max(quiet ** (2 / 3) * loud ** (1 / 3), 1.5 * quiet, loud / 1000);
  const flags = Uint8Array.from(smooth, (power, at) =>
    Number(power > threshold && powers[at]! > threshold / 4),
  );
  return flipShortRuns(
    flipShortRuns(flipShortRuns(flags, 1, framesIn(0.04)), 0, framesIn(0.3)),
    1,
    framesIn(0.08),
  );
}
