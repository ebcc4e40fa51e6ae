import { createWriteStream, existsSync, statSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout } from 'node:timers/promises';
import { hashFile } from '@noisegrid/corpus';
import { lock } from 'proper-lockfile';
import type { Response } from 'undici';
import { PassingError, request, withRetries, type DownloadOptions } from './request.ts';

export interface Source {
  /** What progress reports call it. */
  name: string;
  url: string;
  headers?: Record<string, string>;
  size?: number;
  sha256?: string;
}

const sizeOf = (file: string): number => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

/** Fetches what `partial` still lacks. */
async function fetchRest(source: Source, partial: string, options: DownloadOptions): Promise<void> {
  const from = sizeOf(partial);

  async function save(response: Response): Promise<void> {
    const { status } = response;
    if (status === 416) {
      await rm(partial);
      throw new PassingError('the download cannot be resumed');
    }
    if (!response.ok) throw new Error(`HTTP ${status}`);
    let bytes = status === 206 ? from : 0;
    const total = source.size ?? bytes + Number(response.headers.get('content-length'));
    async function* counted(): AsyncGenerator<Uint8Array> {
      for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
        bytes += chunk.length;
        options.onDownload?.(source.name, bytes, Math.max(bytes, total));
        yield chunk;
      }
    }
    await pipeline(counted, createWriteStream(partial, { flags: status === 206 ? 'a' : 'w' }));
    if (bytes !== (source.size ?? bytes)) throw new PassingError('the download has the wrong size');
  }

  if (from > 0 && from === source.size) return;
  const headers = { ...source.headers, ...(from > 0 && { range: `bytes=${from}-` }) };
  await request({ url: source.url, method: 'GET', headers }, save, options.signal);
}

/** Fetches `file` unless it is there, going on from whatever an earlier run left. It appears only when whole and checked. */
export async function download(source: Source, file: string, options: DownloadOptions): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  const release = await lockWhenFree(file, options.signal);
  try {
    if (existsSync(file)) return;
    // Python's client does not see our lock, so we must not share its partial file.
    const partial = `${file}.noisegrid.incomplete`;
    await withRetries(() => fetchRest(source, partial, options), options);
    if (source.sha256 && source.sha256 !== (await hashFile(partial))) {
      await rm(partial);
      throw new Error(`the download is damaged: its SHA-256 is not ${source.sha256}`);
    }
    await rename(partial, file);
  } finally {
    await release();
  }
}

/** Waits for another process that is fetching the same file. A folder that cannot be written fails at once. */
async function lockWhenFree(file: string, signal?: AbortSignal): Promise<() => Promise<void>> {
  for (;;) {
    try {
      return await lock(file, { realpath: false, stale: 10_000, onCompromised: () => {} });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error;
      await setTimeout(250, undefined, { signal });
    }
  }
}
