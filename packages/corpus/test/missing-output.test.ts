import { expect, test } from 'vitest';
import { csv, folderWith } from '../../../fixtures/files.ts';
import { loadCorpus } from '../src/index.ts';

const TABLE = csv('id,recording,start,end,text', 'u1,r1,0,1,yes', 'u2,r2,0,1,no', 'u3,r2,2,3,maybe');
const SRT = '1\n00:00:00,000 --> 00:00:01,000\nyes\n';

async function check(files, settings) {
  const folder = folderWith({ 'u.csv': TABLE, ...files });
  const corpus = await loadCorpus({ utterances: 'u.csv', asr: { w: 'asr/*' }, ...settings }, folder);
  corpus.log.stopOnProblems();
  return corpus.utterances.map(({ heard }) => heard[0]);
}

test.each([
  ["a recording's file", { 'asr/r1.srt': SRT }, /2 of 3 utterances: all of the recording "r2"/],
  ["a clip's file", { 'asr/u1.txt': 'yes', 'asr/u2.txt': 'no' }, /1 of 3 utterances: "u3"/],
  ['an id', { 'asr/all.csv': csv('id,text', 'u1,yes', 'u3,maybe') }, /1 of 3 utterances: "u2"/],
])('a recogniser that lacks %s stops the run', async (_, files, message) => {
  await expect(check(files)).rejects.toThrow(message);
});

test.each([
  [{ 'asr/r1.srt': SRT, 'asr/r2.srt': '' }],
  [{ 'asr/r1.srt': SRT, 'asr/r2.json': '' }],
  [{ 'asr/u1.txt': 'yes', 'asr/u2.txt': '', 'asr/u3.txt': '' }],
  [{ 'asr/all.csv': csv('id,text', 'u1,yes', 'u2,', 'u3,NA') }],
])('an empty file or cell means that it heard nothing: %j', async (files) => {
  expect(await check(files)).toEqual(['yes', '', '']);
});

test('rows that are left out need no output', async () => {
  expect(await check({ 'asr/r1.srt': SRT }, { where: { recording: 'r1' } })).toEqual(['yes']);
});

test('two different outputs for one utterance stop the run', async () => {
  const table = csv('id,text', 'u1,yes', 'u2,no', 'u3,a', 'u3,b');
  await expect(check({ 'asr/all.csv': table })).rejects.toThrow(/row 5: it gives a second, different output/);
});
