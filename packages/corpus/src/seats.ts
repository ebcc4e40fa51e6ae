import { groupBy } from './corpus.ts';
import { median } from './median.ts';
import { APART } from './places.ts';
import { framesOf, type Track } from './track.ts';

/** Where a seat's face usually is, in millimetres from the camera. */
export interface Seat {
  x: number;
  z: number;
}

/** A face this much further back than its seat's, as a ratio, is someone passing behind. */
export const BEHIND = 1.5;

/** Millimetres. Places that are closer than this, and never taken at once, are one person who has shifted. */
const SHIFT = 200;

const placeOf = (faces: Seat[]): Seat => ({
  x: median(faces.map(({ x }) => x)),
  z: median(faces.map(({ z }) => z)),
});

/** Splits faces at their widest gaps, if those are gaps between people. */
function splitAtGaps(faces: Seat[], count: number): Seat[] | undefined {
  const fromLeft = faces.toSorted((a, b) => a.x - b.x);
  const gaps = fromLeft
    .map(({ x }, cut) => ({ cut, size: x - (fromLeft[cut - 1]?.x ?? x) }))
    .filter(({ size }) => size >= APART);
  if (gaps.length < count - 1) return undefined;
  const widest = gaps.sort((a, b) => b.size - a.size).slice(0, count - 1);
  const cuts = [0, ...widest.map(({ cut }) => cut).sort((a, b) => a - b), fromLeft.length];
  const seats = cuts.slice(1).map((to, seat) => placeOf(fromLeft.slice(cuts[seat], to)));
  return seats.slice(1).every(({ x }, left) => x - seats[left]!.x >= SHIFT) ? seats : undefined;
}

/** The places of the faces in each frame of a track, with or without those of too little confidence. */
export function placesByFrame(track: Track, withDoubtful: boolean): Seat[][] {
  const doubtful = groupBy(withDoubtful ? track.doubtful : [], ({ time }) => time);
  const frames = Array.from(framesOf(track), (entries) => {
    const time = track.times[entries[0]!]!;
    const faces = entries.map((entry): Seat => ({ x: track.x[entry]!, z: track.z[entry]! }));
    faces.push(...(doubtful.get(time) ?? []));
    doubtful.delete(time);
    return faces;
  });
  return [...frames, ...doubtful.values()];
}

/**
 * The places of `count` seats from image left, learned from the faces in each of a recording's frames.
 * Undefined if they have no pose_Tx, or never show that many people apart.
 */
export function learnSeats(frames: Seat[][], count: number): Seat[] | undefined {
  if (frames.length === 0 || frames.some((faces) => faces.some(({ x }) => Number.isNaN(x)))) return undefined;
  const depth = median(frames.map((faces) => Math.min(...faces.map(({ z }) => z))));
  const seated = frames.map((faces) =>
    faces
      .filter(({ z }) => !(z > depth * BEHIND * 1.2))
      .sort((a, b) => a.z - b.z)
      .slice(0, count),
  );
  const full = seated
    .filter((faces) => faces.length === count)
    .map((faces) => faces.sort((a, b) => a.x - b.x));
  if (full.length === 0) return splitAtGaps(seated.flat(), count);
  return Array.from({ length: count }, (_, seat) => placeOf(full.map((faces) => faces[seat]!)));
}
