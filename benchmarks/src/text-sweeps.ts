import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inFolder, timeCli } from './cli.ts';
import { columnOf } from './data.ts';
import { loadIcsi, WERS, type Icsi } from './icsi.ts';
import { askPeer, type Ratio } from './peer.ts';

const mean = (scores: number[]): string => (scores.reduce((a, b) => a + b) / scores.length).toFixed(3);

async function compare(icsi: Icsi, model: string, peerModule: string, folder: string) {
  const { file, sentences, folds } = icsi;
  const study = { corpus: { utterances: file }, noise: { text: 'sound-alike' }, models: [model] };
  writeFileSync(join(folder, 'study.yaml'), JSON.stringify(study));
  const ours = await timeCli(folder, 'sweep', 'study.yaml', '--out', 'run', '--workers', '1');
  const scores = (await columnOf(join(folder, 'run', 'results.csv'), 'macro_f1')).map(Number);
  const peer = askPeer<{ seconds: number; scores: number[] }>('text_sweep.py', {
    model: peerModule,
    table: file,
    ids: sentences.map(({ id }) => id),
    folds,
    levels: WERS,
    out: join(folder, 'peer.csv'),
  });
  if (scores.length !== peer.scores.length)
    throw new Error(`${model}: the peer scored other cells than we did`);
  return [
    { work: `Sweep of ${model} on ICSI`, unit: 's', ours: ours.cpuSeconds, peer: peer.seconds },
    `Mean macro-F1 of ${model} over the sweep: ours ${mean(scores)}, the peer's ${mean(peer.scores)}.`,
  ];
}

/** The whole command against a whole script, start-up included, with the same folds and levels. */
async function* sweepRatios(model: string, peerModule: string): AsyncGenerator<Ratio | string> {
  const icsi = await loadIcsi();
  yield* await inFolder((folder) => compare(icsi, model, peerModule, folder));
}

export const linearRatios = (): AsyncGenerator<Ratio | string> => sweepRatios('linear:text', 'linear');

export const networkRatios = (): AsyncGenerator<Ratio | string> => sweepRatios('text', 'network');
