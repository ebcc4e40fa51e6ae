import { existsSync } from 'node:fs';
import { access, constants, mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, writing } from '@noisegrid/corpus';
import type { Run, RunSummary } from '@noisegrid/metrics';
import type { Counts } from '../jobs/score.ts';
import { resultOf } from './counts.ts';
import { RUN_FORMAT } from './execute.ts';
import { replaceOurs, setAside, tasksFolder, type Notify } from './outputs.ts';
import { markStale, markStaleModels } from './stale.ts';
import { loadTask } from './store.ts';

/** What a run writes beside its tasks. The summary comes last: a folder with one is finished. */
export const OUTPUTS = [
  'results.csv',
  'best.csv',
  'results-by.csv',
  'predictions.csv',
  'recognisers.csv',
  'report.html',
  'summary.json',
] as const;
export type Outputs = Partial<Record<(typeof OUTPUTS)[number], string | Iterable<string>>>;

/** The run folder that holds a run's tasks: itself, or the one in which it was set aside. */
export const homeOf = (folder: string): string =>
  existsSync(tasksFolder(folder)) ? folder : join(folder, '..', '..');

export async function readSummary(folder: string): Promise<RunSummary | undefined> {
  try {
    const summary = JSON.parse(await readFile(join(folder, 'summary.json'), 'utf8')) as RunSummary;
    return typeof summary.format === 'number' && summary.versions.noisegrid ? summary : undefined;
  } catch {
    return undefined;
  }
}

/** Refuses a run that a later release wrote. */
export function checkFormat(folder: string, summary?: RunSummary): void {
  if (!summary || summary.format <= RUN_FORMAT) return;
  throw new InputError({
    file: folder,
    cause: `it is a run folder of format ${summary.format}, and this release reads up to ${RUN_FORMAT}.`,
    fix: 'Upgrade noisegrid, or choose another --out.',
  });
}

/** Makes a run folder ready to be written. */
export async function openRunFolder(folder: string): Promise<void> {
  checkFormat(folder, await readSummary(folder));
  await writing(folder, async () => {
    await mkdir(tasksFolder(folder), { recursive: true });
    await access(folder, constants.W_OK);
  });
}

/** Writes a run's outputs. Earlier ones are replaced only if the new run has all their results, and are otherwise set aside. */
export async function writeOutputs(
  folder: string,
  { origin, models }: RunSummary,
  outputs: Outputs,
  notify?: Notify,
): Promise<void> {
  const earlier = await readSummary(folder);
  const covered = earlier?.models.every(({ model, training }) =>
    models.some((other) => other.model === model && other.training === training),
  );
  if (!covered || earlier?.origin?.results !== origin!.results)
    await setAside(folder, OUTPUTS, 'other results', notify);
  const files = OUTPUTS.flatMap((name) => (outputs[name] ? [[name, outputs[name]] as const] : []));
  await replaceOurs(folder, Object.fromEntries(files), notify);
  await markStale(folder, 'audit', origin!, notify);
  await markStaleModels(folder, origin!, notify);
}

/** Opens a finished run, or one that was set aside, from its saved counts. */
export async function loadRun(folder: string): Promise<Run> {
  const summary = await readSummary(folder);
  if (!summary)
    throw new InputError({
      file: folder,
      cause: 'it holds no finished run.',
      fix: 'Name the folder with summary.json, or run the sweep again to finish it.',
    });
  checkFormat(folder, summary);
  const tasks = tasksFolder(homeOf(folder));
  const load = async (key: string): Promise<Counts> => {
    const counts = await loadTask<Counts>(join(tasks, `${key}.cbor.gz`));
    if (counts) return counts;
    throw new InputError({
      file: join(tasksFolder(folder), `${key}.cbor.gz`),
      cause: 'it is missing or damaged.',
      fix: 'Run the sweep again to restore it.',
    });
  };
  const results = [];
  for (const model of summary.models) {
    const repeats: Counts[][] = [];
    for (const keys of model.tasks) {
      repeats.push([]);
      for (const key of keys) repeats.at(-1)!.push(await load(key));
    }
    results.push(resultOf(summary, model, repeats));
  }
  return { summary, results };
}
