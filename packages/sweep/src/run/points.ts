import { measuredSnrs, trackedSharesOf } from '@noisegrid/inputs';
import {
  finite,
  MACRO_F1,
  metricInterval,
  type Bin,
  type PointResult,
  type RunSummary,
} from '@noisegrid/metrics';
import type { FaceLevel } from '@noisegrid/noise';
import type { Scheduler } from '@noisegrid/tasks';
import type { SweepPlan } from '../plan/plan.ts';

/** What one repeat measured at each of its points. */
export type PointWers = number[];

const mean = (values: number[]): number => values.reduce((a, b) => a + b, 0) / values.length;

/** The share of the time for which the corpus's faces are tracked at a level, over the roles that it ever shows. */
function trackedShare({ survey, design }: SweepPlan, level: FaceLevel): number {
  const observed = design.members.map((utterance) => trackedSharesOf(survey, utterance));
  const shares = (['speaker', 'listener'] as const)
    .map((role) => ({ role, share: mean(observed.map((tracked) => tracked?.[role] ?? 0)) }))
    .filter(({ share }) => share > 0);
  return mean(shares.map(({ role, share }) => share * level[role]));
}

/** What a summary says of a plan's points, given each repeat's measures. */
export function describePoints(
  plan: SweepPlan,
  repeats: PointWers[],
): Pick<RunSummary, 'conditions' | 'otherErrors'> {
  const numbered = plan.setups[0]!.points.map((point, number) => ({ ...point, number }));
  const others = numbered.filter(({ kind }) => kind === 'other errors');
  const conditions = numbered
    .filter(({ kind }) => kind !== 'other errors')
    .map(({ name, snr, face, number, isOnPlane }) => ({
      name,
      point: number,
      snr: finite(snr),
      measuredWer: finite(mean(repeats.map((wers) => wers[number]!))),
      measuredSnr: finite(measuredSnrs(plan.survey, [snr])[0]!),
      tracked: finite(trackedShare(plan, face)),
      isOnPlane,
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
