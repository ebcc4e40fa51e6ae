import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm, rmdir } from 'node:fs/promises';
import { InputError, writing } from '@noisegrid/corpus';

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
  await writing(folder, async () => {
    // Fails now, and not after all the work, if a file has the folder's name.
    if (existsSync(folder)) await readdir(folder);
    await mkdir(temporary, { recursive: true });
    try {
      await fill(temporary);
      await rmdir(folder).catch(() => {});
      await rename(temporary, folder);
    } finally {
      await rm(temporary, { recursive: true, force: true });
    }
  });
}
