import { inFolder, timeCli, type Cost } from './cli.ts';
import type { Ratio } from './peer.ts';

/** Pairs and utterances of a simulated classroom. */
const SIZES = { tiny: [5, 150], paper: [25, 9943], tenfold: [250, 99_430] } as const;

/** In an order in which each finds what it needs. */
const COMMANDS = [
  '--help',
  'init corpus --out guess.yaml',
  'audit corpus/study.yaml --out audit',
  'sweep corpus/study.yaml --out run',
  'report run',
  'export run --model late --out model',
  'predict model corpus/study.yaml --out labels',
  'corrupt corpus/study.yaml --wer 0.3 --snr 10 --face speaker --out noisy',
  'paper corpus/study.yaml --no-pretrained --out paper',
];

const costsAt = (size: keyof typeof SIZES): Promise<Map<string, Cost>> =>
  inFolder(async (folder) => {
    const [pairs, utterances] = SIZES[size];
    const costs = new Map<string, Cost>();
    for (const command of [`simulate corpus --pairs ${pairs} --utterances ${utterances}`, ...COMMANDS]) {
      const args = command.split(' ');
      costs.set(args[0]!, await timeCli(folder, ...args));
    }
    return costs;
  });

function describe(size: keyof typeof SIZES, costs: Map<string, Cost>): string {
  const each = Array.from(
    costs,
    ([name, { seconds, gigabytes }]) => `${name} ${seconds.toFixed(2)} s and ${gigabytes.toFixed(1)} GB`,
  );
  return `On ${SIZES[size][1].toLocaleString('en')} utterances: ${each.join('; ')}.`;
}

/** Every command on a tiny classroom. */
export async function* commandTimes(): AsyncGenerator<string> {
  yield describe('tiny', await costsAt('tiny'));
}

/** Every command at the paper's size and at ten times that. It takes two hours on two cores, and 35 GB of disk. */
export async function* scaleRatios(): AsyncGenerator<Ratio | string> {
  const [usual, large] = [await costsAt('paper'), await costsAt('tenfold')];
  for (const [name, { seconds }] of large) {
    const work = `Ten times the utterances against 11 times the time, ${name}`;
    yield { work, unit: 's', ours: seconds, peer: 11 * usual.get(name)!.seconds, goal: 1 };
  }
  yield `${describe('paper', usual)}\n${describe('tenfold', large)}`;
}
