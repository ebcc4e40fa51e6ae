import { intervalOf, type Estimate, type Interval } from './jackknife.ts';
import { macroF1, scoreConfusion, type Scores } from './scores.ts';

/** One model's confusion counts: for each group, a confusion for each cell. */
export type GroupCounts = Uint32Array[];

/** One model's macro-F1 in every cell. */
export interface Surface {
  cells: number;
  groups: number;
  values: Float64Array;
  /** For each cell, macro-F1 with each group left out. */
  replicates: Float64Array;
  /** For each repeat, the confusion of all groups together in each cell. */
  pooled: Uint32Array[];
}

export function pool(counts: GroupCounts): Uint32Array {
  const pooled = new Uint32Array(counts[0]!.length);
  for (const own of counts) for (let at = 0; at < own.length; at++) pooled[at]! += own[at]!;
  return pooled;
}

/** Scores one of so many `repeats` into their surface, which the first one starts. Repeats are averaged within each group; they never add groups. */
export function addRepeat(
  earlier: Surface | undefined,
  counts: GroupCounts,
  classes: number,
  repeats: number,
): Surface {
  const [size, pooled] = [classes * classes, pool(counts)];
  const [groups, cells] = [counts.length, pooled.length / size];
  const surface = earlier ?? {
    cells,
    groups,
    values: new Float64Array(cells),
    replicates: new Float64Array(cells * groups),
    pooled: [],
  };
  surface.pooled.push(pooled);
  for (let cell = 0; cell < cells; cell++) {
    surface.values[cell]! += macroF1(pooled, classes, cell * size) / repeats;
    for (let group = 0; group < groups; group++) {
      surface.replicates[cell * groups + group]! +=
        macroF1(pooled, classes, cell * size, counts[group], cell * size) / repeats;
    }
  }
  return surface;
}

export const surfaceOf = (repeats: GroupCounts[], classes: number): Surface =>
  repeats.reduce<Surface | undefined>(
    (sum, counts) => addRepeat(sum, counts, classes, repeats.length),
    undefined,
  )!;

export const estimateAt = ({ values, replicates, groups }: Surface, cell: number): Estimate => ({
  value: values[cell]!,
  replicates: replicates.subarray(cell * groups, (cell + 1) * groups),
});

/** The interval of a score, cut to the range that scores have. */
export function scoreInterval(estimate: Estimate): Interval {
  const { value, low, high } = intervalOf(estimate);
  return { value, low: Math.max(0, low), high: Math.min(1, high) };
}

/** The scores of one cell, averaged over repeats, and how many utterances it holds. */
export function scoresAt({ pooled }: Surface, cell: number, classes: number): Scores & { count: number } {
  const confusions = pooled.map((own) => own.subarray(cell * classes ** 2, (cell + 1) * classes ** 2));
  const all = confusions.map((own) => scoreConfusion(own, classes));
  const count = confusions[0]!.reduce((a, b) => a + b);
  if (all.length === 1) return { ...all[0]!, count };
  const mean = (pick: (scores: Scores) => number): number =>
    all.reduce((sum, scores) => sum + pick(scores), 0) / all.length;
  const byClass = (name: 'precision' | 'recall' | 'f1'): number[] =>
    all[0]![name].map((_, label) => mean((scores) => scores[name][label]!));
  return {
    count,
    accuracy: mean(({ accuracy }) => accuracy),
    macroF1: mean((scores) => scores.macroF1),
    precision: byClass('precision'),
    recall: byClass('recall'),
    f1: byClass('f1'),
  };
}
