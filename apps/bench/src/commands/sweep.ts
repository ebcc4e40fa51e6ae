import { existsSync } from 'node:fs';
import type { Measuring } from '@noisegrid/inputs';
import { loadStudy, type Overrides, type StudySource } from '@noisegrid/study';
import {
  checkCorpus,
  checkOutputs,
  estimateSweep,
  estimateTasks,
  executeShard,
  executeSweep,
  goalsOf,
  planSweep,
  saveRun,
  type Estimate,
  type FirstScore,
  type SweepPlan,
} from '@noisegrid/sweep';
import {
  checkShards,
  dealShards,
  leaveReceipt,
  parseShard,
  tasksFolder,
  type Scheduler,
  type Shard,
} from '@noisegrid/tasks';
import { computeOf, runFolder, withScheduler, type RunOptions } from '../session.ts';
import { conclude, reportFile, type SweepResult } from './report.ts';

export interface SweepOptions extends Overrides, RunOptions {
  /** Called once, after the files are checked and before any training. */
  onEstimate?: (estimate: Estimate) => void;
  /** Called with each linear model's score in the cleanest cell, before the other models are trained. */
  onFirstScore?: (score: FirstScore) => void;
  /** Compute nothing, and put together the results of this many shards. */
  merge?: number;
}

/** Checks a study's files and plans its sweep, then lends the plan to `work`. */
async function withPlan<T>(
  source: StudySource,
  options: SweepOptions & Pick<Measuring, 'tracking'>,
  folder: string | undefined,
  work: (plan: SweepPlan, scheduler: Scheduler) => Promise<T>,
): Promise<T> {
  const study = await loadStudy(source, options);
  return withScheduler(folder, options, async (scheduler) => {
    const { survey, scope } = await checkCorpus(study, scheduler, options.tracking);
    if (folder) checkOutputs(folder, survey);
    const plan = await planSweep(survey, scope, computeOf(scheduler, options));
    for (const notice of plan.notices) options.onNotice?.(notice);
    return work(plan, scheduler);
  });
}

/** Checks a study's files and says what its sweep would take, without training anything. */
export function estimate(source: StudySource, options: SweepOptions = {}): Promise<Estimate> {
  const folder = runFolder(source, options.out);
  return withPlan(
    source,
    { ...options, tracking: 'later' },
    existsSync(tasksFolder(folder)) ? folder : undefined,
    estimateSweep,
  );
}

/** Runs one share of a sweep, given as "i/n". Shards need only a common run folder; `sweep` with `merge` finishes the run. */
export function sweepShard(source: StudySource, options: SweepOptions & { shard: string }): Promise<Shard> {
  const shard = parseShard(options.shard);
  const folder = runFolder(source, options.out);
  return withPlan(source, options, folder, async (plan, scheduler) => {
    const { goals } = dealShards(goalsOf(plan), shard.count)[shard.index - 1]!;
    options.onEstimate?.(await estimateTasks(plan, scheduler, goals));
    await executeShard(plan, scheduler, goals);
    await leaveReceipt(folder, goalsOf(plan), shard, scheduler);
    return shard;
  });
}

/** Trains every model of a study, scores it over the noise grid, and writes the run folder. Finished tasks there are reused. */
export async function sweep(source: StudySource, options: SweepOptions = {}): Promise<SweepResult> {
  const started = performance.now();
  const folder = runFolder(source, options.out);
  const shards = options.merge === undefined ? 0 : parseShard(`1/${options.merge}`).count;
  return withPlan(source, options, folder, async (plan, scheduler) => {
    if (shards) await checkShards(folder, goalsOf(plan), shards, scheduler);
    options.onEstimate?.(await estimateSweep(plan, scheduler));
    const run = await executeSweep(plan, scheduler, options.onFirstScore);
    const summary = await saveRun(folder, plan, run, {
      conclude,
      started,
      scheduler,
      notify: options.onNotice,
    });
    return { folder, report: reportFile(folder), summary, results: run.results };
  });
}
