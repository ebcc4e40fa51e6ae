import * as core from '@noisegrid/sweep';
import { runFolder, withScheduler, type RunOptions } from '../session.ts';
import { conclude, type SweepResult } from './report.ts';

export interface SweepOptions extends core.Overrides, RunOptions {
  /** Called once, after the files are checked and before any training. */
  onEstimate?: (estimate: core.Estimate) => void;
}

/** Trains every model of a study, scores it over the noise grid, and writes the run folder. Finished tasks there are reused. */
export async function sweep(source: core.StudySource, options: SweepOptions = {}): Promise<SweepResult> {
  const started = performance.now();
  const study = await core.loadStudy(source, options);
  const folder = runFolder(source, options.out);
  const { plan, run } = await withScheduler(folder, options, async (scheduler) => {
    const { survey, scope } = await core.checkCorpus(study, scheduler);
    const plan = await core.planSweep(survey, scope, options.engine ?? 'onnx');
    for (const notice of plan.notices) options.onNotice?.(notice);
    options.onEstimate?.(await core.estimateSweep(plan, scheduler));
    return { plan, run: await core.executeSweep(plan, scheduler) };
  });

  const { result, html } = await conclude(run, folder);
  const { summary } = result;
  await core.writeOutputs(folder, summary, {
    'results.csv': core.resultsTable(run),
    'best.csv': plan.scope.models.length > 1 ? core.bestTable(run) : undefined,
    'results-by.csv': plan.splits.length > 0 ? core.splitTable(run) : undefined,
    'predictions.csv': plan.predictions.length > 0 ? core.predictionsTable(run, plan) : undefined,
    'report.html': html,
    'summary.json': core.summaryFile(summary, started, run.finished),
  }, options.onNotice);
  return result;
}
