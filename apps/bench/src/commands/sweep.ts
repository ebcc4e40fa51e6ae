import * as core from '@noisegrid/sweep';
import { existsSync } from 'node:fs';
import { machineryOf, runFolder, withScheduler, type RunOptions } from '../session.ts';
import { conclude, type SweepResult } from './report.ts';

export interface SweepOptions extends core.Overrides, RunOptions {
  /** Called once, after the files are checked and before any training. */
  onEstimate?: (estimate: core.Estimate) => void;
  /** Compute nothing, and put together the results of this many shards. */
  merge?: number;
}

/** Checks a study's files and plans its sweep, then lends the plan to `work`. */
async function withPlan<T>(
  source: core.StudySource,
  options: SweepOptions,
  folder: string | undefined,
  work: (plan: core.SweepPlan, scheduler: core.Scheduler) => Promise<T>,
): Promise<T> {
  const study = await core.loadStudy(source, options);
  return withScheduler(folder, options, async (scheduler) => {
    const { survey, scope } = await core.checkCorpus(study, scheduler);
    if (folder) core.checkNotInputs(folder, core.OUTPUTS, survey.corpus.sources);
    const plan = await core.planSweep(survey, scope, machineryOf(scheduler, options));
    for (const notice of plan.notices) options.onNotice?.(notice);
    return work(plan, scheduler);
  });
}

/** Checks a study's files and says what its sweep would take, without training anything. */
export function estimate(source: core.StudySource, options: SweepOptions = {}): Promise<core.Estimate> {
  const folder = runFolder(source, options.out);
  return withPlan(
    source,
    options,
    existsSync(core.tasksFolder(folder)) ? folder : undefined,
    core.estimateSweep,
  );
}

/** Runs one share of a sweep, given as "i/n". Shards need only a common run folder; `sweep` with `merge` finishes the run. */
export function sweepShard(
  source: core.StudySource,
  options: SweepOptions & { shard: string },
): Promise<core.Shard> {
  const [shard, folder] = [core.parseShard(options.shard), runFolder(source, options.out)];
  return withPlan(source, options, folder, async (plan, scheduler) => {
    const { goals } = core.dealShards(plan, shard.count)[shard.index - 1]!;
    options.onEstimate?.(await core.estimateSweep(plan, scheduler, goals));
    await core.runShard(plan, scheduler, goals, shard, folder);
    return shard;
  });
}

/** Trains every model of a study, scores it over the noise grid, and writes the run folder. Finished tasks there are reused. */
export async function sweep(source: core.StudySource, options: SweepOptions = {}): Promise<SweepResult> {
  const started = performance.now();
  const folder = runFolder(source, options.out);
  const shards = options.merge === undefined ? 0 : core.parseShard(`1/${options.merge}`).count;
  const { plan, run } = await withPlan(source, options, folder, async (plan, scheduler) => {
    if (shards) await core.checkShards(plan, scheduler, shards, folder);
    options.onEstimate?.(await core.estimateSweep(plan, scheduler));
    return { plan, run: await core.executeSweep(plan, scheduler) };
  });

  const { result, html } = await conclude(
    { ...run, summary: core.redacted(run.summary, plan.survey) },
    folder,
  );
  const { summary } = result;
  await core.saveRecord(folder, plan.survey, summary.origin!.results!);
  await core.writeOutputs(
    folder,
    summary,
    {
      'results.csv': core.resultsTable(run),
      'best.csv': plan.scope.models.length > 1 ? core.bestTable(run) : undefined,
      'results-by.csv': plan.splits.length > 0 ? core.splitTable(run) : undefined,
      'predictions.csv': plan.predictions.length > 0 ? core.predictionsTable(run, plan) : undefined,
      'recognisers.csv': plan.recognisers.length > 0 ? core.recognisersTable(run) : undefined,
      'report.html': html,
      'summary.json': core.summaryFile(summary, started, run.finished),
    },
    options.onNotice,
  );
  return result;
}
