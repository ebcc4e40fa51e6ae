import { existsSync } from 'node:fs';
import { access, constants, mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, writing } from '@noisegrid/corpus';
import { cellCount, type CellCounts, type Run, type RunSummary } from '@noisegrid/metrics';
import { loadTask, taskFile, tasksFolder } from '@noisegrid/tasks';
import { packed, type Counts } from '../fits/jobs.ts';
import { binResultsOf } from '../run/bins.ts';
import { pointResultOf, resultOf } from '../run/counts.ts';
import { RUN_FORMAT } from '../run/summary.ts';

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

/** Format 1 has them unpacked. */
const isPacked = (task: Counts | Counts<CellCounts>): task is Counts =>
  task.counts.every((counts) => 'changes' in counts);

async function loadCounts(folder: string, keys: string[], planeLength?: number): Promise<Counts[]> {
  const tasks: Counts[] = [];
  for (const key of keys) {
    const file = taskFile(tasksFolder(homeOf(folder)), key);
    const counts = await loadTask<Counts | Counts<CellCounts>>(file);
    if (!counts)
      throw new InputError({
        file,
        cause: 'it is missing or damaged.',
        fix: 'Run the sweep again to restore it.',
      });
    tasks.push(isPacked(counts) ? counts : packed(counts, planeLength));
  }
  return tasks;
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
  async function repeatsOf({ tasks }: { tasks: string[][] }, planeLength?: number): Promise<Counts[][]> {
    const repeats: Counts[][] = [];
    for (const keys of tasks) repeats.push(await loadCounts(folder, keys, planeLength));
    return repeats;
  }
  const results = [];
  const counts: Counts[][][] = [];
  for (const model of summary.models) {
    const planeCells = cellCount(summary.levels, model.axes.slice(1));
    const repeats = await repeatsOf(model, planeCells * summary.corpus.classes.length ** 2);
    results.push(resultOf(summary, model, repeats));
    counts.push(repeats);
  }
  const points = [];
  for (const model of summary.pointModels ?? [])
    points.push(pointResultOf(summary, model, await repeatsOf(model)));
  return { summary, results, points, bins: binResultsOf(summary, counts) };
}
