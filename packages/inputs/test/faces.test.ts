import { join } from 'node:path';
import { encodeWav } from '@noisegrid/corpus';
import { FACE_CORNERS } from '@noisegrid/noise';
import { loadStudy } from '@noisegrid/study';
import { inline, Scheduler } from '@noisegrid/tasks';
import { expect, test } from 'vitest';
import { csv, fileWith, folderWith, openFace, timestamps, tone } from '../../../fixtures/files.ts';
import { faceTasks } from '../src/face/measure.ts';
import { facesJob } from '../src/face/scenes.ts';
import { writeTracksJob } from '../src/face/write.ts';
import { measureCorpus, openCorpus } from '../src/index.ts';

const pair = () => [{ x: -150 }, { x: 150 }];
const sound = (seconds) => encodeWav(tone(seconds));

async function measure(files, corpus = {}) {
  const study = JSON.stringify({ corpus: { utterances: 'table.csv', ...corpus } });
  const survey = await openCorpus(
    await loadStudy(join(folderWith({ ...files, 'study.yaml': study }), 'study.yaml')),
  );
  await measureCorpus(survey, new Scheduler(inline));
  survey.corpus.log.stopOnProblems();
  const shares = survey.faces.map(({ tracked }) => tracked.speaker);
  return { survey, shares, notices: survey.corpus.log.notices.join('\n') };
}

test('with no times an utterance lasts as long as its audio, and short tracks get one note', async () => {
  const { shares, notices } = await measure({
    'table.csv': csv('audio,openface', 'a.wav,a.csv', 'b.wav,b.csv', 'c.wav,c.csv', 'd.wav,d.csv'),
    'a.wav': sound(2),
    'b.wav': sound(2),
    'c.wav': sound(2),
    'd.wav': sound(2.05),
    'a.csv': openFace(5, pair),
    'b.csv': openFace(20, (frame) => (frame > 15 ? pair() : [])),
    'c.csv': openFace(10, pair),
    'd.csv': openFace(20, pair),
  });
  expect(shares).toEqual([0.25, 0.25, 0.5, 1]);
  expect(notices.match(/\w\.csv lasts.*all/g)).toEqual([
    'a.csv lasts 0.5 s, but its recording lasts 2.0 s; 2 tracks are too short in all',
  ]);
  expect(notices).not.toMatch('neither times nor audio');
});

test('with neither times nor audio, the share is marked as open-ended', async () => {
  const { survey, notices } = await measure({
    'table.csv': csv('id,openface', 'a,a.csv'),
    'a.csv': openFace(5, pair),
  });
  expect(survey.faces[0].openEnded).toBe(true);
  expect(notices).toMatch('1 utterance has a track but neither times nor audio: "a"');
});

test('a track longer than its audio is noted with both lengths, unless the offset explains it', async () => {
  const files = {
    'table.csv': csv('recording,start,end', 'r,0,2'),
    'a.wav': sound(5),
    'f.csv': openFace(60, pair),
  };
  const noticesAt = async (offset) =>
    (await measure(files, { recordings: [{ recording: 'r', audio: 'a.wav', openface: 'f.csv', offset }] }))
      .notices;
  expect(await noticesAt(0)).toMatch('f.csv lasts 6.0 s, but its recording lasts 5.0 s');
  expect(await noticesAt(1)).not.toMatch('lasts');
});

test("corpus.confidence decides what is tracked, and is part of the task's key", async () => {
  const files = {
    'table.csv': csv('id,start,end,openface', 'a,0,1,f.csv'),
    'f.csv': openFace(10, () => [{ confidence: 0.4 }]),
  };
  const strict = await measure(files);
  const lenient = await measure(files, { confidence: 0.4 });
  expect([strict.shares, lenient.shares]).toEqual([[0], [1]]);
  expect(faceTasks(strict.survey, 1)[0].step.key).not.toBe(faceTasks(lenient.survey, 1)[0].step.key);
});

const moving = (frame) => (frame % 97 < 12 ? [] : pair().map((face) => ({ ...face, au: frame % 5 })));
const varying = openFace(
  timestamps(40, (time) => (time < 17 ? 1 / 30 : 1 / 11)),
  moving,
);
const spans = Array.from({ length: 8 }, (_, turn) => ({ start: 5 * turn + 0.23, end: 5 * turn + 5.1 }));

test.each([
  ['a varying rate', varying, spans],
  ['a varying rate and no frame numbers', varying.replace('frame', 'other'), spans],
  ['someone who is always doubtful', openFace(402, () => [{ x: -150, confidence: 0.3 }, { x: 150 }]), spans],
  ['no times', openFace(80, moving), Array.from({ length: 8 })],
])('noisy tracks with %s have the very features of their level', async (_, text, times) => {
  const file = fileWith('faces.csv', text);
  const level = { speaker: 0.7, listener: 0.8 };
  const shots = times.map((span, turn) => ({
    id: `u${turn}`,
    face: { file, span, seat: turn % 2, seats: 2 },
  }));
  const filming = { shots, blocks: ['action-units'], seed: 1 };
  const folder = folderWith();
  const files = shots.map(({ id }) => join(folder, `${id}.csv`));
  await writeTracksJob.run({ ...filming, files, level });
  const copies = shots.map(({ id, face }, turn) => ({
    id,
    face: { ...face, file: files[turn], alone: true },
  }));
  const written = await facesJob.run({ ...filming, shots: copies, levels: [FACE_CORNERS.both] });
  const tested = await facesJob.run({ ...filming, levels: [level] });
  expect(written.features.map((rows) => rows.slice(0, 142))).toEqual(
    tested.features.map((rows) => rows.slice(-142)),
  );
});
