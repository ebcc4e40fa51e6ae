import type { Scene, Sighting } from '@noisegrid/corpus';
import { Random, type Seed } from './random.ts';

/** The share of the time that is kept for each role. */
export interface FaceLevel {
  speaker: number;
  listener: number;
}

export const FACE_CORNERS = {
  both: { speaker: 1, listener: 1 },
  speaker: { speaker: 1, listener: 0 },
  listener: { speaker: 0, listener: 1 },
  neither: { speaker: 0, listener: 0 },
} satisfies Record<string, FaceLevel>;
export type FaceCondition = keyof typeof FACE_CORNERS;

export const FACE_CONDITIONS = Object.keys(FACE_CORNERS) as FaceCondition[];

/** The mean length of a burst of lost frames, in seconds. */
const BURST = 2;

const sumOf = (values: Float64Array): number => values.reduce((sum, value) => sum + value, 0);

/** An utterance's frames, which last `period` seconds each unless `microseconds` says otherwise. */
interface Footage extends Pick<Scene, 'frames' | 'microseconds'> {
  id: string;
  period: number;
}

/** The frame after a burst that starts at `from` and covers so many seconds. */
function burstEnd({ frames, period, microseconds }: Footage, from: number, random: Random): number {
  if (!microseconds) return Math.min(frames, from + Math.ceil(random.exponential(BURST / period)));
  let to = from;
  for (let left = random.exponential(1e6 * BURST); left > 0 && to < frames; to++) left -= microseconds[to]!;
  return to;
}

/**
 * For one role, ranks every frame of a recording's utterances between 0 and 1. A level keeps the frames
 * ranked under its share of the time, which is then exact to one frame, nested, and lost in bursts.
 */
export function rankFrames(utterances: Footage[], seed: Seed): Float64Array[] {
  const varies = utterances.some(({ microseconds }) => microseconds);
  // Each frame's length, until its rank takes its place.
  const ranks = utterances.map(
    ({ frames, period, microseconds }) =>
      microseconds?.slice() ?? new Float64Array(frames).fill(varies ? 1e6 * period : 1),
  );
  const bursts = utterances.flatMap((footage, utterance) => {
    const random = new Random(...seed, footage.id);
    const drawn = [];
    for (let from = 0; from < footage.frames;) {
      const to = burstEnd(footage, from, random);
      drawn.push({ key: random.uniform(), frames: ranks[utterance]!.subarray(from, to) });
      from = to;
    }
    return drawn;
  });
  const total = ranks.reduce((sum, lengths) => sum + sumOf(lengths), 0);
  let elapsed = 0;
  for (const { frames } of bursts.sort((a, b) => a.key - b.key)) {
    for (let frame = 0; frame < frames.length; frame++) {
      const length = frames[frame]!;
      frames[frame] = (elapsed + length / 2) / total;
      elapsed += length;
    }
  }
  return ranks;
}

/** What is left of a sighting at a level. A frame that the recording lost stays lost. */
export function keepFrames({ frames, entries }: Sighting, ranks: Float64Array, share: number): Sighting {
  const kept = (_: number, at: number): boolean => ranks[frames[at]!]! < share;
  return { frames: frames.filter(kept), entries: entries.filter(kept) };
}

/** The share of an utterance's time for which someone is seen. */
export function seenShare({ frames }: Pick<Sighting, 'frames'>, scene: Scene): number {
  const seen = new Set(frames);
  if (!scene.microseconds) return seen.size / scene.frames;
  return sumOf(scene.microseconds.filter((_, frame) => seen.has(frame))) / sumOf(scene.microseconds);
}

export const isTracked = (share: number): boolean => share >= 0.5;

/** The paper's condition for these tracked shares. */
export function faceCondition({ speaker, listener }: FaceLevel): FaceCondition {
  if (isTracked(speaker)) return isTracked(listener) ? 'both' : 'speaker';
  return isTracked(listener) ? 'listener' : 'neither';
}
