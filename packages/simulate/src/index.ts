import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { encodeWav, formatCsv, InputError } from '@noisegrid/corpus';
import { faceCondition } from '@noisegrid/noise';
import { settingsOf, type SimulateOptions } from './options.ts';
import { writeScript, type Lesson } from './script.ts';
import { recordFaces } from './tracks.ts';
import { recordAudio } from './voice.ts';

export type { SimulateOptions } from './options.ts';

const STUDY = `# A synthetic classroom, written by "noisegrid simulate". No real learner is in it.
corpus:
  synthetic: true
  utterances: utterances.csv
  recordings: recordings.csv
`;

/** Writes one pair's audio and OpenFace file, and returns what was planted in each turn. */
export async function recordLesson({
  folder,
  lesson,
}: {
  folder: string;
  lesson: Lesson;
}): Promise<(string | number)[][]> {
  const [{ samples, snrs }, { text, tracked }] = [recordAudio(lesson), recordFaces(lesson)];
  await writeFile(join(folder, 'audio', `${lesson.name}.wav`), encodeWav(samples));
  await writeFile(join(folder, 'openface', `${lesson.name}.csv`), text);
  return lesson.turns.map(({ id, label, shown }, at) => {
    const [speaker, listener] = tracked[at]!;
    return [
      id,
      label,
      shown.text,
      shown.audio,
      shown.speaker,
      shown.listener,
      snrs[at]!.toFixed(2),
      speaker.toFixed(4),
      listener.toFixed(4),
      faceCondition({ speaker, listener }),
    ];
  });
}

/**
 * Writes a synthetic classroom into an empty folder and returns the path of its study file.
 * A folder that holds the same classroom is left as it is. `record` may spread the pairs over a pool.
 */
export async function writeClassroom(
  target: string,
  options: SimulateOptions = {},
  record = recordLesson,
): Promise<string> {
  const [folder, settings] = [resolve(target), settingsOf(options)];
  const [study, marker, stamp] = [
    join(folder, 'study.yaml'),
    join(folder, 'simulation.json'),
    `${JSON.stringify({ synthetic: true, ...settings }, null, 2)}\n`,
  ];
  const present = await readdir(folder).catch((): string[] => []);
  const same = (await readFile(marker, 'utf8').catch(() => '')) === stamp;
  if (same && present.includes('study.yaml')) return study;
  if (present.length > 0 && !same)
    throw new InputError({
      file: folder,
      cause: 'the folder is not empty.',
      fix: 'Name a new one: simulate never overwrites.',
    });

  for (const part of ['audio', 'openface']) await mkdir(join(folder, part), { recursive: true });
  await writeFile(marker, stamp);
  const lessons = writeScript(settings);
  const truth = await Promise.all(lessons.map((lesson) => record({ folder, lesson })));
  const speaker = (name: string, seat: number): string => `${name}${'ab'[seat]}`;
  const tables = {
    utterances: [
      ['id', 'group', 'speaker', 'start', 'end', 'label', 'text'],
      ...lessons.flatMap(({ name, turns }) =>
        turns.map(({ id, seat, start, end, label, text }) => [
          id,
          name,
          speaker(name, seat),
          start,
          end,
          label,
          text,
        ]),
      ),
    ],
    recordings: [
      ['recording', 'audio', 'openface', 'left', 'right'],
      ...lessons.map(({ name }) => [
        name,
        `audio/${name}.wav`,
        `openface/${name}.csv`,
        speaker(name, 0),
        speaker(name, 1),
      ]),
    ],
    truth: [
      [
        'id',
        'label',
        'text_shows',
        'audio_shows',
        'speaker_shows',
        'listener_shows',
        'snr',
        'speaker_tracked',
        'listener_tracked',
        'face_condition',
      ],
      ...truth.flat(),
    ],
  };
  for (const [name, rows] of Object.entries(tables))
    await writeFile(join(folder, `${name}.csv`), formatCsv(rows));
  await writeFile(study, STUDY);
  return study;
}
