import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { encodeWav, shellWord } from '@noisegrid/corpus';
import { beforeAll, expect, test } from 'vitest';
import { csv, folderWith, tone } from '../../../fixtures/files.ts';
import { noisegrid, read, succeed, summaryOf } from './cli.ts';

const NAMES = ['Wilhelmina', 'Barnaby', 'Ottoline', 'Casimir'];

/** Each group is named after a child, and the first child also speaks once in the second group. */
const TABLE = csv(
  'group,speaker,label,text',
  ...Array.from({ length: 80 }, (_, row) => {
    const agrees = row % 8 < 4;
    return [
      NAMES[row % 4],
      NAMES[row === 1 ? 0 : row % 4],
      agrees ? 'agree' : 'doubt',
      row === 0 ? 'yes purple zebra' : `${agrees ? 'yes' : 'no'} indeed`,
    ];
  }),
);
const QUICK = ['--wer', '0,0.2', '--workers', '1', '--out', 'run'];

/** A folder with a study whose table lies elsewhere, and its audit, sweep and exported model in `run`. */
let finished;
let elsewhere;
beforeAll(async () => {
  elsewhere = folderWith({ 'Barnaby.csv': TABLE });
  const corpus = {
    utterances: join(elsewhere, 'Barnaby.csv'),
    seats: { Wilhelmina: 'left' },
    where: { speaker: { not: [] } },
  };
  finished = folderWith({
    'study.yaml': JSON.stringify({
      corpus,
      by: 'speaker',
      models: 'text',
      training: 'mixed',
      fit: { epochs: 2 },
    }),
  });
  await succeed(['audit', 'study.yaml', '--workers', '1', '--out', 'run'], { cwd: finished });
  await succeed(['sweep', 'study.yaml', ...QUICK], { cwd: finished });
  await succeed(['export', 'run', '--model', 'text', '--workers', '1'], { cwd: finished });
});

function copy() {
  const cwd = folderWith();
  cpSync(finished, cwd, { recursive: true });
  return cwd;
}

test("reports and summaries name their study and date, and hold no speaker's name and no outside path", () => {
  for (const name of [
    'report.html',
    'summary.json',
    'audit.html',
    'audit.json',
    'models/text-mixed/README.md',
  ]) {
    const text = read(finished, 'run', name);
    expect(text, name).not.toMatch(new RegExp([...NAMES, 'case-', 'noisegrid-test'].join('|'), 'i'));
    expect(text, name).toMatch(/study\.yaml[^]{1,20}\d{4}-\d\d-\d\d/);
  }
});

test('an exported model holds only words that several groups used', () => {
  const model = read(finished, 'run/models/text-mixed/model.json');
  expect(model).toContain('"yes indeed"');
  expect(model).not.toMatch(/purple|zebra/);
});

test('clean removes the words and nothing else, and the report is drawn as before', async () => {
  const cwd = copy();
  const tasks = join(cwd, 'run', 'tasks');
  writeFileSync(join(tasks, 'notes.txt'), 'mine');
  const holdsWords = () =>
    readdirSync(tasks).some(
      (name) =>
        name.endsWith('.gz') &&
        /zebra|Wilhelmina/.test(gunzipSync(readFileSync(join(tasks, name))).toString()),
    );
  expect(holdsWords()).toBe(true);
  await succeed(['clean', 'run'], { cwd });
  await succeed(['report', 'run'], { cwd });
  expect([holdsWords(), read(tasks, 'notes.txt'), existsSync(join(cwd, 'run', 'previous'))]).toEqual([
    false,
    'mine',
    false,
  ]);
  expect(read(cwd, 'run', 'report.html')).toBe(read(finished, 'run', 'report.html'));
  expect((await noisegrid(['clean', '.'], { cwd })).stderr).toMatch(/not a run folder/);
});

test('results that the user edited are set aside, not replaced', async () => {
  const cwd = copy();
  appendFileSync(join(cwd, 'run', 'results.csv'), 'my note\n');
  expect((await succeed(['sweep', 'study.yaml', ...QUICK], { cwd })).stderr).toMatch(
    /a changed results.csv, now in run.previous.1/,
  );
  expect(readdirSync(join(cwd, 'run/previous/1'))).toEqual(['results.csv']);
  expect(read(cwd, 'run/previous/1/results.csv')).toMatch(/my note\n$/);
  expect(read(cwd, 'run/audit.html') + read(cwd, 'run/models/text-mixed/README.md')).not.toMatch(/Stale:/);
});

test('an audit and a model beside newer results say that they are stale, and so do results beside a newer audit', async () => {
  const cwd = copy();
  const studyOf = (table) =>
    writeFileSync(
      join(cwd, 'study.yaml'),
      JSON.stringify({
        corpus: { utterances: table },
        models: 'text',
        training: 'clean',
        fit: { epochs: 1 },
      }),
    );
  writeFileSync(join(cwd, 't.csv'), TABLE.replace('purple', 'green'));
  studyOf('t.csv');
  await succeed(['sweep', 'study.yaml', ...QUICK], { cwd });
  for (const name of ['audit.html', 'audit.json', 'models/text-mixed/README.md'])
    expect(read(cwd, 'run', name), name).toMatch(/Stale: /);
  expect(
    (await succeed(['predict', 'run/models/text-mixed', 't.csv', '--workers', '1'], { cwd })).stderr,
  ).toMatch(/Stale: this model/);

  writeFileSync(join(cwd, 't.csv'), TABLE);
  await succeed(['audit', 'study.yaml', '--workers', '1', '--out', 'run'], { cwd });
  expect([
    read(cwd, 'run', 'report.html').includes('Stale: '),
    summaryOf(join(cwd, 'run')).origin.stale,
  ]).toEqual([true, expect.stringMatching(/Run the sweep again/)]);
});

test("the user's own problems.txt stays, and ours goes once the problems do", async () => {
  const cwd = folderWith({ 'problems.txt': 'mine', 't.csv': csv('text,audio', 'hi,gone.wav') });
  const audit = () => noisegrid(['audit', 't.csv', '--workers', '1', '--out', '.'], { cwd });
  await audit();
  expect(read(cwd, 'problems-2.txt')).toMatch(/gone.wav/);
  writeFileSync(join(cwd, 'gone.wav'), encodeWav(tone(1)));
  expect([(await audit()).code, read(cwd, 'problems.txt'), existsSync(join(cwd, 'problems-2.txt'))]).toEqual([
    0,
    'mine',
    false,
  ]);
});

test.each([
  [['predict', 'run/models/text-mixed', 'results.csv', '--out', 'results.csv'], /the study reads this file/],
  [['predict', 'run/models/text-mixed', 'results.csv', '--out', 'mine.csv'], /predict did not write it/],
  [['sweep', 'results.csv', '--out', '.'], /the study reads this file/],
  [['sweep', 'results.csv', '--out', 'mine.csv'], /mine.csv: a file is there, where a folder is needed/],
  [['corrupt', 'results.csv', '--out', 'mine.csv'], /a file is there/],
  [['simulate', 'mine.csv'], /a file is there/],
])('an output never takes the place of a file of the user: %j', async (args, message) => {
  const cwd = copy();
  for (const name of ['results.csv', 'mine.csv']) writeFileSync(join(cwd, name), TABLE);
  const { code, stderr } = await noisegrid([...args, '--workers', '1'], { cwd });
  expect([code, stderr, read(cwd, 'results.csv'), read(cwd, 'mine.csv')]).toEqual([
    2,
    expect.stringMatching(message),
    TABLE,
    TABLE,
  ]);
});

test('a reader that closes the pipe gets no stack trace', async () => {
  const running = noisegrid(['report', 'run'], { cwd: copy() });
  running.child.stdout.destroy();
  expect(await running).toMatchObject({ code: 0, stderr: '' });
});

test('a suggested word pastes into a POSIX shell and into a Windows one', () => {
  const words = ['plain.csv', String.raw`C:\my data\study.yaml`, 'text,late', "it's $5"];
  expect(words.map((word) => shellWord(word, 'linux'))).toEqual([
    'plain.csv',
    String.raw`'C:\my data\study.yaml'`,
    'text,late',
    String.raw`'it'\''s $5'`,
  ]);
  expect(words.map((word) => shellWord(word, 'win32'))).toEqual([
    'plain.csv',
    String.raw`"C:\my data\study.yaml"`,
    '"text,late"',
    "'it''s $5'",
  ]);
});

test.skipIf(process.platform === 'win32')(
  "the user's --array limits the shards, and there is one merge",
  async () => {
    const cwd = copy();
    writeFileSync(join(cwd, 'sbatch'), '#!/bin/sh\necho "$@" >> calls\necho 7\n', { mode: 0o755 });
    const submit = (...options) =>
      noisegrid(['sweep', 'study.yaml', '--slurm', '16', '--', ...options], {
        cwd,
        env: { PATH: `${cwd}:${process.env.PATH}` },
      });
    await submit('--array=1-16%4', '-p', 'short');
    await submit('-a', '3,5');
    const arrays = read(cwd, 'calls')
      .trim()
      .split('\n')
      .map((call) => call.match(/(?<= )(--array=\S+|-a|-p short)(?= )/g));
    expect(arrays).toEqual([['-p short', '--array=1-16%4'], ['-p short'], ['--array=3,5'], null]);
    expect((await submit('--array=0-15')).stderr).toMatch(/does not fit 16 shards/);
  },
);
