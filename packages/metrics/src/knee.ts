import { derive, intervalOf } from './jackknife.ts';
import { finitePart, type Curve } from './limit.ts';

/** A bend in a curve, going from less noise to more. */
export interface Knee {
  at: number;
  kind: 'steepens' | 'flattens';
}

const dot = (a: number[], b: number[]): number => a.reduce((sum, own, at) => sum + own * b[at]!, 0);

/** What is left of `column` once its projection on each of the orthogonal `others` is taken out. */
const residual = (column: number[], others: number[][]): number[] =>
  others.reduce((rest, other) => {
    const share = dot(rest, other) / dot(other, other);
    return rest.map((own, at) => own - share * other[at]!);
  }, column);

/** The shapes that the test looks for: a ramp between any two of these shares of the axis. */
const ENDS = [0, 0.2, 0.4, 0.6, 0.8, 1];

const MOST_KNOTS = 40;

/**
 * The knee of a curve, if it bends at all. Neighbouring levels are strongly correlated, so each test is of one number
 * for the whole curve, jackknifed over groups, with Bonferroni's correction: straight curves pass at most 5% of the time.
 */
export function kneeOf(curve: Curve): Knee | undefined {
  const { x, scores } = finitePart(curve);
  if (x.length < 4 || x[0] === x.at(-1)) return undefined;
  const t = x.map((own) => (own - x[0]!) / (x.at(-1)! - x[0]!));
  const ones = t.map(() => 1);
  const line = [ones, residual(t, [ones])];
  const usable = (column: number[]): boolean => dot(column, column) > 1e-12;

  const ramps = ENDS.flatMap((from) =>
    ENDS.filter((to) => to > from).map((to) =>
      residual(
        t.map((own) => Math.min(to, Math.max(from, own))),
        line,
      ),
    ),
  ).filter(usable);
  const bends = ramps.some((ramp) => {
    const { low, high } = intervalOf(
      derive(scores, (y) => dot(ramp, y)),
      0.05 / ramps.length,
    );
    return low > 1e-9 || high < -1e-9;
  });
  if (!bends) return undefined;

  // Place it by the best broken line with one knot, or with two if that fits much better, as for a step.
  const y = scores.map(({ value }) => value);
  const hinges = t
    .map((knot, at) => ({
      at,
      column: residual(
        t.map((own) => Math.max(0, own - knot)),
        line,
      ),
    }))
    .filter(({ at, column }) => at % Math.ceil(t.length / MOST_KNOTS) === 0 && usable(column));
  const fitOf = (at: number, column: number[]) => ({
    at,
    slope: dot(column, y) / dot(column, column),
    gain: dot(column, y) ** 2 / dot(column, column),
  });
  const singles = hinges.map(({ at, column }) => ({
    gain: fitOf(at, column).gain,
    knots: [fitOf(at, column)],
  }));
  const doubles = hinges.flatMap((first, place) =>
    hinges.slice(place + 1).flatMap((second) => {
      const [own, other] = [residual(first.column, [second.column]), residual(second.column, [first.column])];
      if (!usable(own)) return [];
      const knots = [fitOf(first.at, own), fitOf(second.at, other)];
      return [{ gain: 0.85 * (singles[place]!.gain + knots[1]!.gain), knots }];
    }),
  );
  const { knots } = [...singles, ...doubles].reduce((best, fit) => (fit.gain > best.gain ? fit : best));
  const { at, slope } = knots.find((knot) => knot.slope < 0) ?? knots[0]!;
  return { at: x[at]!, kind: slope < 0 ? 'steepens' : 'flattens' };
}
