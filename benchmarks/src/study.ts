import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Analysis, RunSummary } from '@noisegrid/metrics';
import { dataPath } from './data.ts';
import { askPeer, ROOT, secondsOf, type Ratio } from './peer.ts';

const cli = (...args: string[]): unknown =>
  execFileSync(process.execPath, [join(ROOT, 'dist', 'cli.mjs'), ...args], { stdio: 'pipe' });

async function inFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'noisegrid-bench-'));
  return work(folder).finally(() => rmSync(folder, { recursive: true }));
}

/** A whole sweep through the CLI, start-up included. */
const timedSweep = (
  study: string,
  ...flags: string[]
): Promise<{ seconds: number; summary: RunSummary & { analysis: Analysis } }> =>
  inFolder(async (out) => ({
    seconds: await secondsOf(() => cli('sweep', study, '--out', out, ...flags)),
    summary: JSON.parse(readFileSync(join(out, 'summary.json'), 'utf8')) as never,
  }));

/** The default grid of the composite corpus with the paper's models, against Python and against two workers. */
export async function* studyRatios(): AsyncGenerator<Ratio | string> {
  const sweep = (workers: string): ReturnType<typeof timedSweep> =>
    timedSweep(
      dataPath('composite/study.yaml'),
      '--models',
      'text,audio,face,early,late,tensor,cross-attention',
      '--workers',
      workers,
    );
  const peer = askPeer<Record<'seconds' | 'scores', Record<string, number>>>('study.py', {
    folder: dataPath('composite'),
  });
  const [one, two] = [await sweep('1'), await sweep('2')];
  yield {
    work: 'Whole sweep of composite',
    unit: 's',
    ours: one.seconds,
    peer: Object.values(peer.seconds).reduce((a, b) => a + b),
    goal: 10,
  };
  yield { work: 'Two workers against one', unit: 's', ours: two.seconds, peer: one.seconds, goal: 1.8 };
  const stages = Object.entries(peer.seconds).map(
    ([stage, seconds]) =>
      `${stage} ${Math.round(one.summary.timing.stages[stage]!)} and ${Math.round(seconds)}`,
  );
  const scores = one.summary.analysis.models
    .filter(({ training }) => training === 'clean')
    .map(
      ({ model, cleanest }) => `${model} ${cleanest.value.toFixed(2)} and ${peer.scores[model]!.toFixed(2)}`,
    );
  yield `Seconds, ours and Python's: ${stages.join(', ')}.\nNoiseless macro-F1, ours and Python's (one fold): ${scores.join(', ')}.`;
}

/** The simulated classroom at the paper's size and at ten times that. It takes over an hour on two cores, and 12 GB of disk. */
export async function* scaleRatios(): AsyncGenerator<Ratio | string> {
  const sweep = (times: number): ReturnType<typeof timedSweep> =>
    inFolder(async (folder) => {
      cli('simulate', folder, '--pairs', String(25 * times), '--utterances', String(9943 * times));
      return timedSweep(join(folder, 'study.yaml'));
    });
  const [usual, large] = [await sweep(1), await sweep(10)];
  yield {
    work: 'Ten times the utterances, against 11 times the time',
    unit: 's',
    ours: large.seconds,
    peer: 11 * usual.seconds,
    goal: 1,
  };
  yield `Peak memory: ${usual.summary.timing.peakMemoryMb} MB at the paper's size (goal 2,000) and ${large.summary.timing.peakMemoryMb} MB at ten times (goal 6,000).`;
}
