import { join } from 'node:path';
import { expect, test } from 'vitest';
import { succeed, summaryOf } from '../apps/bench/test/cli.ts';
import { fixture, folderWith, readCsv } from '../fixtures/files.ts';
import { data } from './data.ts';

const PYTHON = process.env.NOISEGRID_SKLEARN ?? 'python3';

test('the example random forest learns ICSI, suffers from word errors, and is not run twice', async () => {
  const study = {
    corpus: { utterances: data('icsi/paper-scale.csv') },
    external: { forest: { reads: 'text', command: [PYTHON, fixture('../docs/examples/random-forest.py')] } },
    models: 'forest',
    training: 'clean',
    grid: { wer: [0, 0.25, 0.5] },
  };
  const cwd = folderWith({ 'study.yaml': JSON.stringify(study) });
  const sweep = () => succeed(['sweep', 'study.yaml', '--out', 'run'], { cwd });
  await sweep();
  const scores = readCsv(join(cwd, 'run', 'results.csv')).map((row) => Number(row.macro_f1));
  expect(scores[0]).toBeGreaterThan(0.55);
  expect(scores[2]).toBeLessThan(scores[0] - 0.03);
  await sweep();
  expect(summaryOf(join(cwd, 'run')).timing.tasksRun).toBe(0);
});
