import { Random, type Seed } from '@noisegrid/noise';

// A feature table holds each utterance in several variants: clean, in each training draw, and at each level of its axis.

export const CLEAN_VARIANT = 0;

/** Noisy copies of the corpus in `mixed` training. */
export const DRAWS = 8;

export const DRAW_VARIANTS = Array.from({ length: DRAWS }, (_, draw) => 1 + draw);

/** The variant that holds the level with this place on its axis. Places past the axis's end hold what recognisers heard. */
export const levelVariant = (place: number): number => 1 + DRAWS + place;

export const variantCount = (levels: number): number => levelVariant(levels);

/** The share of draws that are clean on an axis. */
const CLEAN_SHARE = 0.25;

/** One utterance's level on an axis in each draw: clean, or else what `noisy` picks. */
export function drawLevels<Level>(stream: Seed, clean: Level, noisy: (random: Random) => Level): Level[] {
  const random = new Random(...stream);
  return DRAW_VARIANTS.map(() => (random.uniform() < CLEAN_SHARE ? clean : noisy(random)));
}

/** The random stream of one utterance's draws on an axis. */
export const drawStream = (seed: number, axis: string, id: string): Seed => [seed, 'draws', axis, id];

/** One utterance's level in each variant. */
export const variantLevels = <Level>(clean: Level, draws: Level[], levels: Level[]): Level[] => [
  clean,
  ...draws,
  ...levels,
];
