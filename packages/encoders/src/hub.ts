import { createWriteStream, existsSync, statSync } from 'node:fs';
import { copyFile, mkdir, readFile, rename, rm, symlink, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { hashFile, InputError } from '@noisegrid/corpus';
import { lock } from 'proper-lockfile';

export interface DownloadOptions {
  onDownload?: (file: string, bytes: number, total: number) => void;
  signal?: AbortSignal;
}

/** A model's files, on the hub or in a folder. */
export interface Repository {
  /** The commit, for a model from the hub. */
  revision?: string;
  /** The local path of one of its files, downloaded if need be. Undefined if it has no such file. */
  file(name: string): Promise<string | undefined>;
}

export const cacheHome = (): string => process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache');

const hubCache = (): string =>
  process.env.HF_HUB_CACHE ?? join(process.env.HF_HOME ?? join(cacheHome(), 'huggingface'), 'hub');

const ATTEMPTS = 4;

async function authorisation(): Promise<Record<string, string>> {
  const saved =
    process.env.HF_TOKEN_PATH ?? join(process.env.HF_HOME ?? join(cacheHome(), 'huggingface'), 'token');
  const token = process.env.HF_TOKEN ?? (await readFile(saved, 'utf8').catch(() => '')).trim();
  return token ? { authorization: `Bearer ${token}` } : {};
}

/** Fetches into `<blob>.incomplete`, going on from whatever an earlier attempt or run left there. */
async function download(
  url: string,
  blob: string,
  size: number,
  progress: (bytes: number) => void,
  signal?: AbortSignal,
): Promise<void> {
  const partial = `${blob}.incomplete`;
  const done = (): number => statSync(partial, { throwIfNoEntry: false })?.size ?? 0;
  for (let attempt = 1; done() !== size; attempt++) {
    try {
      const from = done() < size ? done() : 0;
      const response = await fetch(url, {
        headers: {
          ...(await authorisation()),
          'accept-encoding': 'identity',
          ...(from > 0 && { range: `bytes=${from}-` }),
        },
        signal,
      });
      if (!response.ok) throw new Error(`HTTP ${response.status}`);
      let bytes = response.status === 206 ? from : 0;
      const body = Readable.fromWeb(response.body as never).on('data', (chunk: Buffer) =>
        progress((bytes += chunk.length)),
      );
      await pipeline(body, createWriteStream(partial, { flags: response.status === 206 ? 'a' : 'w' }));
      if (done() !== size) throw new Error('the download has the wrong size');
    } catch (error) {
      if (signal?.aborted || attempt === ATTEMPTS) throw error;
    }
  }
  // A large file's tag is its SHA-256.
  const tag = /[0-9a-f]{64}$/.exec(blob)?.[0];
  if (tag && tag !== (await hashFile(partial))) {
    await rm(partial);
    throw new Error('the download is damaged');
  }
  await rename(partial, blob);
}

/**
 * A model on the Hugging Face hub, as `owner/name` or `owner/name@revision`, in the cache that its other clients use.
 * A cached model is used as it is, with no request, so a study's results do not move when the hub's copy does.
 */
export async function hubRepository(
  name: string,
  { onDownload, signal }: DownloadOptions = {},
): Promise<Repository> {
  const [id = '', wanted = 'main'] = name.split('@');
  const folder = join(hubCache(), `models--${id.replace('/', '--')}`);
  const refuse = (why: string): never => {
    throw new InputError({
      cause: `The model "${name}" is not a local path or in the cache, and cannot be fetched (${why}).`,
      fix: `Check the name, or download it elsewhere ("hf download ${id} --local-dir DIR") and put the path of that copy in the study.`,
    });
  };
  if (!/^\w[\w.-]*(\/\w[\w.-]*)?$/.test(id) || !/^\w[\w.-]*$/.test(wanted)) refuse('that is no hub id');
  let revision = /^[0-9a-f]{40}$/.test(wanted)
    ? wanted
    : (await readFile(join(folder, 'refs', wanted), 'utf8').catch(() => undefined))?.trim();

  async function fetchFile(file: string): Promise<string | undefined> {
    if (/^(1|true|on|yes)$/i.test(process.env.HF_HUB_OFFLINE ?? '')) throw new Error('HF_HUB_OFFLINE is set');
    let url = `${(process.env.HF_ENDPOINT ?? 'https://huggingface.co').replace(/\/$/, '')}/${id}/resolve/${revision ?? wanted}/${file}`;
    const head = async (): Promise<Response> =>
      fetch(url, {
        method: 'HEAD',
        redirect: 'manual',
        headers: { ...(await authorisation()), 'accept-encoding': 'identity' },
        signal,
      });
    let response = await head();
    // The hub redirects within itself for small files and renamed models, and to its file store for large ones.
    for (let hops = 0; hops < 5 && /^\/(?!\/)/.test(response.headers.get('location') ?? ''); hops++) {
      url = new URL(response.headers.get('location')!, url).href;
      response = await head();
    }
    const { status, headers } = response;
    const commit = headers.get('x-repo-commit') ?? revision;
    if (status === 404) {
      if (commit && /^\w+$/.test(commit)) await save(join(folder, '.no_exist', commit, file), '');
      return undefined;
    }
    const tag = /\w{32,}/.exec(headers.get('x-linked-etag') ?? headers.get('etag') ?? '')?.[0];
    if (status >= 400 || !tag || !commit || !/^\w+$/.test(commit)) throw new Error(`HTTP ${status}`);
    if (!revision) await save(join(folder, 'refs', wanted), (revision = commit));

    const [blob, path, size] = [
      join(folder, 'blobs', tag),
      join(folder, 'snapshots', revision, file),
      Number(headers.get('x-linked-size') ?? headers.get('content-length')),
    ];
    for (const each of [blob, path]) await mkdir(dirname(each), { recursive: true });
    const release = await lock(blob, {
      realpath: false,
      stale: 10_000,
      retries: { forever: true, maxTimeout: 1000 },
      onCompromised: () => {},
    });
    try {
      if (!existsSync(blob))
        await download(url, blob, size, (bytes) => onDownload?.(`${id}/${file}`, bytes, size), signal);
      if (!existsSync(path))
        await symlink(relative(dirname(path), blob), path).catch(() => copyFile(blob, path));
    } finally {
      await release();
    }
    return path;
  }

  return {
    get revision() {
      return revision;
    },
    async file(file) {
      if (revision && existsSync(join(folder, 'snapshots', revision, file)))
        return join(folder, 'snapshots', revision, file);
      if (revision && existsSync(join(folder, '.no_exist', revision, file))) return undefined;
      return fetchFile(file).catch((error: Error) =>
        signal?.aborted
          ? Promise.reject(error)
          : refuse((error.cause as Error | undefined)?.message ?? error.message),
      );
    },
  };
}

async function save(file: string, text: string): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, text);
}

export const folderRepository = (folder: string): Repository => ({
  file: async (name) => (existsSync(join(folder, name)) ? join(folder, name) : undefined),
});
