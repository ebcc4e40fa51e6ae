import { cpSync, existsSync, readdirSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { fileWith, folderWith, readCsv } from '../../../fixtures/files.ts';
import { noisegrid, read, smallStudy, succeed, summaryOf } from './cli.ts';

let study;
let base;
let printed;
const FEW = ['--models', 'text,early:text+face', '--training', 'clean'];
const sweep = (out, ...flags) => succeed(['sweep', study, '--out', out, '--workers', '1', ...flags]);

function copyOfBase() {
  const folder = folderWith();
  cpSync(base, folder, { recursive: true });
  return folder;
}

const rowsOf = (run) => read(run, 'results.csv').split('\n');

beforeAll(async () => {
  [study, base] = [await smallStudy(), folderWith()];
  printed = await sweep(base, '--workers', '2');
});

test('a sweep leads with its verdict, and writes a row for each cell that a model reads', () => {
  expect(printed.stdout).toMatch(/^This corpus is synthetic[^]*report.html\n$/);
  expect(printed.stderr).toMatch(/80 cells, \d+ fits to do: about \d+ s and \d+ MB on 2 workers/);
  expect(rowsOf(base)[0]).toMatch(
    /^model,training,wer,snr,face,measured_wer,measured_snr,n,accuracy,macro_f1,macro_f1_low,macro_f1_high,precision_conflict,recall_conflict,f1_conflict,/,
  );
  const rows = readCsv(join(base, 'results.csv'));
  expect(
    ['text', 'audio', 'face', 'late'].map((name) => rows.filter(({ model }) => model === name).length),
  ).toEqual([10, 8, 8, 160]);
  expect(rows.find(({ model }) => model === 'audio')).toMatchObject({
    wer: '',
    snr: 'Inf',
    face: '',
    n: '120',
  });
  expect(read(base, 'results.csv') + read(base, 'summary.json')).not.toMatch(/NaN|undefined/);
  expect(Object.keys(summaryOf(base).timing.stages)).toEqual(
    expect.arrayContaining(['training', 'scoring', 'audio features']),
  );
});

test("the linear models' scores come first, and are those of the results", async () => {
  const out = copyOfBase();
  const { stderr } = await sweep(out, '--models', 'early:text+audio,linear:text', '--training', 'clean');
  const row = readCsv(join(out, 'results.csv')).find(({ model }) => model === 'linear:text');
  expect(stderr).toContain(`linear:text, trained clean, scores ${Number(row.macro_f1).toFixed(3)} (`);
});

test('results hold no transcript text', () => {
  const lines = readCsv(join(study, '..', 'utterances.csv'))
    .map(({ text }) => text)
    .filter(({ length }) => length > 20);
  const outputs = ['report.html', 'summary.json', 'results.csv'].map((name) => read(base, name)).join();
  expect([lines.length > 20, lines.filter((line) => outputs.includes(line))]).toEqual([true, []]);
});

test('one worker, other models and other cells give the same bytes', async () => {
  const out = folderWith();
  await sweep(
    out,
    '--wer',
    '0.3',
    '--snr',
    '10,clean',
    '--face',
    'listener',
    '--models',
    'adaptive,cross-attention,tensor,late,early',
  );
  expect([rowsOf(out).length, rowsOf(base)]).toEqual([22, expect.arrayContaining(rowsOf(out))]);
});

test('the same command again runs nothing, a truncated task runs again, and a new model runs alone', async () => {
  const out = copyOfBase();
  await sweep(out);
  expect([summaryOf(out).timing.tasksRun, existsSync(join(out, 'previous'))]).toEqual([0, false]);
  truncateSync(join(out, 'tasks', `${summaryOf(out).models[0].tasks[0][0]}.cbor.gz`), 20);
  await sweep(out);
  expect([summaryOf(out).timing.tasksRun, rowsOf(out)]).toEqual([1, rowsOf(base)]);
  await sweep(out, '--models', 'late:text+face');
  expect(Object.keys(summaryOf(out).timing.stages)).toEqual(['scoring', 'statistics and report']);
});

test('other settings never mix with or overwrite old results, which still open', async () => {
  const out = copyOfBase();
  expect((await sweep(out, ...FEW, '--seed', '2')).stderr).toMatch(/now in .*previous\/1/);
  expect([rowsOf(join(out, 'previous', '1')), rowsOf(base).includes(rowsOf(out)[10])]).toEqual([
    rowsOf(base),
    false,
  ]);
  rmSync(join(out, 'previous', '1', 'report.html'));
  await succeed(['report', join(out, 'previous', '1')]);
  expect(read(out, 'previous', '1', 'report.html')).toBe(read(base, 'report.html'));
});

test("a cell's predictions add up to its row, and splits to the whole", async () => {
  const out = copyOfBase();
  await sweep(
    out,
    '--models',
    'late',
    '--training',
    'mixed',
    '--predictions',
    'wer=0.2,snr=10,face=speaker',
    '--by',
    'face_condition',
  );
  const isCell = ({ wer, snr, face }) => [wer, snr, face].join() === '0.2,10,speaker';
  const predictions = readCsv(join(out, 'predictions.csv'));
  expect([new Set(predictions.map(({ id }) => id)).size, predictions.every(isCell)]).toEqual([120, true]);
  const right = predictions.filter(({ label, predicted }) => label === predicted).length;
  expect(120 * readCsv(join(out, 'results.csv')).find(isCell).accuracy).toBeCloseTo(right, 3);
  expect(
    readCsv(join(out, 'results-by.csv'))
      .filter(isCell)
      .reduce((sum, { n, accuracy }) => sum + n * accuracy, 0),
  ).toBeCloseTo(right, 3);
});

test('shards share their features, a merge names what is missing or foreign, and the bytes are those of one machine', async () => {
  const out = folderWith();
  const own = (...flags) => noisegrid(['sweep', study, '--out', out, ...FEW, '--workers', '1', ...flags]);
  expect((await Promise.all([own('--shard', '1/3'), own('--shard', '2/3')])).map(({ code }) => code)).toEqual(
    [0, 0],
  );
  const receipts = [1, 2].map((index) => JSON.parse(read(out, 'shards', `${index}-of-3.json`)));
  expect(receipts[0].tasks.run + receipts[1].tasks.run).toBe(readdirSync(join(out, 'tasks')).length);
  expect(await own('--merge', '3')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/shard 3\/3 is missing/),
  });
  await own('--shard', '3/3', '--wer', '0');
  expect(await own('--merge', '3')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/shard 3\/3 belongs to other/),
  });
  await own('--shard', '3/3');
  await own('--merge', '3');
  expect([summaryOf(out).timing.tasksRun, rowsOf(base)]).toEqual([0, expect.arrayContaining(rowsOf(out))]);
});

test('Ctrl-C drains, and says how to resume', async () => {
  const out = folderWith();
  const running = noisegrid(['sweep', study, '--out', out, ...FEW]);
  running.child.stderr.once('data', () => running.child.kill('SIGINT'));
  expect(await running).toMatchObject({
    code: 130,
    stderr: expect.stringMatching(/To resume:\n {2}noisegrid sweep .* --models text,early/),
  });
  await sweep(out, ...FEW);
  expect(rowsOf(base)).toEqual(expect.arrayContaining(rowsOf(out)));
});

test('a dry run trains and writes nothing', async () => {
  const cwd = folderWith();
  const { stdout } = await succeed(
    ['sweep', study, '--dry-run', '--workers', '1', '--training', 'matched', '--models', 'text,late,early'],
    { cwd },
  );
  // Two folds of 80 early fusions, and of 5 + 4 + 4 classifiers.
  expect([stdout, readdirSync(cwd)]).toEqual([expect.stringMatching(/^80 cells, 186 fits to do: about/), []]);
});

test('without native code, the WebAssembly runtime is used, and said so once', async () => {
  const { stderr } = await succeed(
    ['sweep', study, '--models', 'text', '--training', 'clean', '--workers', '1'],
    {
      node: ['--no-addons'],
    },
  );
  expect(stderr.match(/WebAssembly/g)).toHaveLength(1);
});

test.each([
  [['sweep', 'absent.csv'], /absent.csv: no such file/],
  [['sweep', fileWith('t.csv', 'text\nhi\n'), '--wer', '0:1:0'], /step of zero/],
  [['sweep', fileWith('t.csv', 'text\nhi\n')], /2 problems:\n.*no row has a label.*\n.*names no groups/],
  [['sweep', 'a.csv', '--workers', 'many'], /must be a number/],
  [['report', '.'], /no finished run/],
])('bad input exits with 2 and no stack trace: %j', async (args, message) => {
  const { code, stderr } = await noisegrid(args);
  expect([code, stderr, /\n\s+at /.test(stderr)]).toEqual([2, expect.stringMatching(message), false]);
});
