import { derive, intervalOf, type Estimate, type Interval } from './jackknife.ts';
import { cellAt, type Levels, type ModelResult, type Position } from './results.ts';
import { estimateAt } from './surface.ts';

export const estimateOf = (
  levels: Levels,
  { axes, surface }: ModelResult,
  position: Position,
  metric?: number,
): Estimate => estimateAt(surface, cellAt(levels, axes, position), metric);

/** The paired 95% interval of `a` minus `b`. */
export const pairedInterval = (a: Estimate, b: Estimate): Interval => intervalOf(a, 0.05, b);

/**
 * The share of what noise takes from one modality that a fusion wins back: over 1 if the fusion with that noise
 * beats the modality without it. Undefined if the modality loses nothing for sure.
 */
export function recoveryOf(clean: Estimate, noisy: Estimate, fused: Estimate): Interval | undefined {
  if (pairedInterval(clean, noisy).low <= 0) return undefined;
  return intervalOf(derive([clean, noisy, fused], ([high, low, own]) => (own! - low!) / (high! - low!)));
}
