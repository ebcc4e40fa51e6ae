import { lineCells, type BinResult, type RunSummary, type Surface } from '@noisegrid/metrics';
import type { Counts } from '../fits/jobs.ts';
import { inBin, pairedSurface, type UnitFilter } from './counts.ts';

/** Each model along its axes in each bin that is large enough, and in the cleanest cell outside it. `counts` follows the summary's models. */
export function binResultsOf(summary: RunSummary, counts: Counts[][][]): BinResult[] {
  const groupsIn = (keep: UnitFilter): number =>
    new Set(summary.units.filter(keep).map(({ group }) => group)).size;
  const large = summary.bins.filter(({ tooSmall, scores }) => !tooSmall && scores.length > 0);
  return large.flatMap(({ column, value }) => {
    const inside = inBin(summary, { column, value });
    const outside: UnitFilter = (unit) => !inside(unit);
    return summary.models.map(({ model, training, axes }, place): BinResult => {
      const surfaceIn = (cells: number[], keep: UnitFilter): Surface =>
        pairedSurface(summary, cells, counts[place]!, keep);
      const cells = lineCells(summary.levels, axes);
      const others = groupsIn(outside);
      const rest = others > 1 ? { surface: surfaceIn([0], outside), groups: others } : undefined;
      const groups = groupsIn(inside);
      return { column, value, model, training, axes, cells, surface: surfaceIn(cells, inside), groups, rest };
    });
  });
}
