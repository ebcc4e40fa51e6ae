import { isSameHead, type Place } from './places.ts';
import { framesOf, type Track } from './track.ts';

/** Seconds for which a face may be lost and still be followed. */
const MEMORY = 0.5;

/** Follows each head from frame to frame. For each entry, the first entry of the trail that it is on. */
export function trailsOf(track: Track): Int32Array {
  const { times, x, y, z } = track;
  const memory = Math.max(MEMORY, 1.5 * track.clock.period);
  const trails = new Int32Array(times.length);
  let heads: (Place & { entry: number })[] = [];
  for (const entries of framesOf(track)) {
    const time = times[entries[0]!]!;
    const unclaimed = heads.filter(({ entry }) => time - times[entry]! <= memory);
    heads = entries.map((entry) => ({ entry, x: x[entry]!, y: y[entry]!, z: z[entry]! }));
    for (const head of heads) {
      const earlier = unclaimed.findIndex((other) => isSameHead(head, other));
      trails[head.entry] = earlier < 0 ? head.entry : trails[unclaimed.splice(earlier, 1)[0]!.entry]!;
    }
    heads.push(...unclaimed);
  }
  return trails;
}
