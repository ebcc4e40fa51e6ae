import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { formatCsv, groupBy, InputError, ROLES, type CorpusSettings, type Vectors } from '@noisegrid/corpus';
import {
  learnsErrors,
  sentencesAt,
  writeAudioTasks,
  writeTrackTasks,
  type ConditionPlan,
  type Survey,
} from '@noisegrid/inputs';
import type { FaceLevel } from '@noisegrid/noise';
import { AXIS_OF, faceName } from '@noisegrid/study';
import { testFolds } from '@noisegrid/sweep';
import type { Scheduler } from '@noisegrid/tasks';
import { stringify } from 'yaml';

/** One level of each axis. */
export interface Cell {
  wer: number;
  snr: number;
  face: FaceLevel;
  /** A condition at one SNR, whose sound and words take the place of the levels'. */
  planned?: ConditionPlan;
}

/** A file name for each utterance: its id where that is safe everywhere, else its number. */
function fileNames(ids: string[]): string[] {
  const plain =
    ids.every((id) => /^\w[\w.-]{0,100}$/.test(id)) &&
    new Set(ids.map((id) => id.toLowerCase())).size === ids.length;
  return plain ? ids : ids.map((_, row) => String(row + 1));
}

/** Writes ready-made features, or empty rows if they are not `kept`, and returns the file's name. */
async function writeVectors(
  folder: string,
  { corpus }: Survey,
  { name, vectors, kept = true }: { name: string; vectors: Vectors; kept?: boolean },
): Promise<string> {
  const { names, width, values } = vectors;
  const cellOf = (value: number): number | string =>
    kept && !Number.isNaN(value) ? Number(value.toPrecision(9)) : '';
  const rows = corpus.utterances.map(({ id }, row) => [
    id,
    ...Array.from(values.subarray(row * width, (row + 1) * width), cellOf),
  ]);
  await writeFile(join(folder, `${name}.csv`), formatCsv([['id', ...names], ...rows]));
  return `${name}.csv`;
}

/** Writes the cell's ready-made features, and returns the settings that name them. */
async function writeReadyMade(folder: string, survey: Survey, cell: Cell): Promise<Partial<CorpusSettings>> {
  const settings: Partial<CorpusSettings> = {};
  for (const modality of ['text', 'audio'] as const) {
    const supplied = survey.corpus.vectors[modality];
    if (!supplied) continue;
    const level = cell[AXIS_OF[modality]];
    const vectors = supplied.get(level);
    if (!vectors)
      throw new InputError({
        cause: `The ${modality} features are ready-made, and none were supplied at level ${level}.`,
        fix: 'Choose a level that has files.',
      });
    const file = await writeVectors(folder, survey, { name: `${modality}-features`, vectors });
    settings.vectors = { ...settings.vectors, [modality]: file };
  }
  for (const role of ['speaker', 'listener'] as const) {
    const vectors = survey.corpus.faces[role];
    if (!vectors) continue;
    if (!Number.isInteger(cell.face[role]))
      throw new InputError({
        cause: 'Ready-made face features have no frames to lose.',
        fix: 'Use both, speaker, listener or neither.',
      });
    const file = await writeVectors(folder, survey, {
      name: `${role}-face`,
      vectors,
      kept: cell.face[role] > 0,
    });
    settings.faces = { ...settings.faces, [role]: file };
  }
  return settings;
}

type Column = (row: number) => string | number | undefined;

/** Writes a WAV file and an OpenFace file for each utterance, and returns the columns that name them. */
async function writeMedia(
  folder: string,
  survey: Survey,
  { snr, face, planned }: Cell,
  scheduler: Scheduler,
): Promise<Record<string, Column>> {
  const { utterances } = survey.corpus;
  const names = fileNames(utterances.map(({ id }) => id));
  const audio = (row: number) => survey.audio[row]?.powers && `audio/${names[row]}.wav`;
  const openface = (row: number) => utterances[row]!.face && `openface/${names[row]}.csv`;
  if (survey.order.some(audio)) await mkdir(join(folder, 'audio'));
  if (survey.order.some(openface)) await mkdir(join(folder, 'openface'));
  await scheduler.complete([
    ...(await writeAudioTasks(survey, planned?.sound ?? snr, (row) => join(folder, audio(row)!))),
    ...writeTrackTasks(survey, face, (row) => join(folder, openface(row)!), planned?.tracks),
  ]);
  return { audio, openface };
}

/** The table of utterances, without the columns that are empty. */
function utteranceTable(
  { study, corpus, order }: Survey,
  texts: string[],
  media: Record<string, Column>,
): string {
  const { utterances } = corpus;
  // The tracks keep the video's clock, so the times do too. The clips of audio are cut already.
  const columns: Record<string, Column> = {
    id: (row) => utterances[row]!.id,
    group: (row) => utterances[row]!.group,
    recording: (row) => utterances[row]!.recording,
    speaker: (row) => utterances[row]!.speaker,
    label: (row) => utterances[row]!.label,
    text: (row) => texts[row],
    start: (row) => utterances[row]!.face?.span?.start,
    end: (row) => utterances[row]!.face?.span?.end,
    ...media,
  };
  for (const name of [...(study.by ?? []), study.within])
    if (name && !ROLES.includes(name as never)) columns[name] = (row) => utterances[row]!.cells[name];
  const used = Object.entries(columns).filter(([, cellOf]) =>
    order.some((row) => (cellOf(row) ?? '') !== ''),
  );
  const rows = utterances.map((_, row) => used.map(([, cellOf]) => cellOf(row)));
  return formatCsv([used.map(([name]) => name), ...rows]);
}

/** Who sits where in each recording, if that is known of any. */
function seatsOf({ corpus }: Survey): Record<string, string>[] | undefined {
  const recordings = groupBy(corpus.utterances, ({ recording }) => recording);
  const rows = Array.from(recordings, ([recording, utterances]) => {
    const seated = utterances.filter(({ face }) => face?.seat !== undefined);
    const row: Record<string, string> = { recording };
    for (let seat = 0; seat < (seated[0]?.face!.seats ?? 0); seat++)
      row[`seat${seat + 1}`] =
        seated.find(({ face }) => face!.seat === seat)?.speaker ?? `silent ${seat + 1}`;
    return row;
  });
  return rows.some((row) => Object.keys(row).length > 1) ? rows : undefined;
}

async function textsOf(survey: Survey, { wer, planned }: Cell, scheduler: Scheduler): Promise<string[]> {
  if (planned?.heard) return (await scheduler.complete([planned.heard]))[0]![0]!;
  if (planned?.recognisers)
    return survey.heard[planned.recognisers[0]!]!.map((words = []) => words.join(' '));
  // Learned word errors differ from fold to fold, and each utterance was tested with those of its own.
  const folds = learnsErrors(survey.study) && wer > 0 ? testFolds(survey) : undefined;
  return sentencesAt(survey, wer, scheduler, folds);
}

/** Writes a corpus as it is in one cell of the sweep with the study's seed, as a study of its own. */
export async function writeNoisyCorpus(
  folder: string,
  survey: Survey,
  cell: Cell,
  scheduler: Scheduler,
): Promise<void> {
  const { study } = survey;
  const { wer, snr, face } = cell;
  const readyMade = await writeReadyMade(folder, survey, cell);
  const texts = await textsOf(survey, cell, scheduler);
  const media = await writeMedia(folder, survey, cell, scheduler);
  await writeFile(join(folder, 'utterances.csv'), utteranceTable(survey, texts, media));

  const { synthetic, confidence, spellings } = study.corpus;
  const recordings = seatsOf(survey);
  const settings = stringify({
    corpus: { synthetic, utterances: 'utterances.csv', confidence, spellings, ...readyMade, recordings },
    features: { face: study.features.face },
    noise: { normalise: study.noise.normalise },
    folds: study.folds,
    seed: study.seed,
  });
  const added = snr < Infinity ? `noise added at ${snr} dB` : 'no added noise';
  const origin = cell.planned ? `the condition ${JSON.stringify(cell.planned.condition.name)}` : `WER ${wer}`;
  const about = `${origin}, ${added}, faces ${faceName(face)}, seed ${study.seed}`;
  await writeFile(join(folder, 'study.yaml'), `# A noisy copy of a corpus: ${about}.\n${settings}`);
}
