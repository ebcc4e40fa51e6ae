import { MODALITIES, type Modality } from '@noisegrid/corpus';
import { CLEAN_VARIANTS, measuredSnrs, trackedSharesOf, type Point } from '@noisegrid/inputs';
import {
  finite,
  MACRO_F1,
  metricInterval,
  type AxisName,
  type Bin,
  type PointResult,
  type RunSummary,
} from '@noisegrid/metrics';
import { AXIS_OF } from '@noisegrid/study';
import { keyOf, type Scheduler } from '@noisegrid/tasks';
import type { SweepPlan } from '../plan/plan.ts';

/** What one repeat measured at one of its points. */
export interface PointMeasure {
  wer: number;
  tracked: number;
}

const mean = (values: number[]): number => values.reduce((a, b) => a + b, 0) / values.length;

/** The share of the time for which faces are tracked at a point, over the roles that the corpus ever shows. */
async function trackedShare(
  { survey, design }: SweepPlan,
  point: Point,
  scheduler: Scheduler,
): Promise<number> {
  const observed = design.members.map((utterance) => trackedSharesOf(survey, utterance));
  const [refilmed] = await scheduler.all(point.tracked ? [point.tracked] : []);
  const seen = refilmed ? design.members.map((utterance) => refilmed[utterance]) : observed;
  const roles = (['speaker', 'listener'] as const).filter((role) =>
    observed.some((shares) => shares?.[role]),
  );
  return mean(roles.map((role) => point.face[role] * mean(seen.map((shares) => shares?.[role] ?? 0))));
}

export async function measurePoints(
  plan: SweepPlan,
  points: Point[],
  scheduler: Scheduler,
): Promise<PointMeasure[]> {
  const wers = await scheduler.all(points.map(({ measuredWer }) => measuredWer(plan.design.members)));
  const measures: PointMeasure[] = [];
  for (const [number, point] of points.entries())
    measures.push({ wer: wers[number]!, tracked: await trackedShare(plan, point, scheduler) });
  return measures;
}

function changedAxes(variants: Point['variants']): AxisName[] {
  const isChanged = (modality: Modality): boolean =>
    keyOf(variants[modality]?.name) !== keyOf(CLEAN_VARIANTS[modality].name);
  return MODALITIES.filter(isChanged).map((modality) => AXIS_OF[modality]);
}

/** What a summary says of a plan's points, given each repeat's measures. */
export function describePoints(
  plan: SweepPlan,
  repeats: PointMeasure[][],
): Pick<RunSummary, 'conditions' | 'otherErrors'> {
  const numbered = plan.setups[0]!.points.map((point, number) => ({ ...point, number }));
  const others = numbered.filter(({ kind }) => kind === 'other errors');
  const conditions = numbered
    .filter(({ kind }) => kind !== 'other errors')
    .map(({ name, snr, number, isOnPlane, variants }) => ({
      name,
      point: number,
      snr: finite(snr),
      measuredWer: finite(mean(repeats.map((measures) => measures[number]!.wer))),
      measuredSnr: finite(measuredSnrs(plan.survey, [snr])[0]!),
      tracked: finite(mean(repeats.map((measures) => measures[number]!.tracked))),
      isOnPlane,
      changes: changedAxes(variants),
    }));
  const levels = others.map(({ wer, number }) => ({ wer: wer!, point: number }));
  return { conditions, otherErrors: others[0] && { kind: others[0].name, levels } };
}

/** For each bin, the WER of each real recogniser on its utterances. */
export async function realWers({ setups, bins }: SweepPlan, scheduler: Scheduler): Promise<Bin['wers'][]> {
  const real = setups[0]!.points.filter(({ isOnPlane, snr }) => isOnPlane && snr === Infinity);
  const byBin: Bin['wers'][] = [];
  for (const { members } of bins) {
    const wers = await scheduler.all(real.map(({ measuredWer }) => measuredWer(members)));
    byBin.push(real.map(({ name }, recogniser) => ({ name, wer: finite(wers[recogniser]!) })));
  }
  return byBin;
}

/** The points that lie on the WER × SNR plane, with the scores of the models that read text. */
export function recognisersOf(summary: RunSummary, results: PointResult[]): RunSummary['recognisers'] {
  const readsText = ({ model }: PointResult): boolean =>
    summary.models.some((other) => other.model === model && other.axes.includes('wer'));
  return summary.conditions!.flatMap(({ name, snr, measuredWer, point, isOnPlane }) => {
    if (!isOnPlane || measuredWer === null) return [];
    const scores = results.filter(readsText).flatMap(({ model, training, points, surface }) => {
      const cell = points.indexOf(point);
      return cell < 0 ? [] : { model, training, score: metricInterval(surface, MACRO_F1, cell) };
    });
    return { name, snr, wer: measuredWer, scores };
  });
}
