import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { formatCsv, groupBy, InputError, ROLES, type Vectors } from '@noisegrid/corpus';
import type { FaceLevel } from '@noisegrid/noise';
import * as core from '@noisegrid/sweep';
import { stringify } from 'yaml';

/** One level of each axis. */
export interface Cell {
  wer: number;
  snr: number;
  face: FaceLevel;
}

/** A file name for each utterance: its id where that is safe everywhere, else its number. */
function fileNames(ids: string[]): string[] {
  const plain =
    ids.every((id) => /^\w[\w.-]{0,100}$/.test(id)) &&
    new Set(ids.map((id) => id.toLowerCase())).size === ids.length;
  return plain ? ids : ids.map((_, at) => String(at + 1));
}

async function writeVectors(
  folder: string,
  name: string,
  ids: string[],
  { names, width, values }: Vectors,
  kept = true,
): Promise<string> {
  const header = ['id', ...names];
  const rows = ids.map((id, at) => [
    id,
    ...Array.from(values.subarray(at * width, (at + 1) * width), (value) =>
      kept && !Number.isNaN(value) ? Number(value.toPrecision(9)) : '',
    ),
  ]);
  await writeFile(join(folder, `${name}.csv`), formatCsv([header, ...rows]));
  return `${name}.csv`;
}

/** Writes a corpus as it is in one cell of the sweep with the study's seed, as a study of its own. */
export async function writeNoisyCorpus(
  folder: string,
  survey: core.Survey,
  { wer, snr, face }: Cell,
  scheduler: core.Scheduler,
): Promise<void> {
  const { study, corpus, order } = survey;
  const { utterances, faces, vectors } = corpus;
  const ids = utterances.map(({ id }) => id);
  const names = fileNames(ids);
  const settings: Record<string, unknown> = {
    synthetic: study.corpus.synthetic,
    utterances: 'utterances.csv',
    confidence: study.corpus.confidence,
    spellings: study.corpus.spellings,
  };

  for (const [modality, level] of [
    ['text', wer],
    ['audio', snr],
  ] as const) {
    const given = vectors[modality]?.get(level);
    if (vectors[modality] && !given)
      throw new InputError({
        cause: `The ${modality} features are ready-made, and none were supplied at level ${level}.`,
        fix: 'Choose a level that has files.',
      });
    if (given)
      settings.vectors = {
        ...(settings.vectors as object),
        [modality]: await writeVectors(folder, `${modality}-features`, ids, given),
      };
  }
  for (const role of ['speaker', 'listener'] as const) {
    if (faces[role] && face[role] % 1 > 0)
      throw new InputError({
        cause: 'Ready-made face features have no frames to lose.',
        fix: 'Use both, speaker, listener or neither.',
      });
    if (faces[role])
      settings.faces = {
        ...(settings.faces as object),
        [role]: await writeVectors(folder, `${role}-face`, ids, faces[role], face[role] > 0),
      };
  }

  // Learned word errors differ from fold to fold, and each utterance was tested with those of its own.
  const design = study.noise.text === 'learned' && wer > 0 ? core.designOf(survey, [order]) : undefined;
  const training = design && { design, folds: core.foldsOf(survey, design, study.seed) };
  const [plan, texts, places] = [
    core.planText(survey, [wer], { seed: study.seed, draws: false, training }),
    [] as string[],
    new Map(order.map((at, place) => [at, place])),
  ];
  for (const [fold, { test }] of (training?.folds ?? [{ test: order }]).entries()) {
    const [text] = await scheduler.all([plan.sentences(fold)]);
    for (const at of test)
      texts[at] = text!.sentences[text!.index[places.get(at)! * plan.variants + core.FIRST_LEVEL]!]!;
  }
  const media = {
    audio: (at: number) => (survey.audio[at]?.powers ? `audio/${names[at]}.wav` : undefined),
    openface: (at: number) => utterances[at]!.face && `openface/${names[at]}.csv`,
  };
  for (const [name, pathOf] of Object.entries(media)) if (order.some(pathOf)) await mkdir(join(folder, name));
  const writing = await core.noisyFileTasks(survey, snr, face, (kind, at) => join(folder, media[kind](at)!));
  scheduler.expect(writing);
  await scheduler.all(writing);

  // The tracks keep the video's clock, so the times do too. The clips of audio are cut already.
  const columns: Record<string, (at: number) => string | number | undefined> = {
    id: (at) => ids[at],
    group: (at) => utterances[at]!.group,
    recording: (at) => utterances[at]!.recording,
    speaker: (at) => utterances[at]!.speaker,
    label: (at) => utterances[at]!.label,
    text: (at) => texts[at],
    start: (at) => utterances[at]!.face?.span?.start,
    end: (at) => utterances[at]!.face?.span?.end,
    ...media,
  };
  const asked = [...(study.by ?? []), ...(study.within ? [study.within] : [])].filter(
    (name) => !ROLES.includes(name as never),
  );
  for (const name of asked) columns[name] = (at) => utterances[at]!.cells[name];
  const used = Object.entries(columns).filter(([, cell]) =>
    order.some((at) => cell(at) !== undefined && cell(at) !== ''),
  );
  await writeFile(
    join(folder, 'utterances.csv'),
    formatCsv([used.map(([name]) => name), ...utterances.map((_, at) => used.map(([, cell]) => cell(at)))]),
  );

  const recordings = Array.from(
    groupBy(utterances, ({ recording }) => recording),
    ([recording, own]) => {
      const seated = own.filter((each) => each.face?.seat !== undefined);
      const seats = Array.from({ length: seated[0]?.face!.seats ?? 0 }, (_, seat) => [
        `seat${seat + 1}`,
        seated.find((each) => each.face!.seat === seat)?.speaker ?? `silent ${seat + 1}`,
      ]);
      return { recording, ...Object.fromEntries(seats) } as Record<string, string>;
    },
  );
  if (recordings.some((row) => Object.keys(row).length > 1)) settings.recordings = recordings;
  const about = `# A noisy copy of a corpus: WER ${wer}, ${snr < Infinity ? `noise added at ${snr} dB` : 'no added noise'}, faces ${core.faceName(face)}, seed ${study.seed}.\n`;
  await writeFile(
    join(folder, 'study.yaml'),
    about +
      stringify({
        corpus: settings,
        features: { face: study.features.face },
        noise: { normalise: study.noise.normalise },
        folds: study.folds,
        seed: study.seed,
      }),
  );
}
