import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { hashFile, InputError } from '@noisegrid/corpus';
import { download } from './download.ts';
import { noisegridCache } from './environment.ts';
import { reasonOf, type DownloadOptions } from './request.ts';

/** A file whose bytes are known in advance. */
export interface Pin {
  url: string;
  sha256: string;
  /** The study's setting that takes the path of a copy. */
  setting: string;
  /** What to do when the download fails, if the setting takes more than that path. */
  fix?: string;
}

/** The local path of a pinned file, which is fetched unless the cache holds those very bytes. */
export async function pinnedFile(
  { url, sha256, setting, fix }: Pin,
  options: DownloadOptions = {},
): Promise<string> {
  const name = posix.basename(new URL(url).pathname);
  const file = join(noisegridCache(), 'models', sha256, name);
  if (existsSync(file) && (await hashFile(file)) === sha256) return file;
  try {
    await mkdir(dirname(file), { recursive: true, mode: 0o700 });
    await rm(file, { force: true });
    await download({ name, url, sha256 }, file, options);
    return file;
  } catch (error) {
    options.signal?.throwIfAborted();
    throw new InputError({
      cause: `${name} is not in the cache, and cannot be fetched (${reasonOf(error)}).`,
      fix: fix ?? `Try again, or download ${url} elsewhere and give the path of that copy as ${setting}.`,
    });
  }
}
