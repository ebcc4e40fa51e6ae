import { inFolder, timeCli, type Cost } from './cli.ts';
import { dataPath } from './data.ts';
import type { Ratio } from './peer.ts';

const MODELS = 'text,audio,face,early,late,tensor,cross-attention';

/** The default grid of the composite corpus with the paper's models. */
const sweep = (workers: number): Promise<Cost> =>
  inFolder((out) =>
    timeCli(
      out,
      'sweep',
      dataPath('composite/study.yaml'),
      '--out',
      out,
      '--models',
      MODELS,
      '--workers',
      String(workers),
    ),
  );

/** Two workers against one, and against the most that two cores give: two separate sweeps at once. The turns alternate, as a machine's speed drifts. */
export async function* workerRatios(): AsyncGenerator<Ratio> {
  const mean = (...runs: { seconds: number }[]): number =>
    runs.reduce((sum, { seconds }) => sum + seconds, 0) / runs.length;
  const [one, two] = [await sweep(1), await sweep(2)];
  const apart = mean(...(await Promise.all([sweep(1), sweep(1)])));
  const [ours, peer] = [mean(two, await sweep(2)), mean(one, await sweep(1))];
  yield { work: 'Two workers against one', unit: 's', ours, peer };
  yield { work: 'Two sweeps at once against one after the other', unit: 's', ours: apart, peer: 2 * peer };
}
