import { existsSync, statSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, extname, isAbsolute, join, relative, resolve } from 'node:path';
import { convertPathToPattern, globSync } from 'tinyglobby';
import { stringify } from 'yaml';
import { InputError } from '../problems.ts';
import { guessStudy } from './guess.ts';
import { takeInventory } from './inventory.ts';

/** A study file that was just written. */
export interface Draft {
  file: string;
  guesses: string[];
  needs: string[];
  /** What was found and not used, and what else is worth knowing. */
  notes: string[];
}

/** Makes every path in a setting relative, and a list of files one path or glob where that names the same files. */
function portable(value: unknown, base: string): unknown {
  const short = (file: string): string => relative(base, file).replaceAll('\\', '/');
  if (typeof value === 'string') return isAbsolute(value) ? short(value) : value;
  if (typeof value !== 'object' || !value) return value;
  if (!Array.isArray(value))
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, portable(inner, base)]));
  const [first] = value as unknown[];
  if (typeof first === 'string' && isAbsolute(first)) {
    if (value.length === 1) return short(first);
    const pattern = `${convertPathToPattern(short(dirname(first)) || '.')}/*${extname(first)}`.replace(
      /^\.\//,
      '',
    );
    const matches = globSync(pattern, { cwd: base, absolute: true, caseSensitiveMatch: false }).map((file) =>
      resolve(file),
    );
    if (matches.sort().join() === value.join()) return pattern;
  }
  return value.map((inner) => portable(inner, base));
}

const comment = (text: string, indent = ''): string =>
  `${indent}# ${text.replaceAll(/[\p{Cc}\u2028\u2029]/gu, ' ')}\n`;

const DEFAULTS = `
# The defaults, to change if you wish. docs/study.md has every key.
# noise: { audio: babble }
# grid: { wer: "0:1:0.01", snr: "clean,-10:30:1", face: [both, speaker, listener, neither] }
# training: [clean, mixed]
# seed: 1
`;

/** Writes a commented study file for the files in `folder`. It never overwrites. */
export async function writeStudyFile(folder: string, target = join(folder, 'study.yaml')): Promise<Draft> {
  const file = resolve(target);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError({
      file: resolve(folder),
      cause: 'there is no such folder.',
      fix: "Name the folder with the corpus's files.",
    });
  if (existsSync(file))
    throw new InputError({
      file,
      cause: 'it exists already, and init never overwrites.',
      fix: 'Move it away, or name another file with --out.',
    });
  const { settings, reasons, needs, notes } = await guessStudy(await takeInventory(resolve(folder)));

  try {
    await mkdir(dirname(file), { recursive: true });
    const keys = Object.keys(settings) as (keyof typeof settings)[];
    const entries = keys.map(
      (key) =>
        comment(`Guessed: ${reasons[key]}.`, '  ') +
        stringify({ [key]: portable(settings[key], dirname(file)) }, { lineWidth: 0 }).replaceAll(
          /^(?=.)/gm,
          '  ',
        ),
    );
    const head =
      comment('Written by "noisegrid init". Check each guess, then run "noisegrid audit" on this file.') +
      needs.map((need) => comment(`TO DO: ${need}`)).join('') +
      notes.map((note) => comment(note)).join('');
    await writeFile(file, `${head}corpus:\n${entries.join('')}${DEFAULTS}`, { flag: 'wx' });
    return { file, guesses: keys.map((key) => `${key}: ${reasons[key]}`), needs, notes };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code
      ? new InputError({
          file,
          cause: `it cannot be written (${code}).`,
          fix: 'Name another file with --out.',
        })
      : error;
  }
}
