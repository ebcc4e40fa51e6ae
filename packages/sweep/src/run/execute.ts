import type { PerModality } from '@noisegrid/corpus';
import { cellCount, type Bin, type Run, type Surface } from '@noisegrid/metrics';
import { gather, type Scheduler, type Step } from '@noisegrid/tasks';
import type { Counts } from '../fits/jobs.ts';
import { standardisingOf } from '../fits/standardising.ts';
import { featuredModalities } from '../models/model.ts';
import { goalsOf, type PlannedModel, type PlannedPrediction, type SweepPlan } from '../plan/plan.ts';
import { binResultsOf } from './bins.ts';
import { pointResultOf, wholeSurface } from './counts.ts';
import { planFirstScores, type FirstScore } from './first-scores.ts';
import { measurePoints, realWers, recognisersOf, type PointMeasure } from './points.ts';
import { summaryOf, type MeasuredLevels } from './summary.ts';

export interface FinishedSweep extends Run {
  /** The counts of each model, by repeat. */
  counts: Counts[][][];
  /** The probabilities of each planned prediction. */
  predictions: Map<PlannedPrediction, Float32Array>;
  /** When the last task ended, on the performance clock. */
  finished: number;
}

/** The same counts, which worker threads can then read without a copy. */
function shared(task: Counts): Counts {
  const counts = task.counts.map((packed) => {
    const changes = new Int8Array(new SharedArrayBuffer(packed.changes.length));
    changes.set(packed.changes);
    return { ...packed, changes };
  });
  return { ...task, counts };
}

/**
 * Runs a plan's tasks, one repeat at a time so that only one seed's features are in memory. A model's surface is
 * worked out as soon as its counts are all there, while the workers go on.
 */
export async function executeSweep(
  plan: SweepPlan,
  scheduler: Scheduler,
  onFirstScore?: (score: FirstScore) => void,
): Promise<FinishedSweep> {
  const { scope, design, setups, models, pointModels } = plan;
  const pointCounts = pointModels.map((): Counts[][] => []);
  const pointMeasures: PointMeasure[][] = [];
  const counts = new Map(models.map((model) => [model, [] as Counts[][]]));
  const counting = { units: design.unitList, study: plan.survey.study, corpus: design };
  const surfaces = new Map<PlannedModel, Surface>();
  let binWers: Bin['wers'][] = [];
  const predictions = new Map<PlannedPrediction, Float32Array>();
  const measured: MeasuredLevels = { text: [], audio: [] };
  const standardised: PerModality<boolean[]> = {};

  function addCounts(model: PlannedModel, tasks: Counts[]): void {
    const repeats = counts.get(model)!;
    repeats.push(tasks.map(shared));
    if (repeats.length === setups.length)
      surfaces.set(model, wholeSurface(counting, cellCount(scope.grid, model.axes), repeats));
  }

  const announced = planFirstScores(plan, scheduler, onFirstScore);
  scheduler.expect(goalsOf(plan));
  for (const [repeat, setup] of setups.entries()) {
    const { inputs } = setup;
    const scored = models.map((model, place) => {
      const steps = model.steps[repeat]!;
      return gather(['scored', repeat, place], steps, async (get) =>
        addCounts(model, await Promise.all(steps.map(get))),
      );
    });
    const asked = plan.predictions.filter((prediction) => prediction.repeat === repeat);
    const offGrid = pointModels.flatMap(({ steps }) => steps[repeat]!);
    await scheduler.all<unknown>([
      ...(repeat === 0 ? announced : []),
      ...scored,
      ...offGrid,
      ...asked.map(({ step }) => step),
    ]);
    for (const [place, { steps }] of pointModels.entries())
      pointCounts[place]!.push(await scheduler.all(steps[repeat]!));
    pointMeasures.push(await measurePoints(plan, setup.points, scheduler));
    // Without added noise, what a recogniser hears is the same in every repeat.
    if (repeat === 0) binWers = await realWers(plan, scheduler);
    for (const prediction of asked) predictions.set(prediction, await scheduler.get(prediction.step));
    for (const modality of ['text', 'audio'] as const)
      if (inputs[modality]) measured[modality].push(...(await scheduler.all([inputs[modality].measured])));
    for (const modality of new Set(scope.models.flatMap(featuredModalities))) {
      const steps = setup.folds.map((_, fold) => standardisingOf(setup, modality, fold));
      const choices = (await scheduler.all(steps)).map(({ withinSpeakers }) => withinSpeakers);
      standardised[modality] = [...(standardised[modality] ?? []), ...choices];
    }
    scheduler.clear();
  }

  const finished = performance.now();
  const summary = summaryOf(plan, { counts, measured, standardised, pointMeasures, binWers }, scheduler);
  const points = pointModels.map((model, place) => pointResultOf(summary, model, pointCounts[place]!));
  return {
    summary: { ...summary, recognisers: recognisersOf(summary, points) },
    points,
    results: plan.models.map((planned) => {
      const { model, training, axes } = planned;
      return { model, training, axes, surface: surfaces.get(planned)! };
    }),
    bins: binResultsOf(summary, [...counts.values()]),
    counts: plan.models.map((model) => counts.get(model)!),
    predictions,
    finished,
  };
}

/** Runs some of a plan's goals for their saved outputs alone, one repeat at a time. */
export async function executeShard(
  plan: SweepPlan,
  scheduler: Scheduler,
  goals: Step<unknown>[],
): Promise<void> {
  scheduler.expect(goals);
  const keys = new Set(goals.map(({ key }) => key));
  for (const repeat of plan.setups.keys()) {
    await scheduler.all(goalsOf(plan, repeat).filter(({ key }) => keys.has(key)));
    scheduler.clear();
  }
}
