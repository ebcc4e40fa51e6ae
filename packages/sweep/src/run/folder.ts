import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, shortPath } from '@noisegrid/corpus';
import type { Run, RunSummary } from '@noisegrid/metrics';
import type { Counts } from '../jobs/score.ts';
import { resultOf } from './counts.ts';
import { RUN_FORMAT } from './execute.ts';
import { keyOf, loadTask, saveFile } from './store.ts';

export const tasksFolder = (run: string): string => join(run, 'tasks');

/** What a run writes beside its tasks. The summary comes last: a folder with one is finished. */
const OUTPUTS = [
  'results.csv',
  'best.csv',
  'results-by.csv',
  'predictions.csv',
  'recognisers.csv',
  'report.html',
  'summary.json',
] as const;
export type Outputs = Partial<Record<(typeof OUTPUTS)[number], string | Iterable<string>>>;

/** The inputs and settings behind a run's numbers. Which models were run, and how they are judged, is not among them. */
function identityOf({ study, inputs, versions }: RunSummary): string {
  return keyOf({ ...study, models: 0, training: 0, tolerance: 0, floor: 0 }, inputs, {
    ...versions,
    node: 0,
  });
}

async function readSummary(folder: string): Promise<RunSummary | undefined> {
  try {
    const summary = JSON.parse(await readFile(join(folder, 'summary.json'), 'utf8')) as RunSummary;
    return typeof summary.format === 'number' && summary.versions.noisegrid ? summary : undefined;
  } catch {
    return undefined;
  }
}

/** Makes a run folder ready, and refuses one that a later release wrote. */
export async function openRunFolder(folder: string): Promise<void> {
  const format = (await readSummary(folder))?.format ?? RUN_FORMAT;
  if (format > RUN_FORMAT)
    throw new InputError({
      file: folder,
      cause: `it is a run folder of format ${format}, and this release reads up to ${RUN_FORMAT}.`,
      fix: 'Upgrade noisegrid, or choose another --out.',
    });
  await mkdir(tasksFolder(folder), { recursive: true }).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ENOSPC'
      ? error
      : new InputError({
          file: folder,
          cause: `the run folder cannot be made (${error.code}).`,
          fix: 'Choose another --out.',
        });
  });
}

type Notify = (notice: string) => void;

/** Moves those of `names` that exist into a new numbered folder under `previous`. */
async function setAside(folder: string, names: readonly string[], notify?: Notify): Promise<void> {
  const present = names.filter((name) => existsSync(join(folder, name)));
  if (present.length === 0) return;
  await mkdir(join(folder, 'previous'), { recursive: true });
  const taken = (await readdir(join(folder, 'previous'))).map(Number).filter(Number.isInteger);
  const target = join(folder, 'previous', String(Math.max(0, ...taken) + 1));
  await mkdir(target, { recursive: true });
  for (const name of present) {
    // Another process on the same folder may have moved it first.
    await rename(join(folder, name), join(target, name)).catch((error: NodeJS.ErrnoException) =>
      error.code === 'ENOENT' ? undefined : Promise.reject(error),
    );
  }
  notify?.(`The folder held other results, which are now in ${shortPath(target)}.`);
}

/** Writes a run's outputs. Earlier ones are replaced only if the new run has all their results, and are otherwise set aside. */
export async function writeOutputs(
  folder: string,
  summary: RunSummary,
  outputs: Outputs,
  notify?: Notify,
): Promise<void> {
  const earlier = await readSummary(folder);
  const covered = earlier?.models.every(({ model, training }) =>
    summary.models.some((own) => own.model === model && own.training === training),
  );
  if (!earlier || !covered || identityOf(earlier) !== identityOf(summary))
    await setAside(folder, OUTPUTS, notify);
  for (const name of OUTPUTS) if (outputs[name]) await saveFile(join(folder, name), outputs[name]);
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
  if (summary.format > RUN_FORMAT) await openRunFolder(folder);
  const tasks = existsSync(tasksFolder(folder)) ? tasksFolder(folder) : tasksFolder(join(folder, '..', '..'));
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

/** Writes files that belong together. If any would change, the earlier ones are set aside first. */
export async function writeKeepingOld(
  folder: string,
  files: Record<string, string>,
  notify?: Notify,
): Promise<void> {
  await mkdir(folder, { recursive: true });
  const earlier = await Promise.all(
    Object.entries(files).map(([name, text]) =>
      readFile(join(folder, name), 'utf8').then(
        (old) => old === text,
        () => true,
      ),
    ),
  );
  if (earlier.includes(false)) await setAside(folder, Object.keys(files), notify);
  for (const [name, text] of Object.entries(files)) await saveFile(join(folder, name), text);
}
