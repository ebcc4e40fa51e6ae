import type { Corruption } from './corruption.ts';

/**
 * The share of samples that are clipped in speech of the recording's typical power, whose samples follow about a Laplace
 * distribution. One ceiling serves the whole recording, as in a real device, so loud talk is clipped more.
 */
export const clipping: Corruption<number> = {
  neutral: 0,
  apply(samples, share, { power }) {
    if (share === 0) return samples;
    const ceiling = -Math.log(share) * Math.sqrt(power / 2);
    return samples.map((sample) => Math.max(-ceiling, Math.min(ceiling, sample)));
  },
};
