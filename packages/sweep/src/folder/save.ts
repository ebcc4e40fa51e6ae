import type { Survey } from '@noisegrid/inputs';
import type { Analysis, Run, RunSummary } from '@noisegrid/metrics';
import {
  checkNotInputs,
  markStale,
  markStaleModels,
  redactorOf,
  replaceOurs,
  saveRecord,
  setAside,
  type Notify,
} from '@noisegrid/outputs';
import { exclusively, type Contents, type Scheduler } from '@noisegrid/tasks';
import type { SweepPlan } from '../plan/plan.ts';
import type { FinishedSweep } from '../run/execute.ts';
import { bestTable, resultsTable, splitTable } from './cell-tables.ts';
import { readSummary } from './folder.ts';
import { classesTable, conditionsTable, subgroupsTable } from './limit-tables.ts';
import { predictionsTable, recognisersTable } from './tables.ts';

/** What a run writes beside its tasks. The summary comes last: a folder with one is finished. */
const OUTPUTS = [
  'results.csv',
  'classes.csv',
  'best.csv',
  'subgroups.csv',
  'results-by.csv',
  'predictions.csv',
  'recognisers.csv',
  'conditions.csv',
  'report.html',
  'summary.json',
] as const;
type Outputs = Partial<Record<(typeof OUTPUTS)[number], Contents>>;

/** Refuses a run folder in which an output would take the place of one of the study's own files. */
export const checkOutputs = (folder: string, { corpus }: Survey): void =>
  checkNotInputs(folder, OUTPUTS, corpus.sources);

/** A summary without the speakers' names and outside paths that its notices, bins and descriptions may have. */
function redacted(summary: RunSummary, survey: Survey): RunSummary {
  const redact = redactorOf(survey);
  const features = Object.entries(summary.features).map(([modality, about]) => [
    modality,
    { ...about, description: redact.message(about.description) },
  ]);
  return {
    ...summary,
    features: Object.fromEntries(features) as RunSummary['features'],
    notices: summary.notices.map(redact.message),
    units: summary.units.map(({ group, values }) => ({ group, values: values.map(redact.name) })),
    bins: summary.bins.map((bin) => ({ ...bin, value: redact.name(bin.value) })),
  };
}

/** The text of summary.json. It is made when it is written, last of all, so that its timing covers the other outputs. */
function* summaryFile(summary: RunSummary, started: number, tasksFinished: number): Generator<string> {
  const { timing } = summary;
  timing.stages['statistics and report'] = (performance.now() - tasksFinished) / 1000;
  timing.seconds = (performance.now() - started) / 1000;
  timing.peakMemoryMb = Math.round(process.resourceUsage().maxRSS / 1024);
  yield `${JSON.stringify(summary, null, 1)}\n`;
}

/** Whether a new run has every result of an earlier one. */
function covers({ origin, models }: RunSummary, earlier?: RunSummary): boolean {
  if (!earlier || earlier.origin?.results !== origin!.results) return false;
  return earlier.models.every(({ model, training }) =>
    models.some((other) => other.model === model && other.training === training),
  );
}

interface Saving<Summary> {
  /** Derives the summary with its answers, and the report, from a run that names no one. */
  conclude: (run: Run) => Promise<{ summary: Summary; html: string }>;
  /** When the command began, on the performance clock. */
  started: number;
  /** Writes the large tables. */
  scheduler: Scheduler;
  notify?: Notify;
}

/** Writes a run's outputs. Earlier ones are replaced only if the new run has all their results, and are otherwise set aside. */
export async function saveRun<Summary extends RunSummary & { analysis: Analysis }>(
  folder: string,
  plan: SweepPlan,
  run: FinishedSweep,
  { conclude, started, scheduler, notify }: Saving<Summary>,
): Promise<Summary> {
  const { name } = redactorOf(plan.survey);
  const bins = run.bins?.map((bin) => ({ ...bin, value: name(bin.value) }));
  const { summary, html } = await conclude({ ...run, bins, summary: redacted(run.summary, plan.survey) });
  const origin = summary.origin!;
  const outputs: Outputs = {
    'results.csv': resultsTable(run, scheduler),
    'classes.csv': classesTable(summary.analysis),
  };
  if (plan.splits.length > 0) outputs['subgroups.csv'] = subgroupsTable(summary, summary.analysis);
  if (plan.scope.models.length > 1) outputs['best.csv'] = bestTable(run, scheduler);
  if (plan.splits.length > 0) outputs['results-by.csv'] = splitTable(run, scheduler);
  if (plan.predictions.length > 0) outputs['predictions.csv'] = predictionsTable(run, plan);
  if (summary.recognisers.length > 0) outputs['recognisers.csv'] = recognisersTable(run);
  if (summary.conditions?.length) outputs['conditions.csv'] = conditionsTable(summary, summary.analysis);
  outputs['report.html'] = html;
  outputs['summary.json'] = summaryFile(summary, started, run.finished);

  await saveRecord(folder, plan.survey, origin.results!);
  // Another process would take outputs that are half in place for someone else's, and set them aside.
  await exclusively(folder, 'outputs', async () => {
    if (!covers(summary, await readSummary(folder))) await setAside(folder, OUTPUTS, 'other results', notify);
    await replaceOurs(folder, outputs, notify);
    await markStale(folder, 'audit', origin, notify);
    await markStaleModels(folder, origin, notify);
  });
  return summary;
}
