import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import {
  extensionOf,
  hashFile,
  InputError,
  quoteSome,
  readText,
  resolvePath,
  type Problem,
} from '@noisegrid/corpus';
import { isNode, LineCounter, parseDocument } from 'yaml';
import type { z } from 'zod';
import { parseGrid, type Grid } from './grid.ts';
import type { FusionModule } from './models.ts';
import { studyJsonSchema, studySchema, type StudyFile, type StudySettings } from './schema.ts';

/** A study with its defaults filled in. Its paths are relative to `folder`. */
export interface Study extends StudySettings {
  folder: string;
  /** Of its file, without the folder. */
  name: string;
  levels: Grid;
  /** The user's own fusions, by name. */
  modules: Record<string, FusionModule>;
  /** Words are not respelled, and all that is in brackets is dropped, as a model of format 1 expects. */
  asWritten?: true;
}

type GridSettings = NonNullable<StudyFile['grid']>;

/** Settings that take the place of the study file's own. */
export interface Overrides
  extends
    GridSettings,
    Pick<
      StudyFile,
      | 'models'
      | 'training'
      | 'seed'
      | 'repeats'
      | 'tolerance'
      | 'floor'
      | 'by'
      | 'within'
      | 'bin'
      | 'predictions'
    > {
  /** The column whose values make the groups. */
  group?: string;
  features?: StudyFile['features'];
  noise?: StudyFile['noise'];
}

/** A YAML study file, just an utterance table, or the settings themselves with paths relative to the working directory. */
export type StudySource = string | StudyFile;

type Issue = z.core.$ZodIssue;

/** Of a union's alternatives, those that got furthest say best what is wrong. */
function deepest(issue: Issue): Issue[] {
  if (issue.code !== 'invalid_union') return [issue];
  const fitting =
    issue.errors.find((issues) =>
      issues.some(({ code, path }) => path.length > 0 || code !== 'invalid_type'),
    ) ??
    issue.errors[0] ??
    [];
  const deeper = issue.errors.find((issues) => issues.some(({ path }) => path.length > 0)) ?? fitting;
  return deeper.flatMap((inner) => deepest({ ...inner, path: [...issue.path, ...inner.path] } as Issue));
}

function describeIssue(issue: Issue): Pick<Problem, 'cause' | 'fix'> {
  const place = issue.path.join('.') || 'the study';
  if (issue.code !== 'unrecognized_keys')
    return {
      cause: `${place}: ${issue.message.replace(/^Invalid (input|option): /, '')}.`,
      fix: 'See docs/study.md.',
    };
  type Node = { properties?: Record<PropertyKey, Node> } | undefined;
  const known = issue.path.reduce<Node>(
    (node, key) => node?.properties?.[key],
    studyJsonSchema(),
  )?.properties;
  return {
    cause: `${place} has the unknown key ${quoteSome(issue.keys)}.`,
    fix: known ? `Its keys are ${Object.keys(known).join(', ')}.` : 'See docs/study.md.',
  };
}

async function readStudyFile(
  file: string,
): Promise<{ contents: unknown; rowOf: (path: PropertyKey[]) => number | undefined }> {
  const lineCounter = new LineCounter();
  const document = parseDocument(await readText(file), { lineCounter, prettyErrors: false });
  const fail = (message: string, row?: number): never => {
    throw new InputError({
      file,
      row,
      cause: `it is not valid YAML: ${message}.`,
      fix: 'Indent with spaces, and put quotes around a value that starts with * or holds a colon.',
    });
  };
  if (document.errors[0])
    fail(document.errors[0].message, lineCounter.linePos(document.errors[0].pos[0]).line);
  const rowOf = (path: PropertyKey[]): number | undefined => {
    const node = document.getIn(path, true);
    return isNode(node) && node.range
      ? lineCounter.linePos(node.range[0]).line
      : path.length > 0
        ? rowOf(path.slice(0, -1))
        : undefined;
  };
  try {
    // A key with nothing after it is a key that is not there.
    return { contents: document.toJS({ reviver: (_, value: unknown) => value ?? undefined }), rowOf };
  } catch (error) {
    return fail((error as Error).message);
  }
}

const defined = <T extends object>(record: T): Partial<T> =>
  Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)) as Partial<T>;

function validate(
  contents: unknown,
  place: (path: PropertyKey[]) => Pick<Problem, 'file' | 'row'>,
): StudySettings {
  const { data, error } = studySchema.safeParse(contents);
  if (data) return data;
  throw new InputError(
    error.issues.flatMap(deepest).map((issue) => ({
      ...place('keys' in issue ? [...issue.path, issue.keys[0]!] : issue.path),
      ...describeIssue(issue),
    })),
  );
}

/** A flag's path starts from the working directory. A name such as `babble` or a hub id has no extension and no leading dot. */
function fromShell<T extends object>(settings: T | undefined): T {
  const isPath = (value: string): boolean =>
    /^\.|\.(wav|flac|mp3|ogg|onnx)$/i.test(value) || (/[\\/.]/.test(value) && existsSync(value));
  const entries = Object.entries(settings ?? {}).map(([key, value]: [string, unknown]) => [
    key,
    typeof value === 'string' && isPath(value) ? resolvePath('.', value) : value,
  ]);
  return Object.fromEntries(entries) as T;
}

export async function loadStudy(
  source: StudySource,
  { wer, snr, face, group, ...others }: Overrides = {},
): Promise<Study> {
  const { models, training, seed, repeats, tolerance, floor, by, within, bin, predictions } = others;
  const file = typeof source === 'string' ? resolvePath('.', source) : undefined;
  let own: StudySettings;
  if (file && ['yaml', 'yml'].includes(extensionOf(file))) {
    const { contents, rowOf } = await readStudyFile(file);
    own = validate(contents, (path) => ({ file, row: rowOf(path) }));
  } else own = validate(file ? { corpus: { utterances: basename(file) } } : source, () => ({}));

  const corpus = group ? { ...own.corpus, columns: { ...own.corpus.columns, group } } : own.corpus;
  const settings = validate(
    {
      ...own,
      corpus,
      ...defined({ models, training, seed, repeats, tolerance, floor, by, within, bin, predictions }),
      features: { ...own.features, ...fromShell(others.features) },
      noise: { ...own.noise, ...fromShell(others.noise) },
      grid: { ...own.grid, ...defined({ wer, snr, face }) },
    },
    () => ({}),
  );
  return resolveStudy(settings, file ? dirname(file) : resolve(), file && basename(file));
}

/** A hash of a module and of the files that it imports by a relative path. */
async function hashModule(file: string, seen = new Set<string>()): Promise<string> {
  const hashes = [await hashFile(file)];
  seen.add(file);
  for (const [, path] of (await readText(file)).matchAll(
    /(?:from|import|require)\s*\(?\s*['"](\.\.?\/[^'"]+)['"]/g,
  )) {
    const imported = resolve(dirname(file), path!);
    if (!seen.has(imported) && existsSync(imported)) hashes.push(await hashModule(imported, seen));
  }
  return hashes.length === 1 ? hashes[0]! : hash('sha256', hashes.join());
}

/** A study from settings that are valid already, such as those that a run recorded. */
export async function resolveStudy(settings: StudySettings, folder: string, name = 'study'): Promise<Study> {
  const [levels, modules]: [Grid, Study['modules']] = [parseGrid(settings.grid), {}];
  for (const [fusion, path] of Object.entries(settings.fusions ?? {}))
    modules[fusion] = { file: resolvePath(folder, path), hash: await hashModule(resolvePath(folder, path)) };
  return { ...settings, folder, name, levels, modules };
}
