import { packCounts, type CellCounts, type PackedCounts } from './counts.ts';
import {
  derive,
  intervalAbout,
  intervalOf,
  standardError,
  type Estimate,
  type Interval,
} from './jackknife.ts';
import { ACCURACY, CellReplicates, classMetric, MACRO_F1 } from './replicates.ts';

/** One model's scores in every cell. A fine grid has room only for the lead metric's; the rest follow from the counts. */
export interface Surface {
  cells: number;
  groups: number;
  classes: number;
  /** The metric that limits go by. */
  lead: number;
  /** The lead metric in each cell, and its standard error. */
  values: Float64Array;
  errors: Float64Array;
  /** The lead metric's mean over the cells. */
  mean: Estimate;
  /** For each repeat, each group's confusion in every cell. */
  counts: PackedCounts[][];
}

export interface CellScores extends Record<'precision' | 'recall' | 'f1', Float64Array> {
  count: number;
  accuracy: number;
}

export interface SurfaceOptions {
  classes: number;
  /** Default: macro-F1. */
  lead?: number;
}

/** Worker threads read a surface without a copy. */
const sharedDoubles = (length: number): Float64Array => new Float64Array(new SharedArrayBuffer(8 * length));

/** `repeats` has the counts of each group in each. */
export function surfaceOf(
  repeats: (CellCounts | PackedCounts)[][],
  { classes, lead = MACRO_F1 }: SurfaceOptions,
): Surface {
  const counts = repeats.map((groups) =>
    groups.map((group) => ('changes' in group ? group : packCounts(group))),
  );
  const groups = counts[0]!.length;
  const cells = counts[0]![0]!.length / classes ** 2;
  const values = sharedDoubles(cells);
  const errors = sharedDoubles(cells);
  const sum = { value: 0, replicates: new Float64Array(groups) };
  const replicates = new CellReplicates(counts, classes);
  const start = replicates.startOf(lead);
  for (let cell = 0; cell < cells; cell++) {
    values[cell] = replicates.moveTo(cell).valueOf(lead);
    errors[cell] = standardError(replicates.values, start, groups);
    sum.value += values[cell]!;
    for (let group = 0; group < groups; group++) sum.replicates[group]! += replicates.values[start + group]!;
  }
  const mean = derive([sum], ([total]) => total! / cells);
  return { cells, groups, classes, lead, values, errors, mean, counts };
}

const opened = new WeakMap<Surface, CellReplicates>();

/** Every metric in one cell, until the surface is read again. Cells are read fastest in their order. */
export function replicatesAt(surface: Surface, cell: number): CellReplicates {
  if (!(Number.isInteger(cell) && cell >= 0 && cell < surface.cells))
    throw new RangeError(`There is no cell ${cell}: the grid has ${surface.cells}.`);
  if (!opened.has(surface)) opened.set(surface, new CellReplicates(surface.counts, surface.classes));
  return opened.get(surface)!.moveTo(cell);
}

export function estimateAt(surface: Surface, cell: number, metric = surface.lead): Estimate {
  const all = replicatesAt(surface, cell);
  const start = all.startOf(metric);
  return { value: all.valueOf(metric), replicates: all.values.slice(start, start + surface.groups) };
}

/** An interval cut to the range that scores have. */
const asScore = ({ value, low, high }: Interval): Interval => ({
  value,
  low: Math.max(0, low),
  high: Math.min(1, high),
});

export const scoreInterval = (estimate: Estimate): Interval => asScore(intervalOf(estimate));

/** The interval of any metric in any cell, 95% by default. */
export function metricInterval(surface: Surface, metric: number, cell: number, alpha = 0.05): Interval {
  const { groups, lead, values, errors } = surface;
  if (metric === lead) return asScore(intervalAbout(values[cell]!, errors[cell]!, groups, alpha));
  const all = replicatesAt(surface, cell);
  const error = standardError(all.values, all.startOf(metric), groups);
  return asScore(intervalAbout(all.valueOf(metric), error, groups, alpha));
}

/** Returns the scores of a cell, averaged over repeats, and how many utterances it holds. Each call overwrites the last one's. */
export function cellScorer(surface: Surface): (cell: number) => CellScores {
  const { classes } = surface;
  const byClass = (): Float64Array => new Float64Array(classes);
  const scores = { count: 0, accuracy: 0, precision: byClass(), recall: byClass(), f1: byClass() };
  return (cell) => {
    const all = replicatesAt(surface, cell);
    scores.count = 0;
    scores.accuracy = all.valueOf(ACCURACY);
    for (let label = 0; label < classes; label++) {
      let precision = 0;
      let recall = 0;
      let occurs = 0;
      for (const counts of all.pooled) {
        let answered = 0;
        occurs = 0;
        for (let other = 0; other < classes; other++) {
          occurs += counts[label * classes + other]!;
          answered += counts[other * classes + label]!;
        }
        const hits = counts[label * (classes + 1)]!;
        precision += hits && hits / answered;
        recall += hits && hits / occurs;
      }
      scores.count += occurs;
      scores.precision[label] = precision / all.pooled.length;
      scores.recall[label] = recall / all.pooled.length;
      scores.f1[label] = all.valueOf(classMetric(label));
    }
    return scores;
  };
}
