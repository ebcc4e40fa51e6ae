import { Random } from '@noisegrid/noise';

/** Noisy copies of the corpus in `mixed` training. */
export const DRAWS = 8;

/** Every feature table holds the clean variant, then the draws, then the grid's levels. */
export const FIRST_LEVEL = 1 + DRAWS;

/** One utterance's level on an axis in each noisy copy: clean a quarter of the time, else what `noisy` draws. */
export function drawLevels<T>(
  seed: number,
  axis: string,
  id: string,
  clean: T,
  noisy: (random: Random) => T,
): T[] {
  const random = new Random(seed, 'draws', axis, id);
  return Array.from({ length: DRAWS }, () => (random.uniform() < 0.25 ? clean : noisy(random)));
}
