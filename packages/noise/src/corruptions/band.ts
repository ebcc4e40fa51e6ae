import { SAMPLE_RATE } from '@noisegrid/corpus';
import type { Corruption } from './corruption.ts';
import { applyFilter, filterOf } from './filter.ts';

/** Taps on each side of the centre. An edge is then about 100 Hz wide, and what is outside is 50 dB down. */
const REACH = 256;

const NYQUIST = SAMPLE_RATE / 2;

/** One tap of the ideal filter that passes all under a frequency. */
function lowPassTap(hertz: number, offset: number): number {
  const share = Math.min(hertz, NYQUIST) / NYQUIST;
  return offset === 0 ? share : Math.sin(Math.PI * share * offset) / (Math.PI * offset);
}

/** The lowest and highest frequencies that a device passes, in hertz. */
export const band: Corruption<[number, number]> = {
  neutral: [0, NYQUIST],
  apply(samples, [low, high]) {
    if (low <= 0 && high >= NYQUIST) return samples;
    const taps = Array.from({ length: 2 * REACH + 1 }, (_, tap) => {
      const offset = tap - REACH;
      const hamming = 0.54 + 0.46 * Math.cos((Math.PI * offset) / REACH);
      return hamming * (lowPassTap(high, offset) - lowPassTap(low, offset));
    });
    return applyFilter(samples, filterOf(taps, REACH));
  },
};
