import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inFolder, timeCli, timeLibrary, type Cost } from './cli.ts';

/** Pairs and utterances of a simulated classroom. */
const SIZES = { tiny: [5, 150], paper: [25, 9943], tenfold: [250, 99_430] } as const;
type Size = keyof typeof SIZES;

const STUDY = '../corpus/study.yaml';
const CONDITIONS_STUDY = '../corpus/conditions.yaml';

const CONDITIONS = `conditions:
  laptop: { room: 0.6, snr: [10, 0] }
  phone: { band: [300, 3400], clip: 0.01, dropouts: 0.05, face: speaker }
`;

/** Each command, and the same work as a call to the library. The later sweeps add to the first one's folder. */
const WORK = [
  ['init ../corpus --out guess.yaml', "init('../corpus', { out: 'guess.yaml' })"],
  [`audit ${STUDY} --out audit`, `audit('${STUDY}', { out: 'audit' })`],
  [`sweep ${STUDY} --out run`, `sweep('${STUDY}', { out: 'run' })`],
  ['report run', "report('run')"],
  ['export run --model late --out model', "exportModel('run', { model: 'late', out: 'model' })"],
  [`sweep ${STUDY} --out run --target conflict`, `sweep('${STUDY}', { out: 'run', target: 'conflict' })`],
  [`sweep ${CONDITIONS_STUDY} --out run`, `sweep('${CONDITIONS_STUDY}', { out: 'run' })`],
  ['clean run', "clean('run')"],
  [`predict model ${STUDY} --out labels`, `predict('model', '${STUDY}', { out: 'labels' })`],
  [
    `corrupt ${STUDY} --wer 0.3 --snr 10 --face speaker --out noisy`,
    `corrupt('${STUDY}', { wer: 0.3, snr: 10, face: 'speaker', out: 'noisy' })`,
  ],
  [
    `corrupt ${CONDITIONS_STUDY} --condition phone --out phone`,
    `corrupt('${CONDITIONS_STUDY}', { condition: 'phone', out: 'phone' })`,
  ],
  [`paper ${STUDY} --no-pretrained --out paper`, `paper('${STUDY}', { pretrained: false, out: 'paper' })`],
] as const;

const cellOf = ({ seconds, gigabytes }: Cost): string =>
  `${seconds.toFixed(1)} s, ${gigabytes.toFixed(1)} GB`;

/** Does all the work in one way, in a folder beside the corpus that is deleted afterwards. */
async function costsBy(folder: string, time: (cwd: string, work: (typeof WORK)[number]) => Promise<Cost>) {
  const cwd = join(folder, 'work');
  mkdirSync(cwd);
  const costs: Cost[] = [];
  for (const work of WORK) costs.push(await time(cwd, work));
  rmSync(cwd, { recursive: true });
  return costs;
}

/** A table of every command's time and memory, through the CLI and through the library. */
async function costsAt(size: Size, folder: string): Promise<string> {
  const [pairs, utterances] = SIZES[size];
  await timeCli(folder, 'simulate', 'corpus', '--pairs', String(pairs), '--utterances', String(utterances));
  const study = readFileSync(join(folder, 'corpus', 'study.yaml'), 'utf8');
  writeFileSync(join(folder, 'corpus', 'conditions.yaml'), study + CONDITIONS);
  const byCli = await costsBy(folder, (cwd, [command]) => timeCli(cwd, ...command.split(' ')));
  const byLibrary = await costsBy(folder, (cwd, [, call]) => timeLibrary(cwd, call));
  const rows = WORK.map(
    ([command], row) => `| \`${command}\` | ${cellOf(byCli[row]!)} | ${cellOf(byLibrary[row]!)} |`,
  );
  return [`| ${utterances.toLocaleString('en')} utterances | CLI | Library |`, '|---|--:|--:|', ...rows].join(
    '\n',
  );
}

export async function* commandTimes(...sizes: Size[]): AsyncGenerator<string> {
  for (const size of sizes) yield await inFolder((folder) => costsAt(size, folder));
}
