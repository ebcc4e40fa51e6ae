import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Analysis, RunSummary } from '@noisegrid/metrics';
import { inFolder, timeCli } from './cli.ts';
import { dataPath } from './data.ts';
import { askPeer, type Ratio } from './peer.ts';

const MODELS = 'text,audio,face,early,late,tensor,cross-attention';

/** The default grid of the composite corpus with the paper's models. */
const sweep = (workers: number): Promise<{ seconds: number; summary: RunSummary & { analysis: Analysis } }> =>
  inFolder(async (out) => ({
    ...(await timeCli(
      out,
      'sweep',
      dataPath('composite/study.yaml'),
      '--out',
      out,
      '--models',
      MODELS,
      '--workers',
      String(workers),
    )),
    summary: JSON.parse(readFileSync(join(out, 'summary.json'), 'utf8')) as never,
  }));

/** Two workers against one, and against the most that two cores give: two separate sweeps at once. The turns alternate, as a machine's speed drifts. */
export async function* workerRatios(): AsyncGenerator<Ratio> {
  const mean = (...runs: { seconds: number }[]): number =>
    runs.reduce((sum, { seconds }) => sum + seconds, 0) / runs.length;
  const [one, two] = [await sweep(1), await sweep(2)];
  const apart = mean(...(await Promise.all([sweep(1), sweep(1)])));
  const [ours, peer] = [mean(two, await sweep(2)), mean(one, await sweep(1))];
  yield { work: 'Two workers against one', unit: 's', ours, peer, goal: 1.8 };
  yield { work: 'Two sweeps at once against one after the other', unit: 's', ours: apart, peer: 2 * peer };
}

/** The whole sweep on one core against the same study in Python. */
export async function* studyRatios(): AsyncGenerator<Ratio | string> {
  const peer = askPeer<Record<'seconds' | 'scores', Record<string, number>>>('study.py', {
    folder: dataPath('composite'),
  });
  const one = await sweep(1);
  yield {
    work: 'Whole sweep of composite',
    unit: 's',
    ours: one.seconds,
    peer: Object.values(peer.seconds).reduce((a, b) => a + b),
    goal: 10,
  };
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
