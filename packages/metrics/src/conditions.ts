import { pairedInterval } from './compare.ts';
import type { Estimate, Interval } from './jackknife.ts';
import { limitOf, type Limit } from './limit.ts';
import type { Line } from './lines.ts';
import { MACRO_F1 } from './replicates.ts';
import { isSameModel, type ConditionLevel, type Named, type PointResult, type Run } from './results.ts';
import { estimateAt, metricInterval, scoreInterval } from './surface.ts';

/** One model in one condition, at one of its SNRs. */
export interface ConditionScore extends Named, Omit<ConditionLevel, 'name'> {
  condition: string;
  /** Of the lead metric, as the loss is. */
  score: Interval;
  macroF1: Interval;
  /** From the model's cleanest cell, paired by group. */
  loss: Interval;
  safe: boolean;
}

/** Where a model's score crosses the floor as a condition's SNR falls: the limit that a deployment meets. */
export interface PathLimit extends Named {
  condition: string;
  /** The SNRs of the path: measured where that is known, else as added. */
  x: (number | null)[];
  measured: boolean;
  limit: Limit;
}

/** A model's WER limit under the kind of word errors that its grid does not have. */
export interface OtherLimit extends Named {
  limit: Limit;
  ownLimit: Limit;
}

/** A model's estimate at one of the run's points, if it was scored there. */
export function pointEstimate({ points, surface }: PointResult, point: number): Estimate | undefined {
  return points.includes(point) ? estimateAt(surface, points.indexOf(point)) : undefined;
}

export function conditionScores({ summary, results, points = [] }: Run, floor: Estimate): ConditionScore[] {
  return (summary.conditions ?? []).flatMap(({ name, ...level }) =>
    points.flatMap((result) => {
      const estimate = pointEstimate(result, level.point);
      if (!estimate) return [];
      const cleanest = estimateAt(results.find((other) => isSameModel(other, result))!.surface, 0);
      const score = scoreInterval(estimate);
      const { model, training } = result;
      const loss = pairedInterval(cleanest, estimate);
      const macroF1 = metricInterval(result.surface, MACRO_F1, result.points.indexOf(level.point));
      return {
        condition: name,
        ...level,
        model,
        training,
        score,
        macroF1,
        loss,
        safe: score.low >= floor.value,
      };
    }),
  );
}

export function pathLimits({ summary, points = [] }: Run, floor: Estimate): PathLimit[] {
  const levels = summary.conditions ?? [];
  return [...new Set(levels.map(({ name }) => name))].flatMap((condition) => {
    const path = levels.filter(({ name }) => name === condition);
    path.sort((a, b) => (b.snr ?? Infinity) - (a.snr ?? Infinity));
    if (path.length < 2) return [];
    const measured = path.every(({ measuredSnr }) => measuredSnr !== null);
    const x = path.map(({ snr, measuredSnr }) => (measured ? measuredSnr : snr));
    return points.flatMap((result) => {
      const scores = path.flatMap(({ point }) => pointEstimate(result, point) ?? []);
      if (scores.length < path.length) return [];
      const limit = limitOf({ x: x.map((snr) => snr ?? Infinity), scores }, floor);
      return { condition, model: result.model, training: result.training, x, measured, limit };
    });
  });
}

/** A path as a line, by which its limit is put in words. */
export function lineOfPath({ x, measured }: PathLimit): Line {
  return { name: 'snr', axis: 'snr', places: [...x.keys()], x: x.map((snr) => snr ?? Infinity), measured };
}

/** `ownFloorOf` gives the floor of a model's own cleanest score. */
export function otherLimits(
  { summary, points = [] }: Run,
  floor: Estimate,
  ownFloorOf: (cleanest: Estimate) => Estimate,
): OtherLimit[] {
  const levels = summary.otherErrors?.levels ?? [];
  return points.flatMap((result) => {
    const scores = levels.flatMap(({ point }) => pointEstimate(result, point) ?? []);
    if (scores.length < 2) return [];
    const curve = { x: levels.map(({ wer }) => wer), scores };
    const { model, training } = result;
    return {
      model,
      training,
      limit: limitOf(curve, floor),
      ownLimit: limitOf(curve, ownFloorOf(scores[0]!)),
    };
  });
}
