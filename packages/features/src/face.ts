import type { Scene, Sighting } from '@noisegrid/corpus';
import { isTracked, keepFrames, seenShare, type FaceLevel } from '@noisegrid/noise';

/** The mean and the standard deviation of each column, then the share of frames seen, averaged over the people who are tracked. NaN if nobody is. */
function writeRole(scene: Scene, people: Sighting[], out: Float32Array): void {
  const { values, width } = scene.track;
  const tracked = people.filter((person) => isTracked(seenShare(person, scene)));
  out.fill(tracked.length > 0 ? 0 : NaN);
  for (const person of tracked) {
    const { entries } = person;
    out[2 * width]! += seenShare(person, scene) / tracked.length;
    const [sums, squares] = [new Float64Array(width), new Float64Array(width)];
    const origin = entries[0]! * width;
    for (const entry of entries) {
      for (let column = 0; column < width; column++) {
        const step = values[entry * width + column]! - values[origin + column]!;
        sums[column]! += step;
        squares[column]! += step * step;
      }
    }
    for (let column = 0; column < width; column++) {
      const mean = sums[column]! / entries.length;
      out[column]! += (values[origin + column]! + mean) / tracked.length;
      out[width + column]! +=
        Math.sqrt(Math.max(0, squares[column]! / entries.length - mean * mean)) / tracked.length;
    }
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
