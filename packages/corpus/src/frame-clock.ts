import type { Span } from './corpus.ts';
import { numberFrames, usualStep, type Stamps } from './frame-numbers.ts';
import { firstFrom } from './timeline.ts';

/** When the frames of a video are, those with no row too. */
export interface Clock extends Stamps {
  /** The numbers are not the file's own. */
  renumbered: boolean;
  /** Seconds from one frame to the next: the mean, if the rate varies. */
  period: number;
  /** The first stamp that shows that the rate varies. Absent at a constant rate. */
  irregular?: number;
}

/** The frames of an utterance. */
export interface Window {
  frames: number;
  /** Where the rate varies, the whole microseconds of the utterance for which each frame lasts. */
  microseconds?: Float64Array;
  /** The timestamps that belong to it: from `start` (inclusive) to `end`. */
  stamped: Span;
  /** Counts from the utterance's first frame. */
  frameAt: (timestamp: number) => number;
}

const DEFAULT_PERIOD = 1 / 30;

const meanStep = ({ times, numbers }: Stamps): number =>
  (times.at(-1)! - times[0]!) / (numbers.at(-1)! - numbers[0]!);

/** A short excerpt of a long video gives a finer figure by counting from the video's first frame. */
function periodOf(stamps: Stamps): number {
  const { times, numbers } = stamps;
  const fromStart = times.at(-1)! / (numbers.at(-1)! - 1);
  const fits = numbers.at(-1)! > 1 && Math.abs((numbers[0]! - 1) * fromStart - times[0]!) < 1e-3;
  return (fits ? fromStart : meanStep(stamps)) || DEFAULT_PERIOD;
}

/** The first stamp that is further from a constant rate than rounding explains, or -1. */
function firstIrregular(stamps: Stamps, period: number): number {
  const { times, numbers } = stamps;
  const inHundredths = times.every((time) => Math.abs(100 * time - Math.round(100 * time)) < 1e-6);
  const rounding = inHundredths ? 0.0101 : 0.00101;
  const mean = meanStep(stamps);
  const firstTick = Math.round(times[0]! / period);
  return times.findIndex((time, stamp) => {
    const frames = numbers[stamp]! - numbers[0]!;
    return (
      Math.abs(time - times[0]! - frames * mean) > rounding ||
      Math.round(time / period) - firstTick !== frames
    );
  });
}

export function clockOf(rows: Stamps): Clock {
  const stamps = numberFrames(rows);
  if (stamps.renumbered) {
    const period = usualStep(stamps.times) || DEFAULT_PERIOD;
    if (firstIrregular(stamps, period) < 0) return { ...stamps, period };
  }
  const period = periodOf(stamps);
  const irregular = firstIrregular(stamps, period);
  return irregular < 0 ? { ...stamps, period } : { ...stamps, period, irregular };
}

/** Reads `to` at a value of `from`, on the straight lines between their points, which go on past the ends. */
function interpolate(from: number[], to: number[], value: number): number {
  const next = Math.min(Math.max(1, firstFrom(from, value)), from.length - 1);
  const share = (value - from[next - 1]!) / (from[next]! - from[next - 1]!);
  return (1 - share) * to[next - 1]! + share * to[next]!;
}

/** Seconds up to the end of the last frame that has a row. */
export function endOf({ times, numbers, period, irregular }: Clock): number {
  if (times.length === 0) return 0;
  return irregular === undefined ? times.at(-1)! + period : interpolate(numbers, times, numbers.at(-1)! + 1);
}

/** The frames that start during a span. */
function constantWindow({ period }: Clock, { start, end }: Span): Window {
  // Timestamps are rounded to the millisecond.
  const from = start - Math.min(1e-3, period / 4);
  const first = Math.ceil(from / period);
  const frames = Math.max(1, Math.ceil((from + end - start) / period) - first);
  return {
    frames,
    stamped: { start: (first - 0.5) * period, end: (first + frames - 0.5) * period },
    frameAt: (timestamp) => Math.round(timestamp / period) - first,
  };
}

/** The frames that are on show during a span. Each lasts until the next. */
function varyingWindow({ times, numbers }: Clock, { start, end }: Span): Window {
  const numberAt = (time: number): number => interpolate(times, numbers, time);
  const first = Math.floor(numberAt(start + 1e-6));
  const frames = Math.max(1, Math.ceil(numberAt(end - 1e-6)) - first);
  const timeOf = (frame: number): number => interpolate(numbers, times, first + frame);
  const edge = (frame: number): number => Math.round(1e6 * Math.min(end, Math.max(start, timeOf(frame))));
  return {
    frames,
    microseconds: Float64Array.from({ length: frames }, (_, frame) =>
      Math.max(1, edge(frame + 1) - edge(frame)),
    ),
    stamped: { start: timeOf(-0.5), end: timeOf(frames - 0.5) },
    frameAt: (timestamp) => Math.round(numberAt(timestamp)) - first,
  };
}

/** An utterance shorter than a frame still gets one. */
export const windowOf = (clock: Clock, span: Span): Window =>
  clock.irregular === undefined ? constantWindow(clock, span) : varyingWindow(clock, span);
