// The settings of huggingface_hub, read as it reads them, and the place of our own cache.
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';

const VARIABLE = process.platform === 'win32' ? /\$(\w+)|\$\{(\w+)\}|%(\w+)%/g : /\$(\w+)|\$\{(\w+)\}/g;

/** A path from the environment, with `~` and variables expanded. A variable that is not set stays as it is written. */
function pathIn(variable: string): string | undefined {
  const expanded = process.env[variable]
    ?.replace(/^~(?=$|[/\\])/, () => homedir())
    .replace(VARIABLE, (written) => process.env[written.replace(/\W/g, '')] ?? written);
  return expanded || undefined;
}

const isOn = (value = ''): boolean => /^(1|true|on|yes)$/i.test(value);

const cacheHome = (): string => pathIn('XDG_CACHE_HOME') ?? join(homedir(), '.cache');

const hubHome = (): string => pathIn('HF_HOME') ?? join(cacheHome(), 'huggingface');

export const noisegridCache = (): string => pathIn('NOISEGRID_CACHE') ?? join(cacheHome(), 'noisegrid');

export const hubCache = (): string =>
  pathIn('HF_HUB_CACHE') ?? pathIn('HUGGINGFACE_HUB_CACHE') ?? join(hubHome(), 'hub');

export const hubEndpoint = (): string =>
  (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');

export const isOffline = (): boolean => isOn(process.env.HF_HUB_OFFLINE || process.env.TRANSFORMERS_OFFLINE);

async function hubToken(): Promise<string> {
  if (isOn(process.env.HF_HUB_DISABLE_IMPLICIT_TOKEN)) return '';
  const file = pathIn('HF_TOKEN_PATH') ?? join(hubHome(), 'token');
  const given = process.env.HF_TOKEN || process.env.HUGGING_FACE_HUB_TOKEN;
  const token = given || (await readFile(file, 'utf8').catch(() => ''));
  return token.replace(/\s/g, '');
}

/** The header that carries the user's token, if `url` is the hub's own. */
export async function hubAuthorisation(url: string): Promise<Record<string, string>> {
  if (new URL(url).origin !== new URL(hubEndpoint()).origin) return {};
  const token = await hubToken();
  return token ? { authorization: `Bearer ${token}` } : {};
}
