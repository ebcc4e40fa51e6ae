import { SAMPLE_RATE } from '@noisegrid/corpus';

/** Seconds. Whisper hears no more than the longest at once, and invents words for a very short rest. */
export const LONGEST_WINDOW = 30;
export const SHORTEST_WINDOW = 25;
const SHORTEST_REST = 2;

/** Samples: a pause is judged over 0.3 s, which the closure of a consonant cannot fill, every 10 ms. */
const PAUSE = 4800;
const STEP = 160;

/** From the sample `start` up to `end`. */
export interface Window {
  start: number;
  end: number;
}

/** The latest of the quietest points from `earliest` to `latest`. */
function quietestPoint(guide: Float32Array, earliest: number, latest: number): number {
  let quietest = latest;
  let least = Infinity;
  for (let point = latest; point >= earliest; point -= STEP) {
    let energy = 0;
    for (let index = point - PAUSE / 2; index < point + PAUSE / 2; index++)
      energy += guide[index]! * guide[index]!;
    if (energy < least) {
      least = energy;
      quietest = point;
    }
  }
  return quietest;
}

/** Windows that hold every sample once, cut at quiet points. A sound that fits in one is not cut. */
export function windowsOf(guide: Float32Array): Window[] {
  const windows: Window[] = [];
  let start = 0;
  while (guide.length - start > LONGEST_WINDOW * SAMPLE_RATE) {
    const latest = Math.min(start + LONGEST_WINDOW * SAMPLE_RATE, guide.length - SHORTEST_REST * SAMPLE_RATE);
    const end = quietestPoint(guide, start + SHORTEST_WINDOW * SAMPLE_RATE, latest);
    windows.push({ start, end });
    start = end;
  }
  if (start < guide.length) windows.push({ start, end: guide.length });
  return windows;
}
