import { criticalValue, standardError } from './jackknife.ts';
import { AXES, cellAt, type Levels, type ModelResult, type Position } from './results.ts';
import { argmax } from './scores.ts';
import { replicatesAt } from './surface.ts';

/** The axes that a run's models read. */
export const usedAxes = (levels: Levels): ModelResult['axes'] =>
  AXES.filter((axis) => levels[axis].length > 0);

/** Models by their places among the rivals. */
export interface Best {
  best: number;
  score: number;
  /** Those that the best is not clearly above. */
  tied: number[];
}

/** Returns the best of some models at any position. The winner is picked from the data, so ties are corrected for every pair. */
export function bestFinder(levels: Levels, rivals: ModelResult[]): (position: Position) => Best {
  const { groups } = rivals[0]!.surface;
  const pairs = Math.max(1, (rivals.length * (rivals.length - 1)) / 2);
  const critical = criticalValue(groups, 0.05 / pairs);
  const cells = new Int32Array(rivals.length);
  const scores = new Float64Array(rivals.length);
  const differences = new Float64Array(groups);

  function isClearlyAbove(first: number, second: number): boolean {
    const { surface: upper } = rivals[first]!;
    const { surface: lower } = rivals[second]!;
    const lead = scores[first]! - scores[second]!;
    // The error of a difference is at most the sum of the two errors.
    if (lead > critical * (upper.errors[cells[first]!]! + lower.errors[cells[second]!]!)) return true;
    const above = replicatesAt(upper, cells[first]!);
    const below = replicatesAt(lower, cells[second]!);
    const start = above.startOf(upper.lead);
    for (let group = 0; group < groups; group++)
      differences[group] = above.values[start + group]! - below.values[start + group]!;
    return lead > critical * standardError(differences);
  }

  return (position) => {
    for (let rival = 0; rival < rivals.length; rival++) {
      const { axes, surface } = rivals[rival]!;
      cells[rival] = cellAt(levels, axes, position);
      scores[rival] = surface.values[cells[rival]!]!;
    }
    const best = argmax(scores);
    const tied: number[] = [];
    for (let rival = 0; rival < rivals.length; rival++)
      if (rival !== best && !isClearlyAbove(best, rival)) tied.push(rival);
    return { best, score: scores[best]!, tied };
  };
}
