import { groupBy } from '@noisegrid/corpus';
import {
  cellCount,
  surfaceOf,
  type GroupCounts,
  type ModelResult,
  type RunSummary,
} from '@noisegrid/metrics';
import type { Counts } from '../jobs/score.ts';

type Layout = Pick<RunSummary, 'corpus' | 'levels' | 'units'>;
type Keep = (unit: Layout['units'][number]) => boolean;

/** Adds up tasks' counts by group, over the units that `keep` accepts. Groups with no such unit are left out. */
export function groupCounts(
  units: Layout['units'],
  cells: number,
  classes: number,
  tasks: Counts[],
  keep: Keep = () => true,
): GroupCounts {
  const [size, length] = [classes ** 2, cells * classes ** 2];
  const parts = tasks.flatMap(({ units: own, first, counts }) =>
    own.flatMap((unit, at) =>
      keep(units[unit]!) ? { group: units[unit]!.group, start: first * size, part: counts[at]! } : [],
    ),
  );
  return [...groupBy(parts, ({ group }) => group)]
    .sort(([a], [b]) => a - b)
    .map(([, own]) => {
      // On a fine grid a copy is dear, and most groups are whole in one task.
      if (own.length === 1 && own[0]!.part.length === length) return own[0]!.part;
      const total = new Uint32Array(length);
      for (const { start, part } of own)
        for (let at = 0; at < part.length; at++) total[start + at]! += part[at]!;
      return total;
    });
}

/** One model's result from the counts of each repeat. */
export function resultOf(
  layout: Layout,
  { model, training, axes }: Omit<ModelResult, 'surface'>,
  repeats: Counts[][],
  keep?: Keep,
): ModelResult {
  const [cells, classes] = [cellCount(layout.levels, axes), layout.corpus.classes.length];
  const counts = repeats.map((tasks) => groupCounts(layout.units, cells, classes, tasks, keep));
  return { model, training, axes, surface: surfaceOf(counts, classes) };
}
