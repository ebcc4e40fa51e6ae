import { median } from './median.ts';

/** The timestamp and the number of each frame that has a row. A number that is skipped is a lost frame. */
export interface Stamps {
  times: number[];
  numbers: number[];
}

/** Seconds. Frame numbers that imply a shorter frame are not a video's. */
const SHORTEST_FRAME = 5e-4;

/** Seconds. A longer step is a stall and not a slower rate, unless the whole track is that slow. */
const LONGEST_FRAME = 1;

/** With no frame numbers, this many long steps in a row are a slower rate. */
const RUN = 8;

/** With no frame numbers and an uneven rate, a step of this many times those around it has lost frames. */
const GAP = 2.5;

const stepsOf = (values: number[]): number[] => values.slice(1).map((value, step) => value - values[step]!);

/** Rounded timestamps make single steps uneven, so average the steps that are about the usual one. */
export function usualStep(times: number[]): number {
  const steps = Float64Array.from(stepsOf(times)).sort();
  const usual = steps.filter((step) => step < 1.5 * steps[steps.length >> 2]!);
  return usual.reduce((sum, step) => sum + step, 0) / usual.length;
}

/** Each time once, in order. */
function inOrder({ times, numbers }: Stamps): Stamps {
  const sorted = [...times.keys()].sort((a, b) => times[a]! - times[b]!);
  const distinct = sorted.filter((stamp, rank) => rank === 0 || times[stamp] !== times[sorted[rank - 1]!]);
  return { times: distinct.map((stamp) => times[stamp]!), numbers: distinct.map((stamp) => numbers[stamp]!) };
}

/** Makes one frame of each step in a long run of equal ones. */
function withSlowerRuns(counts: number[]): number[] {
  const frames = [...counts];
  let start = 0;
  for (let step = 1; step <= counts.length; step++) {
    if (counts[step] === counts[start]) continue;
    if (step - start >= RUN) frames.fill(1, start, step);
    start = step;
  }
  return frames;
}

/** How many frames each step spans, from the timestamps alone. */
function guessCounts(times: number[]): number[] {
  const steps = stepsOf(times);
  const period = usualStep(times);
  const counts = steps.map((step) => Math.max(1, Math.round(step / period)));
  const uneven = steps.filter((seconds, step) => Math.abs(seconds / period - counts[step]!) > 0.25);
  if (uneven.length <= 0.02 * steps.length) return withSlowerRuns(counts);
  return steps.map((seconds, step) => {
    const pace = median(steps.slice(Math.max(0, step - RUN), step + RUN + 1));
    return seconds > GAP * pace ? Math.round(seconds / pace) : 1;
  });
}

/** Puts stamps in order, with the file's own numbers where those count its frames. If not, they are `renumbered`. */
export function numberFrames(stamps: Stamps): Stamps & { renumbered: boolean } {
  const { times, numbers } = inOrder(stamps);
  const steps = stepsOf(times);
  const given = stepsOf(numbers);
  const counted =
    numbers.every(Number.isInteger) &&
    given.every((count, step) => count > 0 && steps[step]! / count >= SHORTEST_FRAME);
  const counts = counted ? given : guessCounts(times);
  const paces = steps.map((seconds, step) => seconds / counts[step]!);
  const usual = median(paces);
  const isStall = (pace: number): boolean => pace > Math.max(LONGEST_FRAME, GAP * usual);
  if (counted && !paces.some(isStall)) return { times, numbers, renumbered: false };

  const renumbered = times.map(() => 1);
  for (const [step, seconds] of steps.entries())
    renumbered[step + 1] =
      renumbered[step]! + (isStall(paces[step]!) ? Math.round(seconds / usual) : counts[step]!);
  return { times, numbers: renumbered, renumbered: true };
}
