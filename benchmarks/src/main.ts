import { cpus } from 'node:os';
import { commandTimes } from './commands.ts';
import { descriptorRatios } from './descriptors.ts';
import { encoderRatios } from './encoders.ts';
import { faceRatios } from './faces.ts';
import { fitRatios } from './fits.ts';
import { gridRatios } from './grid.ts';
import type { Ratio } from './peer.ts';
import { linearRatios, networkRatios } from './text-sweeps.ts';
import { whisperRatios } from './whisper.ts';
import { workerRatios } from './workers.ts';

/** In the order in which they run. A command's peak memory is never less than this process's, so those come first. */
const SUITES: Record<string, () => AsyncGenerator<Ratio | string>> = {
  commands: () => commandTimes('tiny'),
  scale: () => commandTimes('paper', 'tenfold'),
  linear: linearRatios,
  network: networkRatios,
  fits: fitRatios,
  grid: gridRatios,
  descriptors: descriptorRatios,
  encoders: encoderRatios,
  faces: faceRatios,
  whisper: whisperRatios,
  workers: workerRatios,
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !(name in SUITES));
if (unknown)
  throw new Error(`There is no suite "${unknown}". The suites are ${Object.keys(SUITES).join(', ')}.`);

const figure = (value: number): string =>
  Number(value.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 4 });

const notes: string[] = [];
console.log(
  `${cpus()[0]?.model}, Node ${process.versions.node}\n\n| Work | Unit | Ours | Peer | Ratio |\n|---|---|--:|--:|--:|`,
);
const isChosen = (name: string): boolean => (asked.length > 0 ? asked.includes(name) : name !== 'scale');
for (const name of Object.keys(SUITES).filter(isChosen)) {
  for await (const result of SUITES[name]!()) {
    if (typeof result === 'string') {
      notes.push(result);
      continue;
    }
    const { work, unit, ours, peer } = result;
    console.log(`| ${work} | ${unit} | ${figure(ours)} | ${figure(peer)} | ${figure(peer / ours)}× |`);
  }
}
for (const note of notes) console.log(`\n${note}`);
