import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { csv, folderWith, tone } from '../../../fixtures/files.ts';
import { encodeWav, hashFile, InputError, loadCorpus, readAudio, readText } from '../src/index.ts';

test.each([
  ['NFD', 'NFC'],
  ['NFC', 'NFD'],
])('names stored as %s are found when typed as %s', async (stored, typed) => {
  const folder = folderWith({
    ['séances/été.csv'.normalize(stored)]: csv('id,text,audio', 'zoé,hi,zoé.wav').normalize(typed),
    ['séances/zoé.wav'.normalize(stored)]: encodeWav(tone(0.1)),
    [join('séances'.normalize(stored), 'écrit'.normalize(typed), 'zoé.txt'.normalize(stored))]: 'high',
    ['vectors/zoé.csv'.normalize(stored)]: csv('name,a,b', 'unknown,1,2'),
  });
  const settings = {
    utterances: 'séances/été.csv'.normalize(typed),
    asr: { w: 'séances/écrit/zoé*'.normalize(typed) },
    vectors: { audio: 'vectors/*.csv' },
  };
  const { utterances, vectors, log } = await loadCorpus(settings, folder);
  expect(log.problems).toEqual([]);
  expect(utterances[0].heard).toEqual(['high']);
  expect(await readAudio(utterances[0].audio.file)).toHaveLength(1600);
  expect(vectors.audio.get(Infinity).values).toContain(2);
});

test.skipIf(process.platform === 'win32').each([
  ['.', /this is a folder/],
  ['loop', /leads back to itself/],
  ['x'.repeat(300), /name is too long/],
])('the path %# is bad input to every reader', async (name, message) => {
  const folder = folderWith();
  symlinkSync('loop', join(folder, 'loop'));
  for (const read of [readText, readAudio, hashFile]) {
    const error = await read(join(folder, name)).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  }
});
