import { pairedInterval } from './compare.ts';
import { derive, type Estimate } from './jackknife.ts';

/** A model's scores along one axis, cleanest level first. `x` is the noise at each; only the first may be infinite. */
export interface Curve {
  x: number[];
  scores: Estimate[];
}

/**
 * Where scores first fall under a floor: a noise level; or "clean" if they start under it; "never" if they stay
 * over it; or "first-step" if they fall between no added noise and the first level, where nothing can be interpolated.
 */
export type Crossing = number | 'clean' | 'first-step' | 'never';

/** A limit and its 95% interval, whose `earliest` end is the one with less noise. */
export interface Limit {
  at: Crossing;
  earliest: Crossing;
  latest: Crossing;
}

/** The first point at which `margins` goes negative, interpolated linearly. */
export function firstCrossing(x: number[], margins: number[]): Crossing {
  const at = margins.findIndex((margin) => margin < 0);
  if (at <= 0) return at < 0 ? 'never' : 'clean';
  if (!Number.isFinite(x[at - 1])) return 'first-step';
  return x[at - 1]! + ((x[at]! - x[at - 1]!) * margins[at - 1]!) / (margins[at - 1]! - margins[at]!);
}

/**
 * The interval is where the band of score minus floor crosses zero. A crossing is too jumpy to jackknife
 * by itself, and pairing the two by group counts the floor's own uncertainty.
 */
export function limitOf({ x, scores }: Curve, floor: Estimate): Limit {
  const margins = scores.map((score) => pairedInterval(score, floor));
  const crossing = (end: 'value' | 'low' | 'high'): Crossing =>
    firstCrossing(
      x,
      margins.map((margin) => margin[end]),
    );
  return { at: crossing('value'), earliest: crossing('low'), latest: crossing('high') };
}

/** The score that keeps all but `tolerance` of the reference's margin over the baseline. */
export const floorOf = (baseline: Estimate, reference: Estimate, tolerance: number): Estimate =>
  derive([baseline, reference], ([low, high]) => high! - tolerance * Math.max(0, high! - low!));

/** The part of a curve at finite noise levels. */
export const finitePart = ({ x, scores }: Curve): Curve =>
  Number.isFinite(x[0]) ? { x, scores } : { x: x.slice(1), scores: scores.slice(1) };

/** The area under a curve divided by its range, which is its mean height. Undefined without a range. */
export function areaOf(curve: Curve): Estimate | undefined {
  const { x, scores } = finitePart(curve);
  const range = x.at(-1)! - x[0]!;
  if (!range) return undefined;
  return derive(
    scores,
    (y) =>
      y.reduce((sum, own, at) => (at === 0 ? 0 : sum + ((x[at]! - x[at - 1]!) * (own + y[at - 1]!)) / 2), 0) /
      range,
  );
}
