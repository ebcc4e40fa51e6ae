import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '@noisegrid/noise';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { CLI, noisegrid, read, smallStudy, succeed } from '../apps/bench/test/cli.ts';
import { fileWith, folderWith } from '../fixtures/files.ts';

let study;
let expected;
let usualMilliseconds;
const args = (out) => [
  'sweep',
  study,
  '--out',
  out,
  '--models',
  'text,audio,face,late,early',
  '--training',
  'clean',
];

async function finish(out) {
  await succeed(args(out));
  return read(out, 'results.csv');
}

beforeAll(async () => {
  study = await smallStudy();
  const started = performance.now();
  expected = await finish(folderWith());
  usualMilliseconds = performance.now() - started;
});

test('after 20 kills at random moments, the results are those of an undisturbed run', async () => {
  const random = new Random('kills');
  for (let kills = 0; kills < 20;) {
    const out = folderWith();
    // Up to four kills in a row, so that resumed runs are killed too.
    for (let turn = 0, code = null; turn < 4 && code === null; turn++) {
      const running = noisegrid(args(out));
      const timer = setTimeout(
        () => running.child.kill('SIGKILL'),
        random.uniform(0.25, 1 - 0.15 * turn) * usualMilliseconds,
      );
      ({ code } = await running);
      clearTimeout(timer);
      expect([null, 0]).toContain(code);
      if (code === null) kills++;
    }
    expect(await finish(out)).toBe(expected);
  }
});

test('a worker that dies fails the run, and the rerun is unharmed', async () => {
  const out = folderWith();
  const script =
    "const { threadId } = require('node:worker_threads'); const fs = require('node:fs/promises'); const { rename } = fs; fs.rename = (a, b) => (threadId && b.includes('fit-') ? process.exit(1) : rename(a, b));";
  expect((await noisegrid(args(out), { node: ['--require', fileWith('die.cjs', script)] })).code).not.toBe(0);
  expect(await finish(out)).toBe(expected);
});

test('two processes on one folder both finish with the right results, and set nothing aside', async () => {
  const out = folderWith();
  // Each takes long over its summary, so that the other finds only some of its outputs.
  const script =
    "const fs = require('node:fs/promises'); const { setTimeout } = require('node:timers/promises'); const { rename } = fs; fs.rename = (a, b) => setTimeout(b.endsWith('summary.json') ? 4000 : 0).then(() => rename(a, b));";
  const slowly = () => succeed(args(out), { node: ['--require', fileWith('slow.cjs', script)] });
  await Promise.all([slowly(), slowly()]);
  expect(read(out, 'results.csv')).toBe(expected);
  expect(existsSync(join(out, 'previous'))).toBe(false);
});

test('a full disk is named, and the rerun with space is unharmed', async ({ skip }) => {
  const out = folderWith();
  if (spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=2m', 'tmpfs', out]).status !== 0)
    skip('it needs the right to mount');
  onTestFinished(() => void execFileSync('umount', [out]));
  expect(await noisegrid(args(out))).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/the disk is full/),
  });
  execFileSync('mount', ['-o', 'remount,size=200m', out]);
  expect(await finish(out)).toBe(expected);
});

test('a sweep opens no network socket, not even from native code', () => {
  const log = join(folderWith(), 'calls');
  const sockets = (...command) => {
    execFileSync(
      'strace',
      ['-f', '--seccomp-bpf', '-e', 'trace=socket,connect', '-o', log, process.execPath, ...command],
      { stdio: 'ignore', env: { PATH: process.env.PATH } },
    );
    return read(log).match(/AF_INET/g)?.length ?? 0;
  };
  expect(
    sockets(
      '-e',
      "const server = require('node:net').createServer().listen(0, '127.0.0.1', () => server.close())",
    ),
  ).toBeGreaterThan(0);
  expect(sockets(CLI, 'sweep', study, '--out', folderWith())).toBe(0);
});
