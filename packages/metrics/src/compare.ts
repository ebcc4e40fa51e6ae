import { derive, intervalOf, type Estimate, type Interval } from './jackknife.ts';
import { cellAt, type Levels, type ModelResult, type Position } from './results.ts';
import { estimateAt, type Surface } from './surface.ts';

export const estimateOf = (
  levels: Levels,
  { axes, surface }: ModelResult,
  position: Position,
  metric?: number,
): Estimate => estimateAt(surface, cellAt(levels, axes, position), metric);

/** The mean of a model's cells. */
export function gridMean({ cells, groups, values, replicates }: Surface): Estimate {
  const sums = new Float64Array(groups);
  for (let at = 0; at < replicates.length; at++) sums[at % groups]! += replicates[at]!;
  return { value: values.reduce((a, b) => a + b) / cells, replicates: sums.map((sum) => sum / cells) };
}

/** The paired 95% interval of `a` minus `b`. */
export const pairedInterval = (a: Estimate, b: Estimate): Interval => intervalOf(a, 0.05, b);

/** The best of some estimates, and those that it is not clearly above. The winner is picked from the data, so the correction is for every pair. */
export function bestWithTies(estimates: Estimate[]): { best: number; tied: number[] } {
  const best = estimates.reduce((top, { value }, at) => (value > estimates[top]!.value ? at : top), 0);
  const pairs = (estimates.length * (estimates.length - 1)) / 2;
  return {
    best,
    tied: [...estimates.keys()].filter(
      (at) => at !== best && intervalOf(estimates[best]!, 0.05 / pairs, estimates[at]).low <= 0,
    ),
  };
}

/**
 * The share of what noise takes from one modality that a fusion wins back: over 1 if the fusion with that noise
 * beats the modality without it. Undefined if the modality loses nothing for sure.
 */
export function recoveryOf(clean: Estimate, noisy: Estimate, fused: Estimate): Interval | undefined {
  if (pairedInterval(clean, noisy).low <= 0) return undefined;
  return intervalOf(derive([clean, noisy, fused], ([high, low, own]) => (own! - low!) / (high! - low!)));
}
