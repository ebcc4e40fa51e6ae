import { Random } from '../random.ts';
import type { Corruption } from './corruption.ts';

/** Samples in a packet: 20 ms. */
const PACKET = 320;

/** After each packet, the chance that the link's state is drawn anew. A loss then lasts about three packets. */
const RENEWAL = 1 / 3;

/** The share of packets that are lost, in bursts, and played as silence. A larger share loses the same packets and more. */
export const dropouts: Corruption<number> = {
  neutral: 0,
  apply(samples, share, { seed, id }) {
    if (share === 0) return samples;
    const random = new Random(seed, 'dropouts', id);
    const result = samples.slice();
    let luck = random.uniform();
    for (let start = 0; start < result.length; start += PACKET) {
      if (luck < share) result.fill(0, start, start + PACKET);
      if (random.uniform() < RENEWAL) luck = random.uniform();
    }
    return result;
  },
};
