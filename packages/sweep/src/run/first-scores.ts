import { leadOf, metricInterval, surfaceOf, type Interval, type Named } from '@noisegrid/metrics';
import { gather, type Get, type Scheduler, type Step } from '@noisegrid/tasks';
import type { PlannedModel, SweepPlan } from '../plan/plan.ts';
import { firstCell, groupCounts } from './counts.ts';

/** A quick model's lead score in the cleanest cell, from the first seed. */
export interface FirstScore extends Named {
  score: Interval;
}

/** The kind of models that run before all others. */
const QUICK = 'linear';

/**
 * Moves the linear models to the front of the pool's queue, and returns a step that gives their scores.
 * Undefined if the plan has none, or nothing else to wait for.
 */
export function planFirstScores(plan: SweepPlan, scheduler: Scheduler): Step<FirstScore[]> | undefined {
  const { scope, design, survey } = plan;
  const names = new Set(scope.models.filter(({ kind }) => kind === QUICK).map(({ name }) => name));
  const [training] = survey.study.training;
  const quick = plan.models.filter((model) => names.has(model.model) && model.training === training);
  const steps = quick.flatMap((model) => model.steps[0]!);
  if (names.size === 0 || names.size === scope.models.length) return undefined;
  scheduler.hurry(steps);

  const classes = design.classes.length;
  const lead = leadOf({ study: survey.study, corpus: design });
  async function scoreOf(model: PlannedModel, get: Get): Promise<FirstScore> {
    const tasks = firstCell(await Promise.all(model.steps[0]!.map(get)), classes);
    const counts = groupCounts({ units: design.unitList, cells: 1, classes }, tasks);
    const score = metricInterval(surfaceOf([counts], { classes, lead }), lead, 0);
    return { model: model.model, training: model.training, score };
  }
  return gather(['first scores'], steps, (get) => Promise.all(quick.map((model) => scoreOf(model, get))));
}
