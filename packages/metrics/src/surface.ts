import {
  criticalValue,
  derive,
  intervalOf,
  standardError,
  type Estimate,
  type Interval,
} from './jackknife.ts';

/** A confusion for each cell. On a fine grid these are the largest things in a run, so they are in 16 bits if they fit. */
export type CellCounts = Uint16Array | Uint32Array;

/** Room for so many counts, of which none will pass `most`. */
export const emptyCounts = (length: number, most: number): CellCounts =>
  most < 2 ** 16 ? new Uint16Array(length) : new Uint32Array(length);

/** One model's counts, for each group. */
export type GroupCounts = CellCounts[];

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
  /** The lead metric in each cell, and for each cell how far it moves with each group left out. */
  values: Float64Array;
  moves: Float32Array;
  /** The lead metric's mean over the cells. */
  mean: Estimate;
  /** Each metric's value and standard error in each cell. */
  metrics: { values: Float64Array; errors: Float64Array }[];
  /** Every metric's replicates, one after another, in the cells that keep them. A fine grid has no room for all. */
  kept: Map<number, Float64Array>;
  /** For each repeat, the confusion of all groups together in each cell. */
  pooled: Uint32Array[];
}

export interface CellScores extends Record<'precision' | 'recall' | 'f1', Float64Array> {
  count: number;
  accuracy: number;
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

/** Writes each class's hits, and then how often each occurs plus how often it is answered, in the confusion at `start`. */
function readMargins(counts: CellCounts, start: number, classes: number, margins: Int32Array): void {
  for (let label = 0; label < classes; label++) margins[classes + label] = 0;
  for (let truth = 0, place = start; truth < classes; truth++) {
    let occurs = 0;
    margins[truth] = counts[place + truth]!;
    for (let answer = 0; answer < classes; answer++) {
      const count = counts[place++]!;
      occurs += count;
      margins[classes + answer]! += count;
    }
    margins[classes + truth]! += occurs;
  }
}

/** Adds `share` of each metric of one confusion less another, given their margins, to every `stride`th place of `sums` from `first`. */
function addMetrics(
  whole: Int32Array,
  without: Int32Array,
  { sums, stride, share }: { sums: Float64Array; stride: number; share: number },
  first: number,
): void {
  const classes = whole.length >> 1;
  let f1Sum = 0;
  let counted = 0;
  let right = 0;
  let margins = 0;
  for (let label = 0; label < classes; label++) {
    const margin = whole[classes + label]! - without[classes + label]!;
    // As in scikit-learn, a class that never occurs and is never answered does not count.
    if (margin === 0) continue;
    const hits = 2 * (whole[label]! - without[label]!);
    const f1 = hits / margin;
    sums[first + classMetric(label) * stride]! += share * f1;
    f1Sum += f1;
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
    const moves = new Float32Array(cells * groups);
    const mean = { value: 0, replicates: new Float64Array(groups) };
    const { values } = metrics[lead]!;
    return { cells, groups, lead, values, moves, mean, metrics, kept: new Map(), pooled: pooledRepeats };
  }

  /** The mean is still a sum afterwards. */
  function finishCell({ groups, metrics, moves, mean }: Surface, cell: number, cellSums: Float64Array): void {
    for (let metric = 0; metric < count; metric++) {
      metrics[metric]!.values[cell] = cellSums[metric * (groups + 1) + groups]!;
      metrics[metric]!.errors[cell] = standardError(cellSums, metric * (groups + 1), groups);
    }
    const start = lead * (groups + 1);
    const value = cellSums[start + groups]!;
    mean.value += value;
    for (let group = 0; group < groups; group++) {
      moves[cell * groups + group] = cellSums[start + group]! - value;
      mean.replicates[group]! += cellSums[start + group]!;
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
    const whole = new Int32Array(2 * classes);
    const without = new Int32Array(2 * classes);
    const target = { sums: new Float64Array(size) as Float64Array, stride: groups + 1, share: 1 / repeats };
    for (let cell = 0; cell < cells; cell++) {
      target.sums = sums?.subarray(cell * size, (cell + 1) * size) ?? target.sums.fill(0);
      readMargins(pooled, cell * classes ** 2, classes, whole);
      for (let group = 0; group < groups; group++) {
        readMargins(counts[group]!, cell * classes ** 2, classes, without);
        addMetrics(whole, without, target, group);
      }
      addMetrics(whole, without.fill(0), target, groups);
      if (!surface) continue;
      finishCell(surface, cell, target.sums);
      if (keeps?.has(cell) ?? true) surface.kept.set(cell, target.sums.slice());
    }
    if (!surface) return;
    sums = undefined;
    surface.mean = derive([surface.mean], ([sum]) => sum! / cells);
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
  const { groups, lead, kept } = surface;
  const value = surface.metrics[metric]!.values[cell]!;
  if (metric === lead && !kept.has(cell)) {
    const moves = surface.moves.subarray(cell * groups, (cell + 1) * groups);
    return { value, replicates: Float64Array.from(moves, (move) => value + move) };
  }
  const start = metric * (groups + 1);
  return { value, replicates: kept.get(cell)!.subarray(start, start + groups) };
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

/** Returns the scores of a cell, averaged over repeats, and how many utterances it holds. Each call overwrites the last one's. */
export function cellScorer({ pooled, metrics }: Surface): (cell: number) => CellScores {
  const classes = metrics.length - classMetric(0);
  const byClass = (): Float64Array => new Float64Array(classes);
  const scores = { count: 0, accuracy: 0, precision: byClass(), recall: byClass(), f1: byClass() };
  return (cell) => {
    const start = cell * classes ** 2;
    scores.count = 0;
    scores.accuracy = metrics[ACCURACY]!.values[cell]!;
    for (let label = 0; label < classes; label++) {
      let precision = 0;
      let recall = 0;
      let occurs = 0;
      for (const counts of pooled) {
        let answered = 0;
        occurs = 0;
        for (let other = 0; other < classes; other++) {
          occurs += counts[start + label * classes + other]!;
          answered += counts[start + other * classes + label]!;
        }
        const hits = counts[start + label * (classes + 1)]!;
        precision += hits && hits / answered;
        recall += hits && hits / occurs;
      }
      scores.count += occurs;
      scores.precision[label] = precision / pooled.length;
      scores.recall[label] = recall / pooled.length;
      scores.f1[label] = metrics[classMetric(label)]!.values[cell]!;
    }
    return scores;
  };
}
