import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { csv, folderWith, openFace } from '../../../fixtures/files.ts';
import { corpusSchema, loadCorpus, writeStudyFile } from '../src/index.ts';
import { ELAN, WHISPER } from './samples.ts';

async function init(files) {
  const folder = folderWith(files);
  const { file, needs } = await writeStudyFile(folder);
  const text = readFileSync(file, 'utf8');
  const settings = corpusSchema.parse(parse(text).corpus);
  return { folder, text, needs: needs.join('\n'), settings, corpus: await loadCorpus(settings, folder) };
}

test('transcripts, audio, tracks and ASR output are matched by name, and what is unknown is listed', async () => {
  const pair = (number) => ({
    [`elan/pair${number}.eaf`]: ELAN,
    [`audio/Pair_0${number}_mic.WAV`]: '',
    [`openface/pair${number}.csv`]: openFace(2, () => [{}]),
    [`whisper/pair${number}.json`]: WHISPER,
  });
  const { settings, needs, corpus, text, folder } = await init({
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
  for (const need of [/"spare"/, /left and right.*"ana", "ben"/, /4 of 6 utterances have no label/])
    expect([needs, text]).toEqual([expect.stringMatching(need), expect.stringMatching(need)]);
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
