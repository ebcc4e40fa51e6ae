import {
  cellCount,
  surfaceOf,
  type GroupCounts,
  type ModelResult,
  type RunSummary,
} from '@noisegrid/metrics';
import type { Counts } from '../jobs/score.ts';

type Layout = Pick<RunSummary, 'corpus' | 'levels' | 'units'>;

/** Adds up tasks' counts by group, over the units that `keep` accepts. Groups with no such unit are left out. */
function groupCounts(
  { corpus, units }: Layout,
  cells: number,
  tasks: Counts[],
  keep: (unit: Layout['units'][number]) => boolean,
): GroupCounts {
  const size = corpus.classes.length ** 2;
  const groups = new Map<number, Uint32Array>();
  for (const { units: own, first, counts } of tasks) {
    for (const [at, unit] of own.entries()) {
      if (!keep(units[unit]!)) continue;
      const [{ group }, part] = [units[unit]!, counts[at]!];
      const total = groups.get(group) ?? groups.set(group, new Uint32Array(cells * size)).get(group)!;
      const start = first * size;
      for (let place = 0; place < part.length; place++) total[start + place]! += part[place]!;
    }
  }
  return [...groups].sort(([a], [b]) => a - b).map(([, counts]) => counts);
}

/** One model's result from the counts of each repeat. */
export function resultOf(
  layout: Layout,
  { model, training, axes }: Omit<ModelResult, 'surface'>,
  repeats: Counts[][],
  keep: Parameters<typeof groupCounts>[3] = () => true,
): ModelResult {
  const counts = repeats.map((tasks) => groupCounts(layout, cellCount(layout.levels, axes), tasks, keep));
  return { model, training, axes, surface: surfaceOf(counts, layout.corpus.classes.length) };
}
