// oxlint-disable-next-line typescript/triple-slash-reference
/// <reference path="./jstat.d.ts" />
import jStat from 'jstat';

/** A figure with its confidence interval. */
export interface Interval {
  value: number;
  low: number;
  high: number;
}

/** A figure of the whole corpus, and the same figure with each group left out in turn. */
export interface Estimate {
  value: number;
  replicates: Float64Array;
}

const quantiles = new Map<number, number>();

/** A fine grid asks for the same one millions of times in a row. */
const last = { key: NaN, quantile: NaN };

/** How many standard errors a two-sided interval spans on each side, with `groups` − 1 degrees of freedom. */
export function criticalValue(groups: number, alpha = 0.05): number {
  // A whole number plus a fraction tells both.
  const key = groups + alpha;
  if (key === last.key) return last.quantile;
  if (!quantiles.has(key))
    quantiles.set(key, groups < 2 ? Infinity : jStat.studentt.inv(1 - alpha / 2, groups - 1));
  last.key = key;
  last.quantile = quantiles.get(key)!;
  return last.quantile;
}

/** The delete-one-group jackknife's standard error, of the replicates of so many groups from `start`. */
export function standardError(replicates: Float64Array, start = 0, groups = replicates.length): number {
  // Measured from the first, equal replicates give exactly 0.
  const first = replicates[start]!;
  let sum = 0;
  let squares = 0;
  for (let place = start + 1; place < start + groups; place++) {
    const offset = replicates[place]! - first;
    sum += offset;
    squares += offset * offset;
  }
  return Math.sqrt(((groups - 1) / groups) * (squares - (sum * sum) / groups));
}

/** The t interval about a value with this standard error. One group gives no bounds. */
export function intervalAbout(value: number, error: number, groups: number, alpha: number): Interval {
  const margin = groups < 2 ? Infinity : criticalValue(groups, alpha) * error;
  return { value, low: value - margin, high: value + margin };
}

/** The jackknife's t interval, 95% by default, of an estimate or of its paired difference from `less`. */
export function intervalOf(estimate: Estimate, alpha = 0.05, less?: Estimate): Interval {
  const { value, replicates } = less ? derive([estimate, less], ([a, b]) => a! - b!) : estimate;
  return intervalAbout(value, standardError(replicates), replicates.length, alpha);
}

/** Applies `figure` to the values and then to each set of replicates, so that the result stays paired by group. */
export function derive(estimates: Estimate[], figure: (values: number[]) => number): Estimate {
  return {
    value: figure(estimates.map(({ value }) => value)),
    replicates: estimates[0]!.replicates.map((_, group) =>
      figure(estimates.map(({ replicates }) => replicates[group]!)),
    ),
  };
}
