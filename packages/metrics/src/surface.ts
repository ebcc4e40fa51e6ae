import { criticalValue, intervalOf, standardError, type Estimate, type Interval } from './jackknife.ts';
import { scoreConfusion, type Scores } from './scores.ts';

/** One model's confusion counts: for each group, a confusion for each cell. */
export type GroupCounts = Uint32Array[];

/** Metrics go by number: macro-F1, accuracy, and then each class's F1. */
export const MACRO_F1 = 0;
export const ACCURACY = 1;
export const classMetric = (label: number): number => 2 + label;

/** One model's scores in every cell. */
export interface Surface {
  cells: number;
  groups: number;
  /** The metric that limits go by. */
  lead: number;
  /** The lead metric in each cell, and for each cell the same with each group left out. */
  values: Float64Array;
  replicates: Float64Array;
  /** Each metric's value and standard error in each cell. */
  metrics: { values: Float64Array; errors: Float64Array }[];
  /** Every metric's replicates, one after another, in the cells that keep them. A fine grid has no room for all. */
  kept: Map<number, Float64Array>;
  /** For each repeat, the confusion of all groups together in each cell. */
  pooled: Uint32Array[];
}

export interface SurfaceOptions {
  classes: number;
  /** Default: macro-F1. */
  lead?: number;
  /** The cells that keep every metric's replicates. Default: all. */
  kept?: number[];
}

export function pool(counts: GroupCounts): Uint32Array {
  const pooled = new Uint32Array(counts[0]!.length);
  for (const group of counts)
    for (let place = 0; place < group.length; place++) pooled[place]! += group[place]!;
  return pooled;
}

/** Adds `share` of each metric of the confusion at `start`, less the one in `without`, to every `stride`th place of `sums` from `first`. */
function addMetrics(
  { pooled, classes, share }: { pooled: Uint32Array; classes: number; share: number },
  start: number,
  without: Uint32Array,
  { sums, stride }: { sums: Float64Array; stride: number },
  first: number,
): void {
  let f1Sum = 0;
  let counted = 0;
  let right = 0;
  let margins = 0;
  for (let label = 0; label < classes; label++) {
    let margin = 0;
    for (let other = 0; other < classes; other++) {
      const row = start + label * classes + other;
      const column = start + other * classes + label;
      margin += pooled[row]! + pooled[column]! - without[row]! - without[column]!;
    }
    // As in scikit-learn, a class that never occurs and is never answered does not count.
    if (margin === 0) continue;
    const diagonal = start + label * (classes + 1);
    const hits = 2 * (pooled[diagonal]! - without[diagonal]!);
    sums[first + classMetric(label) * stride]! += (share * hits) / margin;
    f1Sum += hits / margin;
    counted++;
    right += hits;
    margins += margin;
  }
  if (counted === 0) return;
  sums[first + MACRO_F1 * stride]! += (share * f1Sum) / counted;
  sums[first + ACCURACY * stride]! += (share * right) / margins;
}

/** A surface of so many repeats, built one repeat at a time. Repeats are averaged within each group; they never add groups. */
export function surfaceBuilder(repeats: number, { classes, lead = MACRO_F1, kept }: SurfaceOptions) {
  const count = classMetric(classes);
  const pooledRepeats: Uint32Array[] = [];
  /** Between repeats: for each cell, each metric's replicates and then its value. */
  let sums: Float64Array | undefined;
  let surface: Surface | undefined;

  function emptySurface(cells: number, groups: number): Surface {
    const metrics = Array.from({ length: count }, () => ({
      values: new Float64Array(cells),
      errors: new Float64Array(cells),
    }));
    const replicates = new Float64Array(cells * groups);
    const { values } = metrics[lead]!;
    return { cells, groups, lead, values, replicates, metrics, kept: new Map(), pooled: pooledRepeats };
  }

  function finishCell(finished: Surface, cell: number, cellSums: Float64Array): void {
    const { groups, metrics } = finished;
    for (let metric = 0; metric < count; metric++) {
      const replicates = cellSums.subarray(metric * (groups + 1), metric * (groups + 1) + groups);
      metrics[metric]!.values[cell] = cellSums[metric * (groups + 1) + groups]!;
      metrics[metric]!.errors[cell] = standardError(replicates);
      if (metric === lead) finished.replicates.set(replicates, cell * groups);
    }
  }

  function add(counts: GroupCounts): void {
    const pooled = pool(counts);
    const groups = counts.length;
    const cells = pooled.length / classes ** 2;
    const size = count * (groups + 1);
    const isLast = pooledRepeats.push(pooled) === repeats;
    if (repeats > 1) sums ??= new Float64Array(cells * size);
    if (isLast) surface = emptySurface(cells, groups);
    const keeps = kept && new Set(kept);
    const leftOut = [...counts, new Uint32Array(pooled.length)];
    const repeat = { pooled, classes, share: 1 / repeats };
    const target = { sums: new Float64Array(size) as Float64Array, stride: groups + 1 };
    for (let cell = 0; cell < cells; cell++) {
      target.sums = sums?.subarray(cell * size, (cell + 1) * size) ?? target.sums.fill(0);
      for (let group = 0; group <= groups; group++)
        addMetrics(repeat, cell * classes ** 2, leftOut[group]!, target, group);
      if (!surface) continue;
      finishCell(surface, cell, target.sums);
      if (keeps?.has(cell) ?? true) surface.kept.set(cell, target.sums.slice());
    }
    if (isLast) sums = undefined;
  }
  return { add, surface: (): Surface => surface! };
}

export function surfaceOf(repeats: GroupCounts[], options: SurfaceOptions): Surface {
  const builder = surfaceBuilder(repeats.length, options);
  for (const counts of repeats) builder.add(counts);
  return builder.surface();
}

/** One metric in one cell: the lead one anywhere, or another in a cell that keeps its replicates. */
export function estimateAt(surface: Surface, cell: number, metric = surface.lead): Estimate {
  const { groups, lead } = surface;
  const value = surface.metrics[metric]!.values[cell]!;
  if (metric === lead)
    return { value, replicates: surface.replicates.subarray(cell * groups, (cell + 1) * groups) };
  const start = metric * (groups + 1);
  return { value, replicates: surface.kept.get(cell)!.subarray(start, start + groups) };
}

/** An interval cut to the range that scores have. */
const asScore = ({ value, low, high }: Interval): Interval => ({
  value,
  low: Math.max(0, low),
  high: Math.min(1, high),
});

export const scoreInterval = (estimate: Estimate): Interval => asScore(intervalOf(estimate));

/** The interval of any metric in any cell, 95% by default. */
export function metricInterval(
  { metrics, groups }: Surface,
  metric: number,
  cell: number,
  alpha = 0.05,
): Interval {
  const { values, errors } = metrics[metric]!;
  const value = values[cell]!;
  const margin = groups < 2 ? Infinity : criticalValue(groups, alpha) * errors[cell]!;
  return asScore({ value, low: value - margin, high: value + margin });
}

/** The scores of one cell, averaged over repeats, and how many utterances it holds. */
export function scoresAt({ pooled }: Surface, cell: number, classes: number): Scores & { count: number } {
  const confusions = pooled.map((repeat) => repeat.subarray(cell * classes ** 2, (cell + 1) * classes ** 2));
  const all = confusions.map((confusion) => scoreConfusion(confusion, classes));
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
