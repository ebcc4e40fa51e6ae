import { existsSync } from 'node:fs';
import { readdir, rm, rmdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, writing } from '@noisegrid/corpus';
import { removeOurs } from '@noisegrid/outputs';
import { tasksFolder } from '@noisegrid/tasks';
import { checkFormat, readSummary } from './folder.ts';

/** What `clean` deleted. */
export interface Cleaning {
  folder: string;
  files: number;
  bytes: number;
}

/** A task's output, decoded sound, a track or a temporary file; one that was being written; or a claim on a task. */
const TASK_FILE = /^(\w+-[0-9a-f]{24})\.((cbor\.gz|wav|csv|bin)(\.[0-9a-f-]{36}\.part)?|lock)$/;

/** What `track` writes. */
export const CONTACT_SHEET = 'contact-sheet.html';
export const TRACKS_FOLDER = 'tracks';

const namesIn = (folder: string): Promise<string[]> => readdir(folder).catch(() => []);

/** The tasks that hold the counts of the run and of every one that was set aside. They hold nothing else. */
async function countTasks(run: string): Promise<Set<string>> {
  const previous = (await namesIn(join(run, 'previous'))).map((name) => join(run, 'previous', name));
  const keys = new Set<string>();
  for (const folder of [run, ...previous]) {
    const summary = await readSummary(folder);
    if (!summary && folder === run && existsSync(join(run, 'summary.json')))
      throw new InputError({
        file: join(run, 'summary.json'),
        cause: 'it cannot be read, so it is not known which counts to keep.',
        fix: 'Restore it, or move it away.',
      });
    checkFormat(folder, summary);
    for (const { tasks } of [...(summary?.models ?? []), ...(summary?.pointModels ?? [])])
      for (const key of tasks.flat()) keys.add(key);
  }
  return keys;
}

/** Deletes a run's working data: noisy sentences, features, weights and the record of its study. The results stay, and the counts behind them. */
export async function cleanRun(run: string): Promise<Cleaning> {
  const tasks = tasksFolder(run);
  if (!existsSync(tasks))
    throw new InputError({
      file: run,
      cause: 'it is not a run folder.',
      fix: 'Name the folder that a sweep, an audit or paper wrote.',
    });
  const kept = await countTasks(run);
  const cleaning = { folder: run, files: 0, bytes: 0 };
  async function remove(file: string): Promise<void> {
    cleaning.files++;
    cleaning.bytes += (await stat(file)).size;
    await writing(file, () => rm(file, { recursive: true, force: true }));
  }
  for (const name of await namesIn(tasks)) {
    const key = TASK_FILE.exec(name)?.[1];
    if (key && !(kept.has(key) && name.endsWith('.gz'))) await remove(join(tasks, name));
  }
  for (const name of await namesIn(join(run, 'shards')))
    if (/^\d+-of-\d+\.json$/.test(name)) await remove(join(run, 'shards', name));
  await rmdir(join(run, 'shards')).catch(() => {});
  // Problems quote the transcript.
  for (const name of await namesIn(run))
    if (name.startsWith('problems')) await removeOurs(run, join(run, name));
  await removeOurs(run, join(run, CONTACT_SHEET));
  for (const name of await namesIn(join(run, TRACKS_FOLDER)))
    await removeOurs(run, join(run, TRACKS_FOLDER, name));
  await rmdir(join(run, TRACKS_FOLDER)).catch(() => {});
  return cleaning;
}
