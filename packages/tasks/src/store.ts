import { hash, randomUUID } from 'node:crypto';
import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { gunzipSync, gzipSync } from 'node:zlib';
import { writing } from '@noisegrid/corpus';
import { Encoder } from 'cbor-x';
import { lock } from 'proper-lockfile';

// structuredClone keeps one copy of an array that several variants share.
const cbor = new Encoder({
  useRecords: false,
  mapsAsObjects: true,
  structuredClone: true,
  copyBuffers: true,
});

/** Where a run folder keeps its working data. */
export const tasksFolder = (run: string): string => join(run, 'tasks');

export const taskFile = (tasks: string, key: string): string => join(tasks, `${key}.cbor.gz`);

/** A name for everything that a result depends on. */
export const keyOf = (...inputs: unknown[]): string =>
  hash(
    'sha256',
    JSON.stringify(inputs, (_, value: unknown) =>
      typeof value === 'number' && !Number.isFinite(value) ? String(value) : value,
    ),
  ).slice(0, 24);

type Piece = string | Uint8Array;
export type Contents = Piece | Iterable<Piece> | AsyncIterable<Piece>;

/** Writes files whole, and none unless all can be made. Their temporary names are unique even across machines that share the folder. */
export async function saveFiles(files: [file: string, contents: Contents][]): Promise<void> {
  const suffix = `.${randomUUID()}.part`;
  try {
    for (const [file, contents] of files) await writing(file, () => writeFile(file + suffix, contents));
    for (const [file] of files) await writing(file, () => rename(file + suffix, file));
  } finally {
    for (const [file] of files) await writing(file, () => rm(file + suffix, { force: true }));
  }
}

export const saveFile = (file: string, contents: Contents): Promise<void> => saveFiles([[file, contents]]);

/** Saves a task's output as gzipped CBOR. Floats do not shrink, so for them gzip only adds its checksum. */
export const saveTask = (file: string, output: unknown, compress: boolean): Promise<void> =>
  saveFile(file, gzipSync(cbor.encode(output), { level: Number(compress) }));

/** A saved output, or undefined if the file is absent or fails its checksum. */
export async function loadTask<T>(file: string): Promise<T | undefined> {
  try {
    return cbor.decode(gunzipSync(await readFile(file), { chunkSize: 1 << 20 })) as T;
  } catch {
    return undefined;
  }
}

/** Milliseconds between looks at what another process has claimed. */
export const POLL = 500;

/** Does `work` while no other process does work of this name on the same run folder. */
export async function exclusively<T>(run: string, name: string, work: () => Promise<T>): Promise<T> {
  const file = join(tasksFolder(run), `${name}-${keyOf(name)}`);
  for (;;) {
    // A claim sets a folder's time, which some network shares refuse. The work must not fail for that.
    const release = await claim(file).catch(() => async () => {});
    if (release) return work().finally(release);
    await setTimeout(POLL);
  }
}

/** Claims a task and returns how to let go of it, or undefined if another process has it. A dead process's claim lapses in 15 s. */
export async function claim(file: string): Promise<(() => Promise<void>) | undefined> {
  // Losing a claim only means that the task is done twice, with the same result.
  const release = await lock(file, { realpath: false, stale: 15_000, onCompromised: () => {} }).catch(
    (error: NodeJS.ErrnoException) => (error.code === 'ELOCKED' ? undefined : Promise.reject(error)),
  );
  return release && (() => release().catch(() => {}));
}
