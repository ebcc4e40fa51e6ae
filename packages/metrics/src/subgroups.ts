import { criticalValue, derive, intervalOf, type Estimate, type Interval } from './jackknife.ts';
import { limitOf } from './limit.ts';
import { linesOf } from './lines.ts';
import type { LineLimit } from './model-analysis.ts';
import { cellAt, CLEANEST, type Bin, type Named, type Position, type Run } from './results.ts';
import { estimateAt, scoreInterval } from './surface.ts';

/** One model on the utterances of one bin. */
export interface Subgroup extends Named, Pick<Bin, 'column' | 'value'> {
  /** In the cleanest cell, and less the same on everyone else. */
  score: Interval;
  gap?: Interval;
  /** Against the shared floor. */
  limits: LineLimit[];
}

/** An estimate that only so many of the groups bear on. Its replicates are spread so that its interval has their degrees of freedom. */
function restingOn({ value, replicates }: Estimate, groups: number): Estimate {
  const factor = criticalValue(groups) / criticalValue(replicates.length);
  return { value, replicates: replicates.map((replicate) => value + factor * (replicate - value)) };
}

export function subgroupsOf({ summary: { levels }, bins = [] }: Run, floor: Estimate): Subgroup[] {
  return bins.map(({ column, value, model, training, axes, cells, surface, groups, rest }) => {
    const estimateIn = (position: Position): Estimate =>
      restingOn(estimateAt(surface, cells.indexOf(cellAt(levels, axes, position))), groups);
    const limits = linesOf(levels)
      .filter(({ axis }) => axes.includes(axis))
      .map(({ name, axis, places, x }) => {
        const scores = places.map((place) => estimateIn({ ...CLEANEST, [axis]: place }));
        return { line: name, limit: limitOf({ x, scores }, floor) };
      });
    const difference =
      rest && derive([estimateAt(surface, 0), estimateAt(rest.surface, 0)], ([a, b]) => a! - b!);
    const gap = difference && intervalOf(restingOn(difference, Math.min(groups, rest.groups)));
    return { column, value, model, training, score: scoreInterval(estimateIn(CLEANEST)), gap, limits };
  });
}
