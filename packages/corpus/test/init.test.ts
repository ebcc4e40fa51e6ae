import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { csv, folderWith, openFace } from '../../../fixtures/files.ts';
import { corpusSchema, loadCorpus, writeStudyFile } from '../src/index.ts';
import { ELAN, WHISPER } from './samples.ts';

async function init(files) {
  const folder = folderWith(files);
  const { file, needs, notes } = await writeStudyFile(folder);
  const text = readFileSync(file, 'utf8');
  const settings = corpusSchema.parse(parse(text).corpus);
  return {
    folder,
    text,
    needs: needs.join('\n'),
    notes: notes.join('\n'),
    settings,
    corpus: await loadCorpus(settings, folder),
  };
}

test('transcripts, audio, tracks and ASR output are matched by name, and what is unknown is listed', async () => {
  const pair = (number) => ({
    [`elan/pair${number}.eaf`]: ELAN,
    [`audio/Pair_0${number}_mic.WAV`]: '',
    [`openface/pair${number}.csv`]: openFace(2, () => [{}]),
    [`whisper/pair${number}.json`]: WHISPER,
  });
  const { settings, needs, notes, corpus, text, folder } = await init({
    ...pair(1),
    ...pair(10),
    'audio/spare.wav': '',
    'package.json': '{}',
  });
  expect(settings).toEqual({
    utterances: 'elan/*.eaf',
    labels: { tier: ['codes'] },
    asr: { 'whisper-json': 'whisper/*.json' },
    recordings: [1, 10].map((number) => ({
      recording: `pair${number}`,
      audio: `audio/Pair_0${number}_mic.WAV`,
      openface: `openface/pair${number}.csv`,
    })),
  });
  expect(corpus.log.problems).toEqual([]);
  for (const need of [/left and right.*"ana", "ben"/, /4 of 6 utterances have no label/])
    expect([needs, text]).toEqual([expect.stringMatching(need), expect.stringMatching(need)]);
  expect(notes).toMatch(/"spare"/);
  await expect(writeStudyFile(folder)).rejects.toThrow(/never overwrites/);
  expect(readFileSync(`${folder}/study.yaml`, 'utf8')).toBe(text);
});

test("a spreadsheet's own column names, and clips named after its ids", async () => {
  const table = csv('Utterance ID;Dyad;Student;Code;Transcript', 'a1;1;x;Other;hi', 'a2;2;y;Conflict;no');
  const { settings, corpus } = await init({
    'coding.csv': table,
    'clips/a1.wav': '',
    'clips/a2.wav': '',
    'video.mp4': '',
  });
  expect(settings).toMatchObject({
    utterances: 'coding.csv',
    columns: { group: 'dyad', label: 'code', text: 'transcript' },
    clips: { audio: 'clips/{id}.wav' },
  });
  expect(corpus.utterances).toMatchObject([
    { id: 'a1', group: '1', audio: { alone: true } },
    { label: 'conflict' },
  ]);
});

test('a file for each speaker is grouped by the name that they share', async () => {
  const files = Object.fromEntries(
    ['p1_ana', 'p1_ben', 'p2_cy', 'p2_di'].map((name) => [
      `${name}.csv`,
      csv('speaker,label,text', `${name},a,hi`),
    ]),
  );
  expect((await init(files)).corpus.utterances.map(({ group }) => group)).toEqual(['p1', 'p1', 'p2', 'p2']);
});

test('a folder with no utterances is refused', async () => {
  await expect(writeStudyFile(folderWith({ 'a.wav': '' }))).rejects.toThrow(/no table of utterances/);
});

const lines = (meeting) =>
  Array.from({ length: 12 }, (_, line) => `we put block ${meeting}${line} on shelf ${line}${meeting} now`);
const meeting = (name, edit = (text) => text) =>
  csv(
    'speaker,start,end,label,text',
    ...lines(name).map((text, line) => [
      line % 2 ? 'ida' : 'jo',
      line,
      line + 1,
      line % 3 ? 'a' : 'b',
      edit(text),
    ]),
  );
const captions = (texts) =>
  `WEBVTT\n\n${texts.map((text, line) => `00:${10 + line}.000 --> 00:${11 + line}.000\n${text}\n`).join('\n')}`;

test('one copy of each meeting is used, whatever the others are called', async () => {
  const copies = (name, number) => [
    [`coded/${name}.csv`, meeting(name)],
    [`backup/session${number}.csv`, meeting(name, (text) => text.replace('now', 'Now. Um'))],
    [`captions/${name}.vtt`, captions(lines(name))],
  ];
  const files = { ...Object.fromEntries(['x', 'y', 'z'].flatMap(copies)), 'more/w.csv': meeting('w') };
  const { settings, notes, needs } = await init(files);
  expect(settings).toEqual({ utterances: ['coded/x.csv', 'coded/y.csv', 'coded/z.csv', 'more/w.csv'] });
  expect([notes, needs]).toEqual([expect.stringMatching(/copies of the same talk: 6 files/), '']);
});

test('actors who read the same sentence are no copies', async () => {
  const table = (actor) =>
    csv('speaker,label,text', `${actor},glad,the dog is at the door`, `${actor},sad,the dog is at the door`);
  const { corpus } = await init({ 'ida/takes.csv': table('ida'), 'jo/takes.csv': table('jo') });
  expect(corpus.utterances).toHaveLength(4);
});

test("a person's captions are the transcript, and a recogniser's formats count once", async () => {
  const { settings } = await init({
    'out/p1.json': JSON.stringify({ segments: [{ start: 10, end: 11, text: 'turn it off please' }] }),
    'out/p1.tsv': 'start\tend\ttext\n10000\t11000\tturn it off please\n',
    'out/p1.vtt': captions(['turn it off please']),
    'typed/p1.vtt': captions(['turn it over']),
  });
  expect(settings).toEqual({ utterances: 'typed/p1.vtt', asr: { 'out-json': 'out/p1.json' } });
});

test('coders, a roster, unused columns and marks are found', async () => {
  const rows = Array.from({ length: 6 }, (_, row) => [
    row % 3,
    row % 2 ? 'ida' : 'jo',
    row % 2 ? 'a' : 'b',
    'a',
    'calm',
    'Kim',
    row / 7,
    'so:o [what]',
  ]);
  const { settings, notes, needs } = await init({
    'talk.csv': csv('pair,speaker,coder 1,coder 2,mood,partner name,pace,text', ...rows),
    'children.csv': csv('name,dialect', 'Ida,north', 'Jo,south'),
  });
  expect(settings).toMatchObject({ columns: { label: ['coder 1', 'coder 2'] }, speakers: 'children.csv' });
  expect(notes).toMatch(
    /not used: "mood", "partner name", "pace". Of these, "mood" could .* "partner name" could be columns.speaker/,
  );
  expect(needs).toMatch(/"marks: jefferson".*\n.*kappa.*labels.disagree/);
});

test('a repeated problem is said once, with a count', async () => {
  const files = ['w', 'x', 'y', 'z'].flatMap((name) => [
    [`${name}.csv`, meeting(name)],
    [`${name}.eaf`, '<'],
  ]);
  const { needs } = await init({ ...Object.fromEntries(files), 'w.wav': '' });
  expect(needs.split('\n')).toEqual([
    expect.stringMatching(/No audio file is named after 3 of 4 recordings/),
    expect.stringMatching(/w.eaf.*And 3 more like it/),
  ]);
});
