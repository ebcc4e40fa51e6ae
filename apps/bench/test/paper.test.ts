import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { encodeWav } from '@noisegrid/corpus';
import { Random } from '@noisegrid/noise';
import { beforeAll, expect, test } from 'vitest';
import { csv, folderWith, joined, readCsv, silence, tone } from '../../../fixtures/files.ts';
import { succeed } from './cli.ts';

const WORDS = 'we put the loop here'.split(' ');
const TRACK_HEADER = 'frame,face_id,timestamp,success,gaze_angle_x,pose_Tx,pose_Ty,pose_Tz,AU04_r';

/** Two equal classes, so guessing scores 0.5. The label shows in a word, the pitch and the brow, and in nothing else. */
function plantedCorpus() {
  const random = new Random('paper');
  const files = {};
  const rows = Array.from({ length: 96 }, (_, row) => {
    const doubts = row % 12 < 6;
    const hertz = random.uniform(120, 140) * (doubts ? 2 : 1);
    const frames = [0, 1, 2].map((frame) => {
      const brow = random.uniform() + 3 * Number(doubts);
      const pose = [random.normal(), random.normal(), 600 + random.normal()];
      return [frame + 1, 0, frame / 10, 1, random.normal(), ...pose, brow];
    });
    files[`${row}.wav`] = encodeWav(joined(tone(0.2, random.uniform(0.05, 0.2), hertz), silence(0.1)));
    files[`${row}.csv`] = csv(TRACK_HEADER, ...frames);
    const text = `${random.pick(WORDS)} ${doubts ? 'no' : 'yes'}`;
    return [row % 6, doubts ? 'doubt' : 'agree', text, `${row}.wav`, `${row}.csv`];
  });
  return folderWith({
    ...files,
    'talk.csv': csv('group,label,text,audio,openface', ...rows),
    'study.yaml': JSON.stringify({
      corpus: { utterances: 'talk.csv' },
      noise: { audio: 'white' },
      folds: { count: 2 },
      fit: { epochs: 6, batch: 8 },
    }),
  });
}

let out;
let printed;
beforeAll(async () => {
  out = folderWith();
  printed = await succeed(['paper', 'study.yaml', '--out', out, '--workers', '1'], {
    cwd: plantedCorpus(),
    env: { HF_HUB_OFFLINE: '1', HF_HUB_CACHE: folderWith() },
  });
});

const rowsOf = (name) => readCsv(join(out, `${name}.csv`));
const scoreOf = (name, matches) => Number(rowsOf(name).find(matches).macro_f1);

test('paper writes every table and figure, and says where noise was added or a model skipped', () => {
  expect(readdirSync(out)).toEqual([
    'figure-2.csv',
    'figure-3.csv',
    'figure-4.csv',
    'paper.json',
    'report.html',
    ...[1, 2, 3, 4, 5].map((number) => `table-${number}.csv`),
    'tasks',
  ]);
  expect(['table-4', 'figure-2', 'table-5'].map((name) => rowsOf(name).length)).toEqual([11, 6, 45]);
  for (const note of [
    /Skipped: text features, bert\. The model "google-bert/,
    /chosen on the same folds/,
    /noise was added at 0 dB/,
    /defines incomplete video twice/,
  ])
    expect(printed.stdout).toMatch(note);
});

test('the features that hold the label rank first and beat guessing, and the others do not', () => {
  for (const modality of ['text', 'audio', 'face'])
    expect(
      scoreOf('table-4', ({ condition }) => condition === modality),
      modality,
    ).toBeGreaterThan(0.9);
  for (const blind of ['gaze', 'pose'])
    expect(
      scoreOf('table-4', ({ model }) => model === blind),
      blind,
    ).toBeLessThan(0.65);
  expect(printed.stdout).toMatch(/use action-units for face/);
});

test('text falls with WER, and fusion with a clean modality wins it back', () => {
  const textAt = (wer) => scoreOf('figure-2', ({ condition }) => condition === wer);
  expect(textAt('0')).toBe(scoreOf('table-4', ({ model }) => model === 'tfidf'));
  expect(textAt('0.5')).toBeLessThan(textAt('0') - 0.1);
  const withNoisyWords = (name) =>
    scoreOf('table-5', ({ condition, model }) => condition.startsWith('noisy language') && model === name);
  expect(withNoisyWords('text')).toBe(textAt('0.3'));
  expect(withNoisyWords('late:text+face')).toBeGreaterThan(withNoisyWords('text') + 0.05);
});
