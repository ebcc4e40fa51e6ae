import type { Scene, Sighting } from '@noisegrid/corpus';
import { isTracked, keepFrames, seenShare, type FaceLevel } from '@noisegrid/noise';

/** The mean of each column, then its standard deviation. A frame counts for as long as it lasts. */
function momentsOf({ track, microseconds }: Scene, { frames, entries }: Sighting): Float64Array {
  const { values, width } = track;
  const sums = new Float64Array(width);
  const squares = new Float64Array(width);
  const origin = entries[0]! * width;
  let total = 0;
  for (const [seen, entry] of entries.entries()) {
    const weight = microseconds?.[frames[seen]!] ?? 1;
    total += weight;
    for (let column = 0; column < width; column++) {
      const step = values[entry * width + column]! - values[origin + column]!;
      sums[column]! += weight * step;
      squares[column]! += weight * step * step;
    }
  }
  const moments = new Float64Array(2 * width);
  for (let column = 0; column < width; column++) {
    const mean = sums[column]! / total;
    moments[column] = values[origin + column]! + mean;
    moments[width + column] = Math.sqrt(Math.max(0, squares[column]! / total - mean * mean));
  }
  return moments;
}

/** The moments, then the share of the time seen, averaged over the people who are tracked. NaN if nobody is. */
function writeRole(scene: Scene, people: Sighting[], out: Float32Array): void {
  const tracked = people.filter((person) => isTracked(seenShare(person, scene)));
  out.fill(tracked.length > 0 ? 0 : NaN);
  for (const person of tracked) {
    const moments = momentsOf(scene, person);
    for (let column = 0; column < moments.length; column++) out[column]! += moments[column]! / tracked.length;
    out[moments.length]! += seenShare(person, scene) / tracked.length;
  }
}

/** The widths of the speaker's part and the listener's, for a track of so many columns. */
export const faceParts = (columns: number): number[] => [2 * columns + 1, 2 * columns + 1];

/** Face statistics of one utterance at one level: the speaker's, then the listener's. */
export function faceFeatures(
  scene: Scene,
  level: FaceLevel,
  ranks: Record<keyof FaceLevel, Float64Array>,
): Float32Array {
  const [half] = faceParts(scene.track.width) as [number];
  const out = new Float32Array(2 * half);
  writeRole(scene, [keepFrames(scene.speaker, ranks.speaker, level.speaker)], out.subarray(0, half));
  writeRole(
    scene,
    scene.listeners.map((person) => keepFrames(person, ranks.listener, level.listener)),
    out.subarray(half),
  );
  return out;
}
