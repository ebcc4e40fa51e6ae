import type { Run, RunSummary } from '@noisegrid/metrics';
import type { Counts } from '../jobs/models.ts';
import type { Step } from './task.ts';
import type { PlannedPrediction, SweepPlan } from '../plan/sweep.ts';
import { resultOf } from './counts.ts';
import type { Scheduler } from './scheduler.ts';
import { describeCorpus, levelsOf } from './summary.ts';
import { BUILD, VERSION } from './version.ts';

export const RUN_FORMAT = 1;

export interface FinishedSweep extends Run {
  /** The counts of each model, by repeat. */
  counts: Counts[][][];
  /** The probabilities of each planned prediction. */
  predictions: Map<PlannedPrediction, Float32Array>;
  /** When the last task ended, on the performance clock. */
  finished: number;
}

/** The tasks whose outputs a sweep needs, of one repeat or of all. */
export const goalsOf = ({ models, predictions }: SweepPlan, repeat?: number): Step<unknown>[] => [
  ...models.flatMap(({ steps }) => steps[repeat ?? -1] ?? steps.flat()),
  ...predictions.filter((each) => each.repeat === (repeat ?? each.repeat)).map(({ step }) => step),
];

/** Runs a plan's tasks, one repeat at a time so that only one seed's features are in memory, and scores the counts. */
export async function executeSweep(plan: SweepPlan, scheduler: Scheduler): Promise<FinishedSweep> {
  const { survey, scope, design, setups, models } = plan;
  scheduler.expect(goalsOf(plan));
  const predictions = new Map<PlannedPrediction, Float32Array>();
  const counts: Counts[][][] = models.map(() => []);
  const measured = { text: [] as number[][], audio: [] as number[][] };
  for (const [repeat, { inputs }] of setups.entries()) {
    await scheduler.all(goalsOf(plan, repeat));
    for (const each of plan.predictions) if (each.repeat === repeat) predictions.set(each, await scheduler.get(each.step));
    for (const [at, { steps }] of models.entries()) counts[at]!.push(await scheduler.all(steps[repeat]!));
    for (const modality of ['text', 'audio'] as const) if (inputs[modality]) measured[modality].push(...(await scheduler.all([inputs[modality].measured])));
    scheduler.clear();
  }
  const summary: RunSummary = {
    format: RUN_FORMAT,
    ...describeCorpus(survey, design),
    versions: { noisegrid: VERSION, build: BUILD, node: process.versions.node, engine: setups[0]!.runtime, ...survey.models },
    features: Object.fromEntries(Object.entries(setups[0]!.inputs).map(([modality, { about }]) => [modality, about])),
    folds: setups[0]!.folds.length,
    levels: levelsOf(scope.grid, measured.text, measured.audio),
    notices: plan.notices,
    units: design.unitList,
    splits: plan.splits.map(({ name }) => name),
    models: models.map(({ steps, ...model }) => ({ ...model, tasks: steps.map((own) => own.map(({ key }) => key)) })),
    timing: { seconds: 0, workers: scheduler.workers, stages: scheduler.seconds, tasksRun: scheduler.tasks.run, tasksReused: scheduler.tasks.reused, peakMemoryMb: 0 },
  };
  return { summary, counts, predictions, finished: performance.now(), results: models.map((model, at) => resultOf(summary, model, counts[at]!)) };
}
