import type { Scene, Sighting } from '@noisegrid/corpus';
import { Random, type Seed } from './random.ts';

/** The share of frames that is kept for each role. */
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

/**
 * For one role, ranks every frame of a recording's utterances between 0 and 1. A level keeps the frames
 * ranked under its share, which is then exact to one frame, nested, and lost in bursts.
 */
export function rankFrames(
  utterances: { id: string; frames: number; period: number }[],
  seed: Seed,
): Float64Array[] {
  const ranks = utterances.map(({ frames }) => new Float64Array(frames));
  const bursts = utterances.flatMap(({ id, frames, period }, at) => {
    const random = new Random(...seed, id);
    const own = [];
    for (let from = 0; from < frames;) {
      const to = Math.min(frames, from + Math.ceil(random.exponential(BURST / period)));
      own.push({ key: random.uniform(), frames: ranks[at]!.subarray(from, to) });
      from = to;
    }
    return own;
  });
  const total = ranks.reduce((sum, own) => sum + own.length, 0);
  let rank = 0.5;
  for (const { frames } of bursts.sort((a, b) => a.key - b.key)) {
    for (let frame = 0; frame < frames.length; frame++) frames[frame] = rank++ / total;
  }
  return ranks;
}

/** What is left of a sighting at a level. A frame that the recording lost stays lost. */
export function keepFrames({ frames, entries }: Sighting, ranks: Float64Array, share: number): Sighting {
  const kept = (_: number, at: number): boolean => ranks[frames[at]!]! < share;
  return { frames: frames.filter(kept), entries: entries.filter(kept) };
}

/** The share of an utterance's time for which someone is seen. */
export const seenShare = ({ frames }: Sighting, scene: Scene): number => new Set(frames).size / scene.frames;

export const isTracked = (share: number): boolean => share >= 0.5;

/** The paper's condition for these tracked shares. */
export const faceCondition = ({ speaker, listener }: FaceLevel): FaceCondition =>
  isTracked(speaker)
    ? isTracked(listener)
      ? 'both'
      : 'speaker'
    : isTracked(listener)
      ? 'listener'
      : 'neither';
