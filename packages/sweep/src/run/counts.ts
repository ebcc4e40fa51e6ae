import { groupBy } from '@noisegrid/corpus';
import {
  cellCount,
  leadOf,
  lineCells,
  surfaceOf,
  type Bin,
  type CellCounts,
  type GroupCounts,
  type ModelResult,
  type PointResult,
  type RunSummary,
} from '@noisegrid/metrics';
import type { Counts } from '../fits/jobs.ts';

type Layout = Pick<RunSummary, 'corpus' | 'levels' | 'units' | 'study'>;
export type UnitFilter = (unit: Layout['units'][number]) => boolean;

/** Some of a group's counts, and where they start among all of its own. */
interface Piece {
  group: number;
  start: number;
  counts: CellCounts;
}

function addPieces(pieces: Piece[], length: number): CellCounts {
  // On a fine grid a copy is dear, and most groups are whole in one task.
  if (pieces.length === 1 && pieces[0]!.counts.length === length) return pieces[0]!.counts;
  const total = new Uint32Array(length);
  for (const { start, counts } of pieces)
    for (let place = 0; place < counts.length; place++) total[start + place]! += counts[place]!;
  return total;
}

/** Adds up tasks' counts by group, over the units that `keep` accepts. Groups with no such unit are left out. */
export function groupCounts(
  { units, cells, classes }: { units: Layout['units']; cells: number; classes: number },
  tasks: Counts[],
  keep: UnitFilter = () => true,
): GroupCounts {
  const size = classes ** 2;
  const pieces: Piece[] = [];
  for (const task of tasks) {
    for (const [place, number] of task.units.entries()) {
      const unit = units[number]!;
      if (keep(unit))
        pieces.push({ group: unit.group, start: task.first * size, counts: task.counts[place]! });
    }
  }
  const groups = [...groupBy(pieces, ({ group }) => group)].sort(([a], [b]) => a - b);
  return groups.map(([, ofGroup]) => addPieces(ofGroup, cells * size));
}

/** One model's result from the counts of each repeat. */
export function resultOf(
  { units, levels, corpus, study }: Layout,
  { model, training, axes }: Omit<ModelResult, 'surface'>,
  repeats: Counts[][],
  keep?: UnitFilter,
): ModelResult {
  const sizes = { units, cells: cellCount(levels, axes), classes: corpus.classes.length };
  const counts = repeats.map((tasks) => groupCounts(sizes, tasks, keep));
  const options = { classes: sizes.classes, lead: leadOf({ study, corpus }), kept: lineCells(levels, axes) };
  return { model, training, axes, surface: surfaceOf(counts, options) };
}

/** One model's result at its points, from the counts of each repeat. */
export function pointResultOf(
  { units, corpus, study }: Omit<Layout, 'levels'>,
  { model, training, points }: Omit<PointResult, 'surface'>,
  repeats: Counts[][],
  keep?: UnitFilter,
): PointResult {
  const sizes = { units, cells: points.length, classes: corpus.classes.length };
  const counts = repeats.map((tasks) => groupCounts(sizes, tasks, keep));
  const surface = surfaceOf(counts, { classes: sizes.classes, lead: leadOf({ study, corpus }) });
  return { model, training, points, surface };
}

/** A copy of the tasks' counts in the first cell alone. */
export const firstCell = (tasks: Counts[], classes: number): Counts[] =>
  tasks
    .filter(({ first }) => first === 0)
    .map((task) => ({ ...task, counts: task.counts.map((counts) => counts.slice(0, classes ** 2)) }));

/** Accepts the units of one bin. */
export function inBin({ splits }: RunSummary, { column, value }: Pick<Bin, 'column' | 'value'>): UnitFilter {
  const split = splits.indexOf(column);
  return ({ values }) => values[split] === value;
}
