import { metricInterval, type Interval, type Named } from '@noisegrid/metrics';
import { gather, type Get, type Scheduler, type Step } from '@noisegrid/tasks';
import type { PlannedModel, SweepPlan } from '../plan/plan.ts';
import { cleanestSurface } from './counts.ts';

/** A quick model's lead score in the cleanest cell, from the first seed. */
export interface FirstScore extends Named {
  score: Interval;
}

/** The kind of models that run before all others. */
const QUICK = 'linear';

/**
 * Moves the linear models to the front of the pool's queue, and returns steps that announce their scores.
 * There are none if no other model has to be trained.
 */
export function planFirstScores(
  plan: SweepPlan,
  scheduler: Scheduler,
  announce?: (score: FirstScore) => void,
): Step<void>[] {
  const { scope, design, survey } = plan;
  const names = new Set(scope.models.filter(({ kind }) => kind === QUICK).map(({ name }) => name));
  const slow = plan.models.filter(({ model }) => !names.has(model)).flatMap(({ steps }) => steps.flat());
  if (!announce || !scheduler.pending(slow).some(({ fits }) => fits)) return [];

  const counting = { units: design.unitList, study: survey.study, corpus: design };
  async function scoreOf({ model, training, steps }: PlannedModel, get: Get): Promise<FirstScore> {
    const surface = cleanestSurface(counting, [await Promise.all(steps[0]!.map(get))]);
    return { model, training, score: metricInterval(surface, surface.lead, 0) };
  }
  const quick = plan.models.filter(
    ({ model, training }) => names.has(model) && training === survey.study.training[0],
  );
  const steps = quick.map((model) =>
    gather(['first score', model.model], model.steps[0]!, async (get) => announce(await scoreOf(model, get))),
  );
  scheduler.hurry(steps);
  return steps;
}
