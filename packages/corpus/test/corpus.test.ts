import { dump } from 'npyjs';
import { expect, test } from 'vitest';
import { csv, folderWith } from '../../../fixtures/files.ts';
import { loadCorpus } from '../src/index.ts';

async function load(files, settings) {
  const corpus = await loadCorpus({ utterances: 'table.csv', ...settings }, folderWith(files));
  corpus.log.stopOnProblems();
  return corpus;
}
const column = ({ utterances }, name) => utterances.map((each) => each[name]);

test('files whose ids restart are one corpus, and a teacher can be left out', async () => {
  const lines = (a, b) =>
    csv('id,speaker,label,text', `1,${a},other,hi`, '2,Teacher,other,quiet', `3,${b},conflict,no`);
  const corpus = await load(
    { 'pair1.csv': lines('ana', 'ben'), 'pair2.csv': lines('cy', 'di') },
    { utterances: '*.csv', where: { speaker: { not: ['teacher'] } } },
  );
  expect([column(corpus, 'id'), column(corpus, 'group')]).toEqual([
    ['pair1-1', 'pair1-3', 'pair2-1', 'pair2-3'],
    ['pair1', 'pair1', 'pair2', 'pair2'],
  ]);
});

test('a file for each speaker is never taken for a group, and part of a name or a cell can be', async () => {
  const files = {
    'p1_ana.csv': csv('who,label,text', 'Ana (driver),other,hi'),
    'p1_ben.csv': csv('who,label,text', 'Ben (navigator),other,no'),
  };
  const speaker = { from: 'who', match: '^\\w+' };
  expect(column(await load(files, { utterances: '*.csv', columns: { speaker } }), 'group')).toEqual(['', '']);
  const corpus = await load(files, {
    utterances: '*.csv',
    columns: { speaker, group: { from: 'file', match: '^(.*)_' } },
  });
  expect(corpus.utterances).toMatchObject([
    { id: 'p1_ana-1', group: 'p1', recording: 'p1', speaker: 'ana' },
    { id: 'p1_ben-1', group: 'p1', speaker: 'ben' },
  ]);
});

test('labels are merged, dropped and filled, whatever their case', async () => {
  const files = {
    'table.csv': csv('label,text', 'Conflict,a', 'conflict ,b', 'Disagree,c', 'exclude,d', ',e', 'NA,f'),
  };
  const labels = { merge: { disagree: 'conflict' }, drop: ['Exclude'] };
  expect(column(await load(files, { labels: { ...labels, blank: 'other' } }), 'label')).toEqual([
    'conflict',
    'conflict',
    'conflict',
    'other',
    'other',
  ]);
  expect((await load(files, { labels: { ...labels, blank: 'drop' } })).log.notices).toEqual([
    'corpus.labels leaves out 3 of 6 rows.',
  ]);
});

test('a column or a filter that names nothing is refused', async () => {
  const files = { 'table.csv': csv('label,text,ok', 'a,b,TRUE') };
  await expect(load(files, { columns: { group: 'team' } })).rejects.toThrow(
    /columns.group names the column "team"/,
  );
  await expect(load(files, { where: { ok: 0 } })).rejects.toThrow(/no row has that ok/);
  expect((await load(files, { where: { ok: 1 } })).utterances).toHaveLength(1);
});

const TIMED = csv(
  'id,group,speaker,start,end,text',
  'u1,p1,ana,0,2,put it here',
  'u2,p1,ben,1.5,4,no wait',
  'u3,p1,teacher,5,6,quiet please',
  'u4,p1,ana,8,9,okay',
);

test("recordings give each utterance its audio, channel, seat and the video's clock, and overlapping talk is flagged", async () => {
  const recordings = csv(
    'recording,audio,openface,offset,left,right,left_channel,right_channel',
    'P1,media\\p1.wav,p1.csv,-0.5,Ben,Ana,1,2',
  );
  const settings = { recordings: 'recordings.csv', where: { speaker: ['ana', 'ben'] } };
  const files = { 'table.csv': TIMED, 'recordings.csv': recordings, 'media/p1.wav': '', 'p1.csv': '' };
  expect((await load(files, settings)).utterances).toMatchObject([
    {
      overlapped: true,
      audio: { channel: 1, span: { start: 0, end: 2 } },
      face: { seat: 1, seats: 2, span: { start: -0.5, end: 1.5 } },
    },
    { overlapped: true, audio: { channel: 0 }, face: { seat: 0 } },
    { overlapped: false },
  ]);
  await expect(load(files, { recordings: 'recordings.csv' })).rejects.toThrow(/row 4: "teacher" has no seat/);
});

test('rows that share an audio file need times', async () => {
  await expect(
    load({ 'table.csv': csv('text,audio', 'a,all.wav', 'b,all.wav'), 'all.wav': '' }),
  ).rejects.toThrow(/row 2: it shares .*all.wav with other rows but has no times/);
});

test('labels from a table go by time, and one that matches nothing is refused', async () => {
  const files = {
    'table.csv': TIMED,
    'codes.csv': csv('start,end,code', '1.5,4,conflict', '7.5,9.5,confusion'),
  };
  const settings = { labels: { table: 'codes.csv', blank: 'other' }, columns: { label: 'code' } };
  expect(column(await load(files, settings), 'label')).toEqual(['other', 'conflict', 'other', 'confusion']);
  await expect(
    load({ ...files, 'codes.csv': csv('start,end,code', '20,21,conflict') }, settings),
  ).rejects.toThrow(/codes.csv, row 2: the label "conflict" matches no utterance/);
  expect(
    column(await load({ ...files, 'codes.csv': csv('id,code', 'u4,conflict') }, settings), 'label'),
  ).toEqual(['other', 'other', 'other', 'conflict']);
});

test("recognisers' words are matched by time, and a teacher's never land on a child", async () => {
  const words = [
    ['put', 0, 0.5],
    ['it', 0.5, 1],
    ['know', 2.2, 3],
    ['quiet', 5, 5.5],
    ['stray', 30, 31],
  ].map(([word, start, end]) => ({ word, start, end }));
  const files = {
    'table.csv': TIMED,
    'whisper/p1.json': JSON.stringify({ segments: [{ start: 0, end: 31, text: 'unused', words }] }),
    'zoom_P1.vtt':
      'WEBVTT\n\n00:00.000 --> 00:02.000\nAna: put in here\n\n00:01.500 --> 00:04.000\nBen: no way\n',
    'by-id.csv': csv('id,text', 'u1,', 'u2,no', 'u4,ok'),
  };
  const corpus = await load(files, {
    where: { speaker: { not: 'teacher' } },
    asr: { whisper: 'whisper/*.json', zoom: { clean: '*.vtt', 10: 'by-id.csv' } },
  });
  expect(corpus.recognisers).toEqual([
    { name: 'whisper', snr: Infinity },
    { name: 'zoom', snr: 10 },
    { name: 'zoom', snr: Infinity },
  ]);
  expect(column(corpus, 'heard')).toEqual([
    ['put it', '', 'put in here'],
    ['know', 'no', 'no way'],
    ['', 'ok', ''],
  ]);
  expect(corpus.log.notices.join()).toMatch(/1 recognised words/);
});

const IDS = csv('id,label,text', 'u1,a,x', 'u2,b,y', 'u3,b,z');
const npy = (values, shape) => Buffer.from(dump(Float32Array.from(values), shape));

test.each([
  [
    'a table with a label and an index column',
    { 'f.csv': csv(',label,b,id,a', '0,1,4,u2,3', '1,0,2,u1,1') },
    'f.csv',
  ],
  [
    "openSMILE's functionals",
    { 'f.csv': "name;frameTime;a;b\n'u1';0;1.0e+00;2\n'clips/u2.wav';0;3;4\n" },
    'f.csv',
  ],
  ['an array for each id', { 'u1.npy': npy([1, 2], [2]), 'u2.npy': npy([2, 3, 4, 5], [2, 2]) }, '*.npy'],
  ['a matrix beside its ids', { 'f.npy': npy([3, 4, 1, 2], [2, 2]), 'f.txt': 'u2\nu1\n' }, 'f.npy'],
])('ready-made features from %s', async (_, files, pattern) => {
  const corpus = await load({ 'table.csv': IDS, ...files }, { vectors: { audio: pattern } });
  expect(corpus.vectors.audio.get(Infinity)).toMatchObject({
    width: 2,
    values: Float32Array.of(1, 2, 3, 4, NaN, NaN),
  });
  expect(corpus.log.notices.join()).toMatch(/1 of 3 utterances have no features/);
});

test("in openSMILE's frames, 0 and -201 are unvoiced", async () => {
  const frames = "name;frameTime;F0_sma3nz;F1amplitude_sma3nz\n'unknown';0;36;-6\n'unknown';0.01;0;-201\n";
  const { vectors } = await load(
    { 'table.csv': IDS, 'smile/u1.csv': frames },
    { vectors: { audio: 'smile/*.csv' } },
  );
  expect([...vectors.audio.get(Infinity).values.subarray(0, 4)]).toEqual([36, -6, 0, 0]);
});

test.each([
  [csv('id,a', 'u1,high'), /f.csv, row 2: "high" in the column "a" is not a number/],
  [csv('id,a', 'u1,1', 'u1,2'), /row 3: the id "u1" is also on row 2/],
  [csv('id,a', 'x1,1'), /none of its ids \(such as "x1"\)/],
])('bad ready-made features are refused', async (contents, message) => {
  await expect(
    load({ 'table.csv': IDS, 'f.csv': contents }, { faces: { speaker: 'f.csv' } }),
  ).rejects.toThrow(message);
});

test("a matrix and a table agree on their columns' order, other columns are refused, and a mapped label is no feature", async () => {
  const names = Array.from({ length: 12 }, (_, at) => `f${at}`);
  const files = {
    'table.csv': csv('id,code', 'u1,1'),
    'u1.npy': npy([...names.keys()], [12]),
    'noisy.csv': csv(['id', 'code', ...names], ['u1', 1, ...names.keys()]),
  };
  const settings = {
    columns: { label: { from: 'code', match: '\\d' } },
    vectors: { audio: { clean: 'u1.npy', 10: 'noisy.csv' } },
  };
  const { audio } = (await load(files, settings)).vectors;
  expect(audio.get(10)).toEqual(audio.get(Infinity));
  await expect(
    load({ ...files, 'noisy.csv': files['noisy.csv'].replace('f0', 'pitch') }, settings),
  ).rejects.toThrow(/have different features/);
});

test("a table of labels follows the study's name for the speaker", async () => {
  const files = {
    'table.csv': TIMED.replace('speaker', 'who'),
    'codes.csv': csv('who,start,end,label', 'ana,0.3,4,conflict'),
  };
  expect(
    column(await load(files, { columns: { speaker: 'who' }, labels: { table: 'codes.csv' } }), 'label'),
  ).toEqual(['conflict', '', '', '']);
});

test.each([
  [{ 'asr/day1_pair2.srt': '' }, /does not single out a recording/],
  [{ 'asr/1.srt': '', 'asr/1.vtt': 'WEBVTT' }, /its words would count twice/],
])("a recogniser's files that could be misread are refused", async (files, message) => {
  await expect(
    load(
      { 'table.csv': csv('group,start,end,text', '1,0,1,a', '2,0,1,b'), ...files },
      { asr: { mine: 'asr/*' } },
    ),
  ).rejects.toThrow(message);
});
