import { randomUUID } from 'node:crypto';
import { mkdir, readdir, rename, rm, rmdir } from 'node:fs/promises';
import { InputError } from '@noisegrid/corpus';

/** Has `fill` write a folder that appears whole or not at all. It never overwrites. */
export async function writeNewFolder(
  folder: string,
  fill: (temporary: string) => Promise<void>,
): Promise<void> {
  if ((await readdir(folder).catch(() => [])).length > 0)
    throw new InputError({
      file: folder,
      cause: 'the folder is not empty.',
      fix: 'Name a new one with --out.',
    });
  const temporary = `${folder}.${randomUUID()}.part`;
  try {
    await mkdir(temporary, { recursive: true });
    await fill(temporary);
    await rmdir(folder).catch(() => {});
    await rename(temporary, folder);
  } finally {
    await rm(temporary, { recursive: true, force: true });
  }
}
