import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { extensionOf, InputError, readText, resolvePath } from '@noisegrid/corpus';
import { AXES } from '@noisegrid/metrics';
import { isNode, LineCounter, parseDocument } from 'yaml';
import { RECOGNISER_SNRS } from './conditions.ts';
import type { StudyFile, StudySettings } from './schema.ts';
import { resolveStudy, type Study } from './study.ts';
import { validate } from './validate.ts';

/** The settings that a flag of the same name replaces. */
const REPLACEABLE = [
  'models',
  'training',
  'seed',
  'repeats',
  'tolerance',
  'floor',
  'target',
  'by',
  'within',
  'bin',
  'predictions',
] as const;

type GridSettings = NonNullable<StudyFile['grid']>;

/** Settings that take the place of the study file's own. */
export interface Overrides
  extends GridSettings, Pick<StudyFile, (typeof REPLACEABLE)[number] | 'features' | 'noise'> {
  /** The column whose values make the groups. */
  group?: string;
  /** A built-in recogniser, which becomes a condition of that name at five SNRs, and the language that it is to hear. */
  asr?: string;
  language?: string;
}

/** A YAML study file, just an utterance table, or the settings themselves with paths relative to the working directory. */
export type StudySource = string | StudyFile;

async function readStudyFile(file: string): Promise<StudySettings> {
  const lineCounter = new LineCounter();
  const document = parseDocument(await readText(file), { lineCounter, prettyErrors: false });
  const invalid = (message: string, row?: number): InputError =>
    new InputError({
      file,
      row,
      cause: `it is not valid YAML: ${message}.`,
      fix: 'Indent with spaces, and put quotes around a value that starts with * or holds a colon.',
    });
  const [error] = document.errors;
  if (error) throw invalid(error.message, lineCounter.linePos(error.pos[0]).line);

  function rowOf(path: PropertyKey[]): number | undefined {
    const node = document.getIn(path, true);
    if (isNode(node) && node.range) return lineCounter.linePos(node.range[0]).line;
    return path.length > 0 ? rowOf(path.slice(0, -1)) : undefined;
  }
  let contents: unknown;
  try {
    // A key with nothing after it is a key that is not there.
    contents = document.toJS({ reviver: (_, value: unknown) => value ?? undefined });
  } catch (failure) {
    throw invalid((failure as Error).message);
  }
  return validate(contents, (path) => ({ file, row: rowOf(path) }));
}

async function settingsIn(file: string): Promise<StudySettings> {
  if (['yaml', 'yml'].includes(extensionOf(file))) return readStudyFile(file);
  return validate({ corpus: { utterances: basename(file) } });
}

/** Those of `keys` that are set. */
function given(overrides: Overrides, keys: readonly (keyof Overrides)[]): Overrides {
  const set = keys.filter((key) => overrides[key] !== undefined);
  return Object.fromEntries(set.map((key) => [key, overrides[key]]));
}

/** A name such as `babble` or a hub id has no extension and no leading dot. */
const isPath = (value: string): boolean =>
  /^\.|\.(wav|flac|mp3|ogg|onnx)$/i.test(value) || (/[\\/.]/.test(value) && existsSync(value));

/** A flag's path starts from the working directory. */
function fromShell(settings: object = {}): object {
  const entries = Object.entries(settings).map(([key, value]: [string, unknown]) => [
    key,
    typeof value === 'string' && isPath(value) ? resolvePath('.', value) : value,
  ]);
  return Object.fromEntries(entries) as object;
}

/** A recogniser as a flag gives it. A folder goes by its own name, since results name no outside path. */
export function recogniserNamed(given: string): { name: string; asr: string } {
  if (!isPath(given)) return { name: given, asr: given };
  const folder = resolvePath('.', given);
  return { name: basename(folder), asr: folder };
}

function withRecogniser({ conditions }: StudySettings, overrides: Overrides): StudySettings['conditions'] {
  if (overrides.asr === undefined) return conditions;
  const { name, asr } = recogniserNamed(overrides.asr);
  return { ...conditions, [name]: { asr, language: overrides.language, snr: RECOGNISER_SNRS } };
}

function override(settings: StudySettings, overrides: Overrides): StudySettings {
  const { corpus } = settings;
  const { group } = overrides;
  return validate({
    ...settings,
    ...given(overrides, REPLACEABLE),
    corpus: group ? { ...corpus, columns: { ...corpus.columns, group } } : corpus,
    conditions: withRecogniser(settings, overrides),
    features: { ...settings.features, ...fromShell(overrides.features) },
    noise: { ...settings.noise, ...fromShell(overrides.noise) },
    grid: { ...settings.grid, ...given(overrides, AXES) },
  });
}

export async function loadStudy(source: StudySource, overrides: Overrides = {}): Promise<Study> {
  if (typeof source !== 'string') return resolveStudy(override(validate(source), overrides), resolve());
  const file = resolvePath('.', source);
  return resolveStudy(override(await settingsIn(file), overrides), dirname(file), basename(file));
}
