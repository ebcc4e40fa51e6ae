import { relative } from 'node:path';
import { InputError, resolvePath } from '@noisegrid/corpus';
import type { Survey } from '@noisegrid/inputs';
import type { RunSummary } from '@noisegrid/metrics';
import { studySchema, type StudySettings } from '@noisegrid/study';
import { keyOf, loadTask, saveTask, taskFile, tasksFolder } from '@noisegrid/tasks';
import { redactorOf, type Redactor } from './redact.ts';

/** A study exactly as it was run. It may name speakers and any path, so it is kept with the working data. */
export interface StudyRecord {
  settings: StudySettings;
  /** SHA-256 by path from the study's folder. */
  inputs: Record<string, string>;
  /** The revision of each pretrained model. */
  models: Record<string, string>;
}

export function recordOf({ study, hashes, models }: Survey): StudyRecord {
  const { folder, levels: _levels, name: _name, modules, externals, ...settings } = study;
  const code = [...Object.values(modules), ...Object.values(externals).flatMap(({ files }) => files)];
  const files = [...hashes, ...code.map(({ file, hash }) => [file, hash] as const)];
  const inputs = files.map(([file, hash]) => [relative(folder, file).replaceAll('\\', '/'), hash]);
  return { settings, inputs: Object.fromEntries(inputs) as StudyRecord['inputs'], models };
}

/** A name for the inputs and settings behind a run's numbers. Which models were run, and how they are judged, is not among them. */
export const identityOf = ({ settings, inputs, models }: StudyRecord, ...code: string[]): string =>
  keyOf({ ...settings, models: 0, training: 0, tolerance: 0, floor: 0 }, inputs, models, code);

function redactPaths<T>(value: T, redact: Redactor): T {
  if (typeof value === 'string') return redact.path(value) as T;
  if (Array.isArray(value)) return value.map((item: unknown) => redactPaths(item, redact)) as T;
  if (typeof value !== 'object' || !value) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, redactPaths(item, redact)]),
  ) as T;
}

function redactKeys(hashes: Record<string, string>, redact: Redactor): Record<string, string> {
  const seen = new Map<string, number>();
  const entries = Object.entries(hashes).map(([path, hash]) => {
    const name = redact.path(path);
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    return [count > 1 ? `${name} (${count})` : name, hash];
  });
  return Object.fromEntries(entries) as Record<string, string>;
}

/** Any word of a command may be a key or a private path. The files that it names are among the inputs. */
function withoutCommands(external: NonNullable<StudySettings['external']>): StudySettings['external'] {
  return Object.fromEntries(
    Object.entries(external).map(([name, model]) => [name, { ...model, command: [] }]),
  );
}

/** What a summary may say of a study: no setting that names people or their words, and no path outside its folder. */
export function publicRecord(survey: Survey): StudyRecord {
  const redact = redactorOf(survey);
  const { settings, inputs, models } = recordOf(survey);
  const {
    utterances,
    recordings,
    clips,
    asr,
    faces,
    vectors,
    labels,
    synthetic,
    encoding,
    marks,
    confidence,
  } = settings.corpus;
  const { merge, drop, blank, table } = labels ?? {};
  const files = {
    utterances,
    recordings: typeof recordings === 'string' ? recordings : undefined,
    clips,
    asr,
    faces,
    vectors,
  };
  const corpus = {
    ...redactPaths(files, redact),
    labels: labels && { merge, drop, blank, table: redactPaths(table, redact) },
    synthetic,
    encoding,
    marks,
    confidence,
  };
  const { features, noise, fusions, conditions } = settings;
  const external = settings.external && withoutCommands(settings.external);
  return {
    settings: {
      ...settings,
      ...redactPaths({ features, noise, fusions, conditions }, redact),
      corpus,
      external,
    },
    inputs: redactKeys(inputs, redact),
    models: redactKeys(models, redact),
  };
}

const recordFile = (run: string, identity: string): string => taskFile(tasksFolder(run), `study-${identity}`);

export const saveRecord = (run: string, survey: Survey, identity: string): Promise<void> =>
  saveTask(
    recordFile(run, identity),
    { ...recordOf(survey), folder: relative(run, survey.study.folder) },
    true,
  );

/** The study of a finished run, and the folder that its paths start from. */
export async function loadRecord(
  run: string,
  summary: RunSummary,
): Promise<StudyRecord & { folder: string }> {
  const { origin, study, inputs, versions, studyFolder } = summary;
  // Format 1 has it all in the summary.
  const record = origin?.results
    ? await loadTask<StudyRecord & { folder: string }>(recordFile(run, origin.results))
    : { settings: study, inputs, models: versions, folder: studyFolder! };
  if (!record)
    throw new InputError({
      file: run,
      cause: 'its working data was removed.',
      fix: 'Run the sweep again first.',
    });
  return { ...record, settings: studySchema.parse(record.settings), folder: resolvePath(run, record.folder) };
}
