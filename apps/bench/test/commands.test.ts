import { appendFileSync, cpSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { fixture, folderWith, readCsv } from '../../../fixtures/files.ts';
import { defaultWorkers, limitsOf } from '../src/limits.ts';
import { noisegrid, read, smallStudy, succeed } from './cli.ts';

let study;
beforeAll(async () => void (study = await smallStudy(160)));

test('init, then audit', async () => {
  const cwd = folderWith();
  expect((await succeed(['init', dirname(study), '--out', 'mine.yaml'], { cwd })).stdout).toMatch(
    /160 utterances, 4 groups/,
  );
  expect((await succeed(['audit', 'mine.yaml', '--workers', '1'], { cwd })).stdout).toMatch(
    /160 synthetic utterances[^]*Audio noise[^]*Face tracking/,
  );
  expect(read(cwd, 'noisegrid-runs', 'mine', 'audit.csv')).toMatch(
    /^id,wer,snr,posterior_snr,face_condition,speaker_tracked,listener_tracked,/,
  );
});

test('export, then predict on a noisy copy, which is flagged; a changed corpus is not exported', async () => {
  const cwd = folderWith();
  cpSync(dirname(study), join(cwd, 'corpus'), { recursive: true });
  const run = (...args) => succeed([...args, '--workers', '1'], { cwd });
  await run(
    'sweep',
    'corpus/study.yaml',
    '--models',
    'adaptive',
    '--training',
    'clean',
    '--floor',
    '0',
    '--out',
    'run',
  );
  await run('export', 'run', '--model', 'adaptive', '--out', 'model');
  await run('corrupt', 'corpus/study.yaml', '--snr', '-15', '--face', 'speaker', '--out', 'noisy');
  await run('predict', 'model', 'corpus/study.yaml', '--out', 'clean.csv');
  await run('predict', 'model', 'noisy/study.yaml', '--out', 'noisy.csv');
  const [clean, noisy] = ['clean.csv', 'noisy.csv'].map((name) => readCsv(join(cwd, name)));
  const mean = (rows, column) => rows.reduce((sum, row) => sum + Number(row[column]), 0) / rows.length;
  expect([mean(clean, 'safe') > 0.98, mean(noisy, 'safe') < 0.05, mean(noisy, 'listener_tracked')]).toEqual([
    true,
    true,
    0,
  ]);
  expect(mean(noisy, 'weight_audio')).toBeLessThan(mean(clean, 'weight_audio') / 10);

  appendFileSync(join(cwd, 'corpus', 'utterances.csv'), 'extra,pair01,pair01a,1,2,other,hello\n');
  expect(await noisegrid(['export', 'run', '--model', 'adaptive', '--workers', '1'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/"utterances.csv" changed after the sweep/),
  });
});

test('profile gives rates, FLOPs and ops, and compares only like with like', async () => {
  const cwd = folderWith();
  const args = [
    'profile',
    '--models',
    'early',
    '--widths',
    '20,10,0',
    '--time',
    '5',
    '--engine',
    'onnx',
    '--out',
    '.',
  ];
  await succeed(args, { cwd });
  expect((await succeed([...args, '--against', 'profile.json'], { cwd })).stdout).toMatch(
    /cells ± \d+%[^]*New rate over old/,
  );
  const { timings, changes } = JSON.parse(read(cwd, 'profile.json'));
  const products = 2 * (30 * 128 + 128 * 128 + 128 * 3);
  expect([
    timings.map(({ work }) => work),
    changes.length,
    Math.round((10 * timings[0].flops) / products),
  ]).toEqual([['prediction', 'training', 'grid'], 3, 10]);
  expect(await noisegrid([...args, '--against', 'profile.json', '--batch', '8'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/other sizes/),
  });
});

test('a run and a model of format 1 still open', async () => {
  const cwd = folderWith();
  cpSync(fixture('format-1'), cwd, { recursive: true });
  const [first] = readCsv(join(cwd, 'run', 'results.csv'));
  expect((await succeed(['report', 'run'], { cwd })).stdout).toContain(
    `${Number(first.macro_f1).toFixed(3)} (${Number(first.macro_f1_low).toFixed(3)} to`,
  );
  await succeed(['predict', 'model', 'talk.csv', '--out', 'now.csv'], { cwd });
  const chances = (name) => readCsv(join(cwd, name)).map((row) => Number(row.p_conflict));
  expect(chances('now.csv')).toEqual(chances('labels.csv').map((value) => expect.closeTo(value, 4)));
});

test("workers keep within a container's and a cluster job's limits", () => {
  const machine = { cores: 64, memory: 256e9 };
  const files = {
    '/proc/self/cgroup': '0::/job/step\n',
    '/sys/fs/cgroup/job/cpu.max': '250000 100000\n',
    '/sys/fs/cgroup/job/step/cpu.max': 'max 100000\n',
  };
  const workers = (env, own = {}) => defaultWorkers(limitsOf(env, (file) => own[file] ?? '', machine));
  expect([
    workers({}),
    workers({}, files),
    workers({ SLURM_CPUS_PER_TASK: '8' }),
    workers({ SLURM_MEM_PER_NODE: '2000' }),
    workers({ SLURM_MEM_PER_NODE: '100' }),
  ]).toEqual([64, 3, 8, 2, 1]);
});
