import type { Headers } from 'undici';
import { hubAuthorisation } from './environment.ts';
import { request, withRetries, type DownloadOptions } from './request.ts';

/** What the hub says of one file. */
export interface Answer {
  status: number;
  /** The hub's name for an error, such as EntryNotFound or GatedRepo. A proxy's or a mirror's error has none. */
  code?: string;
  message?: string;
  commit?: string;
  /** The name of the file's blob in the cache. A large file's is its SHA-256. */
  tag?: string;
  size?: number;
}

const MOST_REDIRECTS = 10;

const tagIn = (headers: Headers, name: string): string | undefined =>
  /[\w-]{8,}/.exec(headers.get(name) ?? '')?.[0];

/** Asks about a file. The hub redirects for small files and renamed models; for a large file the redirect says it all. */
export async function lookUp(url: string, options: DownloadOptions): Promise<Answer> {
  let commit: string | undefined;
  let linkedTag: string | undefined;
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const head = { url, method: 'HEAD', headers: await hubAuthorisation(url) } as const;
    const { status, headers } = await withRetries(
      () => request(head, (response) => response, options.signal),
      options,
    );
    commit ??= /^\w+$/.exec(headers.get('x-repo-commit') ?? '')?.[0];
    linkedTag ??= tagIn(headers, 'x-linked-etag');
    const location = headers.get('location');
    if (location && !headers.has('x-linked-size')) {
      url = new URL(location, url).href;
      continue;
    }
    const size = headers.get('x-linked-size') ?? headers.get('content-length');
    return {
      status,
      code: headers.get('x-error-code') ?? undefined,
      message: headers.get('x-error-message') ?? undefined,
      commit,
      tag: linkedTag ?? tagIn(headers, 'etag'),
      size: size === null ? undefined : Number(size),
    };
  }
  throw new Error('too many redirects');
}

const LOG_IN = 'run "hf auth login" or set HF_TOKEN';

/** What the hub holds against a model, if its answer says so. `page` is the model's own. */
export function refusalIn(
  { status, code, message }: Answer,
  page: string,
): { cause: string; fix: string } | undefined {
  if (code === 'GatedRepo')
    return {
      cause: 'is gated.',
      fix: `Ask for access at ${page}, then ${LOG_IN} with that account's token.`,
    };
  if (code === 'RevisionNotFound')
    return { cause: 'has no such revision.', fix: 'After the @, give one of its branches, tags or commits.' };
  if (message === 'Access to this resource is disabled.')
    return { cause: 'has been disabled on the hub.', fix: 'Choose another model.' };
  if (message === 'Invalid credentials in Authorization header')
    return {
      cause: 'cannot be fetched, as the hub refuses your token.',
      fix: `Make a new one, then ${LOG_IN}.`,
    };
  // To someone who has no access, a private model looks like one that does not exist.
  if (code === 'RepoNotFound' || status === 401)
    return {
      cause: 'is not a local path, and on the hub it is private or does not exist.',
      fix: `Check the name. For a private model, ${LOG_IN}.`,
    };
  return undefined;
}
