import type { Run, RunSummary } from '@noisegrid/metrics';
import type { Counts } from '../jobs/models.ts';
import type { SweepPlan } from '../plan/sweep.ts';
import { resultOf } from './counts.ts';
import type { Scheduler } from './scheduler.ts';
import { describeCorpus, levelsOf } from './summary.ts';
import { BUILD, VERSION } from './version.ts';

export const RUN_FORMAT = 1;

/** Runs a plan's tasks, one repeat at a time so that only one seed's features are in memory, and scores the counts. */
export async function executeSweep(plan: SweepPlan, scheduler: Scheduler): Promise<Run> {
  const { survey, scope, design, setups, models } = plan;
  scheduler.expect(models.flatMap(({ steps }) => steps.flat()));
  const counts: Counts[][][] = models.map(() => []);
  const measured = { text: [] as number[][], audio: [] as number[][] };
  for (const [repeat, { inputs }] of setups.entries()) {
    await scheduler.all(models.flatMap(({ steps }) => steps[repeat]!));
    for (const [at, { steps }] of models.entries()) counts[at]!.push(await scheduler.all(steps[repeat]!));
    for (const modality of ['text', 'audio'] as const) if (inputs[modality]) measured[modality].push(...(await scheduler.all([inputs[modality].measured])));
    scheduler.clear();
  }
  const summary: RunSummary = {
    format: RUN_FORMAT,
    ...describeCorpus(survey, design),
    versions: { noisegrid: VERSION, build: BUILD, node: process.versions.node, engine: setups[0]!.runtime },
    folds: setups[0]!.folds.length,
    levels: levelsOf(scope.grid, measured.text, measured.audio),
    notices: plan.notices,
    units: design.unitList,
    splits: [],
    models: models.map(({ steps, ...model }) => ({ ...model, tasks: steps.map((own) => own.map(({ key }) => key)) })),
    timing: { seconds: 0, workers: scheduler.workers, stages: scheduler.seconds, tasksRun: scheduler.tasks.run, tasksReused: scheduler.tasks.reused, peakMemoryMb: 0 },
  };
  return { summary, results: models.map((model, at) => resultOf(summary, model, counts[at]!)) };
}
