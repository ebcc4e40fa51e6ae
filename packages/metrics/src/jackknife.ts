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

const quantiles = new Map<string, number>();

/** How many standard errors a two-sided interval spans on each side, with `groups` − 1 degrees of freedom. */
export function criticalValue(groups: number, alpha = 0.05): number {
  const key = `${groups} ${alpha}`;
  if (!quantiles.has(key))
    quantiles.set(key, groups < 2 ? Infinity : jStat.studentt.inv(1 - alpha / 2, groups - 1));
  return quantiles.get(key)!;
}

/** The delete-one-group jackknife's standard error. */
export function standardError(replicates: Float64Array): number {
  const groups = replicates.length;
  let [sum, squares] = [0, 0];
  for (let group = 0; group < groups; group++) sum += replicates[group]! - replicates[0]!;
  for (let group = 0; group < groups; group++)
    squares += (replicates[group]! - replicates[0]! - sum / groups) ** 2;
  return Math.sqrt(((groups - 1) / groups) * squares);
}

/** The jackknife's t interval, 95% by default. One group gives no bounds. */
export function intervalOf({ value, replicates }: Estimate, alpha = 0.05): Interval {
  const margin =
    replicates.length < 2 ? Infinity : criticalValue(replicates.length, alpha) * standardError(replicates);
  return { value, low: value - margin, high: value + margin };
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

export const difference = (a: Estimate, b: Estimate): Estimate => ({
  value: a.value - b.value,
  replicates: a.replicates.map((own, group) => own - b.replicates[group]!),
});
