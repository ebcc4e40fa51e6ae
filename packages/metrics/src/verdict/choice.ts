import { pairedInterval } from '../compare.ts';
import type { Estimate } from '../jackknife.ts';
import { isSameModel, type ModelResult, type Run } from '../results.ts';
import { estimateAt } from '../surface.ts';
import { isSurelySafeAt } from './corners.ts';

/** From the simplest. Any other model comes after these. */
const KINDS = [
  'linear',
  'text',
  'audio',
  'face',
  'late',
  'early',
  'adaptive-constant',
  'adaptive',
  'tensor',
  'cross-attention',
];
const TRAININGS = ['clean', 'mixed', 'matched'];

/** A lead under this is not worth a more complex model, however sure it is. */
const NEGLIGIBLE = 0.005;

/** Fewer modalities come first, since each needs its own equipment; then the simpler kind; then the simpler training. */
function complexityOf({ model, training, axes }: ModelResult): number {
  const kind = KINDS.indexOf(model.split(':')[0]!);
  return 1000 * axes.length + 10 * (kind < 0 ? KINDS.length : kind) + TRAININGS.indexOf(training);
}

/** In how many real set-ups a model is surely safe. */
function safeConditions({ summary, points = [] }: Run, result: ModelResult, floor: number): number {
  const scored = points.find((other) => isSameModel(other, result));
  if (!scored) return 0;
  return (summary.conditions ?? []).filter(({ point }) => isSurelySafeAt(scored, point, floor)).length;
}

/** The results, by their places, that score the most. */
function leaders(places: number[], scoreOf: (place: number) => number): number[] {
  const scores = places.map(scoreOf);
  return places.filter((_, rank) => scores[rank] === Math.max(...scores));
}

/**
 * Of some results, by their places, the simplest that is not clearly worse than the best, and the others that tie.
 * Real set-ups count before the grid, and a model that must know its noise counts last. `means` has each result's grid mean.
 */
export function chooseModel(
  run: Run,
  candidates: number[],
  means: Estimate[],
  floor: number,
): { chosen: number; ties: number[] } {
  const { results } = run;
  const deployable = leaders(candidates, (place) => Number(results[place]!.training !== 'matched'));
  const rivals = leaders(deployable, (place) => safeConditions(run, results[place]!, floor));
  const best = leaders(rivals, (place) => means[place]!.value)[0]!;
  const cleanestOf = (place: number): Estimate => estimateAt(results[place]!.surface, 0);
  const isAsGood = (leader: Estimate, rival: Estimate): boolean => {
    const { value, low } = pairedInterval(leader, rival);
    return low <= 0 || value < NEGLIGIBLE;
  };
  const isTied = (place: number): boolean =>
    isAsGood(means[best]!, means[place]!) && isAsGood(cleanestOf(best), cleanestOf(place));
  const [chosen, ...ties] = rivals
    .filter(isTied)
    .sort((a, b) => complexityOf(results[a]!) - complexityOf(results[b]!));
  return { chosen: chosen!, ties };
}
