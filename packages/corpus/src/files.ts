import { createHash } from 'node:crypto';
import { createReadStream, existsSync, statSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { parse, resolve } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { glob } from 'tinyglobby';
import { InputError } from './problems.ts';

/** Tables, transcripts and arrays are read whole; audio and OpenFace files are streamed and have no such limit. */
const MAX_BYTES = 500e6;

/** A file's name without folder or extension. */
export const stemOf = (file: string): string => parse(file.replaceAll('\\', '/')).name;

export const extensionOf = (file: string): string => parse(file).ext.slice(1).toLowerCase();

/** Resolves a path that a user typed, with either kind of slash. */
export const resolvePath = (folder: string, path: string): string =>
  resolve(folder, path.replaceAll('\\', '/'));

/** Turns a failure to open `file` into bad input. */
function unreadable(file: string, error: unknown): unknown {
  const { code } = error as NodeJS.ErrnoException;
  const cause = {
    ENOENT: 'no such file.',
    ENOTDIR: 'no such file.',
    EISDIR: 'this is a folder.',
    EACCES: 'no permission to read it.',
  }[code ?? ''];
  return cause
    ? new InputError({ file, cause, fix: 'Paths are relative to the file that names them.' })
    : error;
}

export async function readBytes(file: string): Promise<Buffer> {
  try {
    const { size } = await stat(file);
    if (size <= MAX_BYTES) return await readFile(file);
  } catch (error) {
    throw unreadable(file, error);
  }
  throw new InputError({
    file,
    cause: `it is over the limit of ${MAX_BYTES / 1e6} MB.`,
    fix: 'Split it into several files.',
  });
}

/** A text file with Unix line ends. A byte-order mark overrides `encoding`. */
export async function readText(file: string, encoding = 'utf-8'): Promise<string> {
  const text = legacyHookDecode(await readBytes(file), encoding).replaceAll(/\r\n?/g, '\n');
  const garbled = text.search(/[\uFFFD\p{Cc}](?<![\t\n\v\f\u001a-\u009f])/u); // oxlint-disable-line no-control-regex
  if (garbled < 0) return text;
  throw new InputError({
    file,
    row: text.slice(0, garbled).split('\n').length,
    cause: `it is not ${encoding} text.`,
    fix: 'Save it as UTF-8, or name its encoding in corpus.encoding (Excel\'s plain CSV is "windows-1252").',
  });
}

/** The files that paths or globs name, each once, in a fixed order. */
export async function findFiles(patterns: string | string[], folder: string): Promise<string[]> {
  const found = new Set<string>();
  for (const pattern of [patterns].flat()) {
    const file = resolvePath(folder, pattern);
    if (existsSync(file) || !/[*?[{]/.test(pattern)) {
      found.add(file);
      continue;
    }
    // ~$name.xlsx is the lock file of a workbook that is open in Excel.
    const options = { cwd: folder, absolute: true, caseSensitiveMatch: false, ignore: ['**/~$*'] };
    const matches = await glob(pattern.replaceAll('\\', '/'), options);
    if (matches.length === 0)
      throw new InputError({
        file,
        cause: 'no file matches.',
        fix: 'Patterns are relative to the study file.',
      });
    for (const match of matches.sort()) found.add(resolve(match));
  }
  return [...found];
}

/** A file's bytes, at most `most` at a time. Asking for far more than a small file has would keep the garbage collector busy. */
export async function* chunksOf(file: string, most = 1 << 20): AsyncGenerator<Buffer> {
  try {
    yield* createReadStream(file, { highWaterMark: Math.min(most, statSync(file).size || most) });
  } catch (error) {
    throw unreadable(file, error);
  }
}

export async function hashFile(file: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of chunksOf(file)) hash.update(chunk);
  return hash.digest('hex');
}
