import { existsSync, realpathSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { hashFile, InputError, shortPath, writing } from '@noisegrid/corpus';
import { saveFile, saveFiles, tasksFolder, type Contents } from '@noisegrid/tasks';

export type Notify = (notice: string) => void;

/** An empty file, whose name says that we wrote a file of this name and contents. Several processes can keep these at once. */
const receiptOf = async (run: string, file: string): Promise<string> =>
  join(tasksFolder(run), 'written', `${basename(file)}.${(await hashFile(file)).slice(0, 24)}`);

/** Notes in a run folder that `file` is as we wrote it. */
export const noteWritten = (run: string, file: string): Promise<void> =>
  writing(run, async () => {
    await mkdir(join(tasksFolder(run), 'written'), { recursive: true });
    await writeFile(await receiptOf(run, file), '');
  });

/** Whether we wrote `file`, and no one has changed it since. */
export const isUnchanged = (run: string, file: string): Promise<boolean> =>
  receiptOf(run, file).then(existsSync, () => false);

/** Deletes a file if it is as we wrote it. */
export async function removeOurs(run: string, file: string): Promise<void> {
  if (await isUnchanged(run, file)) await writing(file, () => rm(file, { force: true }));
}

/** Moves those of `names` that exist into a new numbered folder under `previous`. `why` says what they are. */
export async function setAside(
  folder: string,
  names: readonly string[],
  why: string,
  notify?: Notify,
): Promise<void> {
  const present = names.filter((name) => existsSync(join(folder, name)));
  if (present.length === 0) return;
  const previous = join(folder, 'previous');
  const target = await writing(previous, async () => {
    await mkdir(previous, { recursive: true });
    const taken = (await readdir(previous)).map(Number).filter(Number.isInteger);
    const next = join(previous, String(Math.max(0, ...taken) + 1));
    await mkdir(next, { recursive: true });
    return next;
  });
  for (const name of present) {
    const file = join(folder, name);
    // Another process on the same folder may have moved it first.
    const move = (): Promise<void> =>
      rename(file, join(target, name)).catch((error: unknown) =>
        existsSync(file) ? Promise.reject(error) : undefined,
      );
    await writing(file, move);
  }
  notify?.(`The folder held ${why}, now in ${shortPath(target)}.`);
}

/** Writes files in place of our own earlier ones. Any that someone else wrote or changed is set aside first. */
export async function replaceOurs(
  folder: string,
  files: Record<string, Contents>,
  notify?: Notify,
  run = folder,
): Promise<void> {
  const foreign: string[] = [];
  for (const name of Object.keys(files))
    if (!(await isUnchanged(run, join(folder, name)))) foreign.push(name);
  const present = foreign.filter((name) => existsSync(join(folder, name)));
  await setAside(folder, present, `a changed ${present.join(' and ')}`, notify);
  await saveFiles(Object.entries(files).map(([name, contents]) => [join(folder, name), contents]));
  for (const name of Object.keys(files)) await noteWritten(run, join(folder, name));
}

/** Writes files that belong together. If any would change, the earlier ones are set aside first. */
export async function writeKeepingOld(
  folder: string,
  files: Record<string, string>,
  notify?: Notify,
): Promise<void> {
  await writing(folder, () => mkdir(folder, { recursive: true }));
  const differs = async ([name, text]: [string, string]): Promise<boolean> =>
    existsSync(join(folder, name)) &&
    (await readFile(join(folder, name), 'utf8').catch(() => undefined)) !== text;
  const changes = await Promise.all(Object.entries(files).map(differs));
  if (changes.includes(true)) await setAside(folder, Object.keys(files), 'other results', notify);
  for (const [name, text] of Object.entries(files)) await saveFile(join(folder, name), text);
}

/** Refuses to write where one of the study's own files is. */
export function checkNotInputs(folder: string, names: readonly string[], inputs: string[]): void {
  const outputs = names.map((name) => join(folder, name)).filter((file) => existsSync(file));
  if (outputs.length === 0) return;
  const read = new Set(inputs.map((file) => realpathSync.native(file)));
  const file = outputs.find((output) => read.has(realpathSync.native(output)));
  if (file)
    throw new InputError({
      file,
      cause: 'the study reads this file, and an output would take its place.',
      fix: 'Choose another --out.',
    });
}
