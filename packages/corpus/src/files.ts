import { createHash } from 'node:crypto';
import { closeSync, createReadStream, existsSync, openSync, readSync, statSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, parse, resolve } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { glob } from 'tinyglobby';
import { compareText } from './corpus.ts';
import { InputError } from './problems.ts';

/** Tables, transcripts and arrays are read whole; audio and OpenFace files are streamed and have no such limit. */
export const MAX_BYTES = 500e6;

/** A file's name without folder or extension. */
export const stemOf = (file: string): string => parse(file.replaceAll('\\', '/')).name;

export const extensionOf = (file: string): string => parse(file).ext.slice(1).toLowerCase();

/** The form in which to compare a file's name with an id, however its accents are stored. */
export const composed = (name: string): string => name.normalize('NFC');

/** The ways to store a name: "é" is one character on most systems, and often "e" and an accent from a Mac. */
const spellingsOf = (name: string): string[] => [...new Set([name, composed(name), name.normalize('NFD')])];

/** An absolute path, with each of its names spelled as it is on disk. */
function asOnDisk(path: string): string {
  if (spellingsOf(path).length === 1 || existsSync(path) || dirname(path) === path) return path;
  const folder = asOnDisk(dirname(path));
  const paths = spellingsOf(basename(path)).map((name) => join(folder, name));
  return paths.find((spelled) => existsSync(spelled)) ?? paths[0]!;
}

/** Resolves a path that a user typed, with either kind of slash and either way of storing accents. */
export const resolvePath = (folder: string, path: string): string =>
  asOnDisk(resolve(folder, path.replaceAll('\\', '/')));

const CHECK_PATH = 'Paths are relative to the file that names them.';

const OPEN_FAILURES: Record<string, { cause: string; fix: string }> = {
  ENOENT: { cause: 'no such file.', fix: CHECK_PATH },
  ENOTDIR: { cause: 'no such file.', fix: CHECK_PATH },
  EISDIR: { cause: 'this is a folder.', fix: 'Name a file in it, or several with a * in their name.' },
  EACCES: { cause: 'no permission to read it.', fix: 'Check the permissions of the file and its folders.' },
  EPERM: {
    cause: 'no permission to read it.',
    fix: 'Check its permissions, and that no program has it open.',
  },
  EBUSY: { cause: 'another program has it open.', fix: 'Close it there and run again.' },
  ELOOP: { cause: 'it is a link that leads back to itself.', fix: 'Point the link at the real file.' },
  ENAMETOOLONG: { cause: 'the name is too long for a file.', fix: 'Check that it is a path and not text.' },
};

/** Turns the system's failure to read `file` into bad input. */
function unreadable(file: string, error: unknown): unknown {
  const { code = '', syscall } = error as NodeJS.ErrnoException;
  if (!syscall) return error;
  const failure = OPEN_FAILURES[code] ?? {
    cause: `it cannot be read (${code}).`,
    fix: 'Check that it is an ordinary file, on a disk that is connected.',
  };
  return new InputError({ file, ...failure });
}

/** Whether there is a file at this path. A path that cannot be followed is bad input. */
export function isFile(file: string): boolean {
  try {
    return statSync(file, { throwIfNoEntry: false })?.isFile() ?? false;
  } catch (error) {
    throw unreadable(file, error);
  }
}

/** Up to `length` bytes of a file, from `position` on. */
export function peek(file: string, position: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, 'r');
    return bytes.subarray(0, readSync(descriptor, bytes, 0, length, position));
  } catch (error) {
    throw unreadable(file, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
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

/** A glob in every spelling of each of its names. */
function spellingsOfGlob(pattern: string): string[] {
  let globs = [''];
  for (const name of pattern.replaceAll('\\', '/').split(/(?<=\/)/))
    globs = globs.flatMap((start) => spellingsOf(name).map((spelling) => start + spelling));
  return globs;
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
    const matches = await glob(spellingsOfGlob(pattern), options);
    if (matches.length === 0)
      throw new InputError({
        file,
        cause: 'no file matches.',
        fix: 'Patterns are relative to the study file.',
      });
    matches.sort((a, b) => compareText(composed(a), composed(b)));
    for (const match of matches) found.add(resolve(match));
  }
  return [...found];
}

/**
 * A file's bytes from `start` up to `end`, at most `most` at a time.
 * Asking for far more than a small file has would keep the garbage collector busy.
 */
export async function* chunksOf(
  file: string,
  { most = 1 << 20, start = 0, end = Infinity } = {},
): AsyncGenerator<Buffer> {
  if (end <= start) return;
  try {
    const highWaterMark = Math.min(most, statSync(file).size || most);
    yield* createReadStream(file, { highWaterMark, start, end: Math.min(end - 1, Number.MAX_SAFE_INTEGER) });
  } catch (error) {
    throw unreadable(file, error);
  }
}

export async function hashFile(file: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of chunksOf(file)) hash.update(chunk);
  return hash.digest('hex');
}
