import { setTimeout } from 'node:timers/promises';
import type { Headers, Response } from 'undici';
import { isOffline } from './environment.ts';

export interface DownloadOptions {
  onDownload?: (file: string, bytes: number, total: number) => void;
  signal?: AbortSignal;
  /** Takes the place of the pause before a retry. */
  wait?: (seconds: number) => Promise<void>;
}

interface Request {
  url: string;
  method: 'GET' | 'HEAD';
  headers: Record<string, string>;
}

/** Seconds before each retry, and the statuses that get one, as in huggingface_hub. */
const PAUSES = [1, 2, 4, 8, 8];
const PASSING_STATUSES = [408, 429, 500, 502, 503, 504];

/** A server that asks for more seconds than this is not waited for. */
const LONGEST_PAUSE = 600;

/** A connection that broke or stalled. One that cannot be made is not tried again, so a machine with no network knows at once. */
const BROKEN_CONNECTION =
  /^(ECONNRESET|EPIPE|UND_ERR_(SOCKET|HEADERS_TIMEOUT|BODY_TIMEOUT|RES_CONTENT_LENGTH_MISMATCH))$/;

/** A failure that may pass. `seconds` is how long the server asks us to wait. */
export class PassingError extends Error {
  readonly seconds?: number;

  constructor(message: string, seconds?: number) {
    super(message);
    this.seconds = seconds;
  }
}

const rootCause = (error: Error): NodeJS.ErrnoException =>
  error.cause instanceof Error ? rootCause(error.cause) : error;

/** Why a request failed: fetch's own message is only "fetch failed". */
export function reasonOf(error: unknown): string {
  const { message, code } = rootCause(error as Error);
  return message || String(code);
}

function askedPause(headers: Headers): number | undefined {
  const reset = /;\s*r\s*=\s*0\s*;\s*t\s*=\s*(\d+)/.exec(headers.get('ratelimit') ?? '')?.[1];
  const asked = reset ?? headers.get('retry-after') ?? '';
  const seconds = /^\d+$/.test(asked) ? Number(asked) : (Date.parse(asked) - Date.now()) / 1000;
  // One second more covers the server's rounding.
  return Number.isNaN(seconds) ? undefined : Math.max(0, Math.ceil(seconds)) + 1;
}

/** Runs `attempt` again after each failure that may pass, with longer and longer pauses. */
export async function withRetries<T>(attempt: () => Promise<T>, options: DownloadOptions): Promise<T> {
  const { signal, wait = (seconds) => setTimeout(1000 * seconds, undefined, { signal }) } = options;
  for (const pause of PAUSES) {
    try {
      return await attempt();
    } catch (error) {
      const passing = error instanceof PassingError;
      if (!passing && !BROKEN_CONNECTION.test(String(rootCause(error as Error).code))) throw error;
      const seconds = (passing && error.seconds) || pause;
      if (seconds > LONGEST_PAUSE)
        throw new Error(`${reasonOf(error)}: try again in ${Math.round(seconds / 60)} minutes`);
      await wait(seconds);
    }
  }
  return attempt();
}

/** A proxy's address may be given as `host:port`, as curl and Python allow. */
function proxyIn(variable: string): string {
  const address = process.env[variable] || process.env[variable.toUpperCase()] || '';
  return !address || address.includes('://') ? address : `http://${address}`;
}

/**
 * Makes one request, through the environment's proxy, and gives the response to `read`.
 * GET follows redirects, and leaves its authorisation behind when one leads to another origin. HEAD follows none.
 */
export async function request<T>(
  { url, method, headers }: Request,
  read: (response: Response) => T | Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  if (isOffline()) throw new Error('HF_HUB_OFFLINE or TRANSFORMERS_OFFLINE is set');
  const { EnvHttpProxyAgent, fetch } = await import('undici');
  const dispatcher = new EnvHttpProxyAgent({
    httpProxy: proxyIn('http_proxy'),
    httpsProxy: proxyIn('https_proxy'),
    proxyTunnel: false,
  });
  try {
    const response = await fetch(url, {
      method,
      headers: { ...headers, 'accept-encoding': 'identity' },
      redirect: method === 'GET' ? 'follow' : 'manual',
      dispatcher,
      signal,
    });
    if (PASSING_STATUSES.includes(response.status))
      throw new PassingError(`HTTP ${response.status}`, askedPause(response.headers));
    return await read(response);
  } finally {
    await dispatcher.destroy();
  }
}
