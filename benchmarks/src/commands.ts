import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inFolder, timeCli, timeLibrary, type Cost } from './cli.ts';

/** Pairs and utterances of a simulated classroom. */
const SIZES = { tiny: [5, 150], paper: [25, 9943], tenfold: [250, 99_430] } as const;
type Size = keyof typeof SIZES;

const CONDITIONS = `conditions:
  laptop: { room: 0.6, snr: [10, 0] }
  phone: { band: [300, 3400], clip: 0.01, dropouts: 0.05, face: speaker }
`;

/** In an order in which each finds what it needs. The later sweeps add to the first one's folder. */
const COMMANDS = [
  'init corpus --out guess.yaml',
  'audit corpus/study.yaml --out audit',
  'sweep corpus/study.yaml --out run',
  'report run',
  'export run --model late --out model',
  'sweep corpus/study.yaml --out run --target conflict',
  'sweep corpus/conditions.yaml --out run',
  'clean run',
  'predict model corpus/study.yaml --out labels',
  'corrupt corpus/study.yaml --wer 0.3 --snr 10 --face speaker --out noisy',
  'corrupt corpus/conditions.yaml --condition phone --out phone',
  'paper corpus/study.yaml --no-pretrained --out paper',
];

const CALLS = [
  "audit('corpus/study.yaml', { out: 'audit-2' })",
  "sweep('corpus/study.yaml', { out: 'run-2' })",
];

function rowOf(work: string, { seconds, gigabytes }: Cost): string {
  return `| \`${work}\` | ${seconds.toFixed(1)} s | ${gigabytes.toFixed(1)} GB |`;
}

/** A table of every command's time and memory, and the same for two through the library. */
async function costsAt(size: Size, folder: string): Promise<string> {
  const [pairs, utterances] = SIZES[size];
  await timeCli(folder, 'simulate', 'corpus', '--pairs', String(pairs), '--utterances', String(utterances));
  const study = readFileSync(join(folder, 'corpus', 'study.yaml'), 'utf8');
  writeFileSync(join(folder, 'corpus', 'conditions.yaml'), study + CONDITIONS);
  const rows = [`| ${utterances.toLocaleString('en')} utterances | Time | Memory |`, '|---|--:|--:|'];
  for (const command of COMMANDS) rows.push(rowOf(command, await timeCli(folder, ...command.split(' '))));
  for (const call of CALLS) rows.push(rowOf(call, await timeLibrary(folder, call)));
  return rows.join('\n');
}

export async function* commandTimes(...sizes: Size[]): AsyncGenerator<string> {
  for (const size of sizes) yield await inFolder((folder) => costsAt(size, folder));
}
