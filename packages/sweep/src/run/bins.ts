import {
  leadOf,
  lineCells,
  surfaceOf,
  type BinResult,
  type GroupCounts,
  type RunSummary,
  type Surface,
} from '@noisegrid/metrics';
import type { Counts } from '../fits/jobs.ts';
import { inBin, type UnitFilter } from './counts.ts';

/** Each group's counts in some cells alone. A group with none has zeros, so that all estimates stay paired. */
function countsIn(summary: RunSummary, cells: number[], tasks: Counts[], keep: UnitFilter): GroupCounts {
  const size = summary.corpus.classes.length ** 2;
  const counts = Array.from({ length: summary.corpus.groups }, () => new Uint32Array(cells.length * size));
  for (const task of tasks) {
    for (const [place, number] of task.units.entries()) {
      const unit = summary.units[number]!;
      if (!keep(unit)) continue;
      for (const [column, cell] of cells.entries()) {
        const start = (cell - task.first) * size;
        const confusion = start < 0 ? [] : task.counts[place]!.subarray(start, start + size);
        for (const [entry, count] of confusion.entries())
          counts[unit.group]![column * size + entry]! += count;
      }
    }
  }
  return counts;
}

/** Each model along its axes in each bin that is large enough, and in the cleanest cell outside it. `counts` follows the summary's models. */
export function binResultsOf(summary: RunSummary, counts: Counts[][][]): BinResult[] {
  const options = { classes: summary.corpus.classes.length, lead: leadOf(summary) };
  const groupsIn = (keep: UnitFilter): number =>
    new Set(summary.units.filter(keep).map(({ group }) => group)).size;
  const large = summary.bins.filter(({ tooSmall, scores }) => !tooSmall && scores.length > 0);
  return large.flatMap(({ column, value }) => {
    const inside = inBin(summary, { column, value });
    const outside: UnitFilter = (unit) => !inside(unit);
    return summary.models.map(({ model, training, axes }, place): BinResult => {
      const surfaceIn = (cells: number[], keep: UnitFilter): Surface =>
        surfaceOf(
          counts[place]!.map((tasks) => countsIn(summary, cells, tasks, keep)),
          options,
        );
      const cells = lineCells(summary.levels, axes);
      const others = groupsIn(outside);
      const rest = others > 1 ? { surface: surfaceIn([0], outside), groups: others } : undefined;
      const groups = groupsIn(inside);
      return { column, value, model, training, axes, cells, surface: surfaceIn(cells, inside), groups, rest };
    });
  });
}
