import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { compareText, encodeWav } from '@noisegrid/corpus';
import { writeAudioTasks } from '@noisegrid/inputs';
import { describe, expect, test } from 'vitest';
import { csv, fileWith, fixture, folderWith, joined, silence, tone } from '../../../fixtures/files.ts';
import { chooseModels, estimateSweep, executeSweep, fitWhole, goalsOf } from '../src/index.ts';
import { batchesOf } from '../src/models/external/input-files.ts';
import { readProbabilities } from '../src/models/external/output-file.ts';
import { plan, run, talk } from './corpora.ts';

const SMALL = { folds: { count: 2 }, grid: { wer: [0, 0.5] } };

/** The settings of a model "mine", and what each of its runs was given. */
function spy(settings = {}) {
  const kept = folderWith();
  const command = [process.execPath, fixture('nearest-mean.mjs'), kept];
  const runs = () =>
    readdirSync(kept).map((name) => JSON.parse(readFileSync(join(kept, name, 'given.json'))));
  return {
    study: { ...SMALL, models: 'mine', external: { mine: { reads: 'text', command, ...settings } } },
    runs,
  };
}

const withCommand = (command) => ({
  ...SMALL,
  models: 'mine',
  external: { mine: { reads: 'text', command } },
});

test('a command runs once for each fold and training, and is given only what it may see', async () => {
  const { study, runs } = spy();
  const rows = talk(60).map((row, place) => ({
    ...row,
    speaker: 'Maria',
    asr: 'misheard',
    text: place ? row.text : '',
  }));
  rows[1].text = '=sum -yes';
  const settings = {
    training: ['clean', 'mixed'],
    predictions: { wer: 0.5 },
    noise: { normalise: false },
    seed: 7,
  };
  const { summary, results } = await run(rows, { ...study, ...settings });
  expect(results[0].surface.values[0]).toBeGreaterThan(0.9);
  expect(summary.recognisers[0].scores[0].score.value).toBeLessThan(0.5);

  expect(runs()).toHaveLength(4);
  for (const { train, test: tested, paths, mode, seed } of runs()) {
    expect(Object.keys(train[0])).toEqual(['label', 'group', 'speaker', 'text']);
    expect(train[0].speaker).toMatch(/^\d+$/);
    expect(Object.keys(tested[0])).toEqual(['id', 'text']);
    const sentences = tested.map(({ text }) => text);
    expect(new Set(sentences).size).toBe(sentences.length);
    expect(sentences).toContain('misheard');
    expect([...train, ...tested].every(({ text }) => text)).toBe(true);
    expect(existsSync(dirname(paths[0]))).toBe(false);
    expect(seed).toBe('7');
    expect(process.platform === 'win32' || (mode & 0o777) === 0o700).toBe(true);
  }
  const sizes = runs()
    .map(({ train }) => train.length)
    .sort((a, b) => a - b);
  expect(sizes[0] + sizes[1]).toBe(59);
  expect(sizes[2]).toBeGreaterThan(7 * sizes[0]);
  expect(runs().flatMap((given) => given.test.map(({ text }) => text))).toContain('=sum -yes');
  expect(JSON.stringify(summary)).not.toContain(study.external.mine.command[2]);
  expect(JSON.stringify(summary)).not.toContain(fixture('.'));
});

test('matched training runs once for each level, on that level’s sentences', async () => {
  const { study, runs } = spy();
  const rows = talk(60);
  await run(rows, { ...study, training: 'matched' });
  const said = new Set(rows.map(({ text }) => text));
  const isClean = (table) => table.every(({ text }) => said.has(text));
  const kinds = runs().map((given) => [isClean(given.train), isClean(given.test)].join());
  expect(kinds.sort()).toEqual(['false,false', 'false,false', 'true,true', 'true,true']);
});

test('a model that does not train runs once in all', async () => {
  const { study, runs } = spy({ trains: false });
  const { results } = await run(talk(60), { ...study, training: ['clean', 'mixed', 'matched'] });
  expect(results).toHaveLength(3);
  expect(runs().map(({ train }) => train)).toEqual([[]]);
});

test('audio comes as the very mixtures, within the estimated disk', async () => {
  const { study, runs } = spy({ reads: 'audio' });
  const rows = talk(48).map(({ text: _, ...row }) => ({ ...row, audio: `${row.id}.wav` }));
  const clipOf = ({ label }, place) =>
    joined(silence(0.1), tone(0.3, label === 'other' ? 0.02 : 0.2, 200 + place));
  const files = Object.fromEntries(rows.map((row, place) => [row.audio, encodeWav(clipOf(row, place))]));
  const planned = await plan(rows, { ...study, grid: { snr: 'clean,5' }, noise: { audio: 'white' } }, files);
  const { scheduler, survey } = planned;
  const { diskMb } = await estimateSweep(planned, scheduler);
  const { results, summary } = await executeSweep(planned, scheduler);
  expect(results[0].surface.values[0]).toBe(1);
  expect(Object.keys(summary.timing.stages)).toContain('external models');
  expect(Object.keys(summary.timing.stages)).not.toContain('audio features');

  const out = folderWith();
  for (const snr of [Infinity, 5])
    await scheduler.all(await writeAudioTasks(survey, snr, (utterance) => join(out, `${snr}-${utterance}`)));
  const mixtures = readdirSync(out).map((name) => readFileSync(join(out, name), 'base64'));
  expect(
    runs()
      .flatMap(({ wavs }) => wavs)
      .sort(compareText),
  ).toEqual(mixtures.sort(compareText));
  expect(diskMb).toBe(Math.ceil((3 * 24 * 0.4 * 64_000) / 2 ** 20));
});

test('audio to be tested is split into batches of bounded size', () => {
  const inputs = [4, 5, 2, 12, 1].map((utterance) => ({ utterance }));
  expect(batchesOf(inputs, (bytes) => bytes, 10).map(({ length }) => length)).toEqual([2, 1, 1, 1]);
  expect(batchesOf(inputs)).toEqual([inputs]);
});

test('late fusion is the mean of its parts that have an input, and runs nothing again', async () => {
  const { study, runs } = spy();
  const rows = talk(60).map((row, place) => (place < 5 ? { ...row, text: '' } : row));
  const faces = csv('id,a', ...rows.slice(3, 50).map(({ id }, place) => [id, place % 7]));
  const models = ['mine', 'face', 'late:face+mine'];
  const settings = { ...study, models, corpus: { faces: { speaker: 'f.csv' } }, predictions: { wer: 0 } };
  const planned = await plan(rows, settings, { 'f.csv': faces });
  const { predictions } = await executeSweep(planned, planned.scheduler);
  expect(runs()).toHaveLength(2);
  for (const [fold, { test: utterances }] of planned.setups[0].folds.entries()) {
    const [mine, face, late] = [...predictions]
      .filter(([key]) => key.fold === fold)
      .map(([, shares]) => shares);
    for (const [row, utterance] of utterances.entries()) {
      const parts = [utterance >= 5 && mine, utterance >= 3 && utterance < 50 && face].filter(Boolean);
      const mean = parts.reduce((sum, shares) => sum + shares[2 * row] / parts.length, 0);
      expect(late[2 * row]).toBeCloseTo(parts.length > 0 ? mean : face[2 * row], 5);
    }
  }
  const scope = { ...planned.scope, models: planned.scope.models.slice(2) };
  await expect(fitWhole({ ...planned, scope }, {}, 'clean')).rejects.toThrow(
    /"late:mine\+face" cannot be exported/,
  );
});

test('tasks follow the command, the contents of its files and the order of the rows, but not the folder', async () => {
  async function keyOf(script, rows = talk(60), words = []) {
    const planned = await plan(rows, withCommand(['node', 'mine.mjs', ...words]), { 'mine.mjs': script });
    return goalsOf(planned)[0].key;
  }
  const first = await keyOf('1');
  expect(await keyOf('1')).toBe(first);
  expect(await keyOf('2')).not.toBe(first);
  expect(await keyOf('1', talk(60), ['--trees', 5])).not.toBe(first);
  expect(await keyOf('1', talk(60).toReversed())).not.toBe(first);
});

test('names: external models are defaults, and each part of a late fusion has a modality of its own', () => {
  const choices = { usable: ['text'], externals: { mine: { reads: 'text' }, ears: { reads: 'audio' } } };
  const names = (given, others) => chooseModels(given, { ...choices, ...others }).map(({ name }) => name);
  expect(names()).toContain('mine');
  expect(names()).not.toContain('ears');
  expect(names(['late:linear:face+mine'])).toEqual(['late:mine+linear:face']);
  expect(names(['late:face+ears+Mine'])).toEqual(['late:mine+ears+face']);
  expect(() => names(['late:mine+text'])).toThrow(/read text, text/);
  expect(() => names(['tensor:mine+face'])).toThrow(/no model/);
  expect(() => names(['text'], { externals: { late: { reads: 'text' } } })).toThrow(/external model "late"/);
});

test.each([
  [['no-such-program'], /external.mine: the program "no-such-program" was not found/],
  [[process.execPath, '-e', 'console.error("no luck"); process.exit(3)'], /exited with code 3[^]*no luck/],
  [
    [process.execPath, '-e', 'console.log("all done")'],
    /probabilities.csv of external.mine: .*not write[^]*all done/,
  ],
])('a command that fails stops the sweep with its own words: %#', async (command, message) => {
  await expect(run(talk(60), withCommand(command))).rejects.toThrow(message);
});

describe('the output', () => {
  const read = (text, required = ['a', 'B']) =>
    readProbabilities(fileWith('out.csv', text), { count: 2, classes: ['a', 'B'], required });

  test('may have any order, separator, letter case and other columns', async () => {
    expect([...(await read('"";b;ID;A\nx;0,25;2;0,75\ny;1e0;1.0;0\n'))]).toEqual([0, 1, 0.75, 0.25]);
  });

  test('may leave out a class that the training rows lack', async () => {
    expect([...(await read('id,a\n1,1\n2,0.99\n', ['a']))]).toEqual([1, 0, 1, 0]);
  });

  test.each([
    ['', /empty/],
    ['id,a\n1,1\n2,1', /no column "B"/],
    ['id,a,b\n1,1,0', /no row for the id "2"/],
    ['id,a,b\n1,1,0\n1,1,0', /"1" comes twice/, 3],
    ['id,a,b\n0,1,0\n1,1,0', /"0" is not in test.csv/, 2],
    ['id,a,b\n1,1,0\n2,nan,1', /of "a" is "nan"/, 3],
    ['id,a,b\n1,1,\n2,0,1', /of "B" is ""/, 2],
    ['id,a,b\n1,1.5,-0.5\n2,0,1', /of "B" is "-0.5"/, 2],
    ['id,a,b\n1,0.9,0.9\n2,0,1', /sum to 1.8/, 2],
  ])('is refused if it is %j', async (text, cause, row) => {
    const { problems } = await read(text).catch((error) => error);
    expect(problems[0].cause).toMatch(cause);
    expect(problems[0].row).toBe(row);
  });
});
