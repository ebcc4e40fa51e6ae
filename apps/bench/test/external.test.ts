import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { fixture, folderWith } from '../../../fixtures/files.ts';
import { noisegrid, read, succeed } from './cli.ts';

function studyWith(command, files) {
  const study = {
    corpus: { utterances: fixture('format-1/talk.csv') },
    external: { mine: { reads: 'text', command } },
    models: 'mine',
    training: 'clean',
    folds: { count: 2 },
    grid: { wer: [0, 0.5] },
  };
  return folderWith({ 'study.yaml': JSON.stringify(study), ...files });
}

const SWEEP = ['sweep', 'study.yaml', '--out', 'run', '--workers', '1'];

test('an external model is named as one, keeps its secrets, and is not profiled', async () => {
  const script = `process.argv.splice(2, 1); await import('./model.mjs');`;
  const files = { 'mine.mjs': script, 'model.mjs': read(fixture('nearest-mean.mjs')) };
  const cwd = studyWith([process.execPath, 'mine.mjs', '--key=hunter2'], files);
  const { stdout } = await succeed(SWEEP, { cwd });
  expect(stdout).toContain('external model “mine”');
  const report = read(cwd, 'run', 'report.html');
  expect(report).toContain('was our own program, which read the noisy sentences');
  expect(report).not.toMatch(/text alone|mine fusion|TF-IDF|dropout/);
  for (const secret of ['hunter2', process.execPath])
    expect(report + read(cwd, 'run', 'summary.json')).not.toContain(secret);
  const profiled = await noisegrid(['profile', 'study.yaml'], { cwd });
  expect(profiled.stderr).toContain('profile cannot time "mine"');
});

test.skipIf(process.platform === 'win32')('Ctrl-C ends the command and removes its files', async () => {
  const script = `process.on('SIGTERM', () => {});
    require('fs').writeFileSync('pid', String(process.pid));
    setTimeout(() => {}, 100_000);`;
  const cwd = studyWith([process.execPath, 'slow.cjs'], { 'slow.cjs': script });
  const temporary = folderWith();
  const running = noisegrid(SWEEP, { cwd, env: { TMPDIR: temporary } });
  await vi.waitUntil(() => existsSync(join(cwd, 'pid')) && read(cwd, 'pid'), 30_000);
  running.child.kill('SIGINT');
  expect((await running).code).toBe(130);
  expect(() => process.kill(Number(read(cwd, 'pid')), 0)).toThrow(/ESRCH/);
  expect(readdirSync(temporary).filter((name) => name.startsWith('noisegrid-'))).toEqual([]);
});
