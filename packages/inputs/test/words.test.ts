import { join } from 'node:path';
import { loadStudy } from '@noisegrid/study';
import { expect, test } from 'vitest';
import { csv, folderWith } from '../../../fixtures/files.ts';
import { commonSubstitutions, openCorpus } from '../src/index.ts';
import { errorsWithoutFillers, recogniserErrors } from '../src/survey/words.ts';

async function open(rows, corpus = {}, fields = {}) {
  const folder = folderWith({ 'talk.csv': csv('text,asr', ...rows) });
  const study = await loadStudy({ corpus: { utterances: join(folder, 'talk.csv'), ...corpus } });
  return openCorpus({ ...study, ...fields });
}

const OVERLAPS = ['fine [laughs],Fine.', 'we [could try] it,We could try it.', 'so lo:ng,So long.'];

test('brackets that may hold speech stop the run once', async () => {
  const { corpus } = await open(OVERLAPS);
  expect(corpus.log.problems).toEqual([
    {
      file: expect.stringContaining('talk.csv'),
      row: 3,
      cause: expect.stringMatching(/"\[could try\]".*2 rows/),
      fix: expect.stringMatching(/corpus\.marks.*jefferson.*chat.*remove/),
    },
  ]);
});

test('marks apply to the transcript, and spellings to both sides', async () => {
  const { corpus, words, heard } = await open(OVERLAPS, {
    marks: 'jefferson',
    spellings: { 'so long': 'bye' },
  });
  expect(corpus.log.problems).toEqual([]);
  expect(words.slice(1)).toEqual([['we', 'could', 'try', 'it'], ['bye']]);
  expect(heard[0].slice(1)).toEqual(words.slice(1));
});

test('words as written need no marks and are not respelled', async () => {
  const { corpus, words } = await open(
    ['OK [could try] 5,x'],
    { spellings: { ok: 'fine' } },
    { asWritten: true },
  );
  expect([corpus.log.problems, words]).toEqual([[], [['ok', '5']]]);
});

test("a recogniser's words in brackets are left out with a notice", async () => {
  const { corpus, heard } = await open(['go on,Go (door creaks) on', 'yes,[BLANK_AUDIO]']);
  expect(heard).toEqual([[['go', 'on'], []]]);
  expect(corpus.log.notices.join()).toMatch(/In 1 of the utterances, the recogniser "asr"/);
});

test('errors without fillers leave out hesitations, but not answers', async () => {
  const survey = await open(['umm try uh this,Try this.', 'uh-huh mm-hmm,um']);
  expect(recogniserErrors(survey, 0, 0)).toMatchObject({ deletions: 2, words: 4 });
  expect(errorsWithoutFillers(survey, 0, 0)).toEqual({
    substitutions: 0,
    deletions: 0,
    insertions: 0,
    words: 2,
  });
  expect(errorsWithoutFillers(survey, 0, 1)).toMatchObject({ deletions: 3, words: 3 });
});

test('the commonest substitutions come first', async () => {
  const survey = await open(['the loop,the soup', 'a loop here,a soup hear', 'run it,ran it now']);
  expect(commonSubstitutions(survey, 0, 2)).toEqual([
    { said: 'loop', heard: 'soup', count: 2 },
    { said: 'here', heard: 'hear', count: 1 },
  ]);
});
