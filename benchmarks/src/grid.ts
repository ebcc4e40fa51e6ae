import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openEngine } from '@noisegrid/engine';
import { fusions } from '@noisegrid/fusion';
import { fitScaling, Network, scalerOf, type Fusion } from '@noisegrid/models';
import { gridScoring, randomSource, type Trial } from '@noisegrid/profile';
import { inFolder } from './cli.ts';
import { scaledRows } from './data.ts';
import { loadIcsi, termTable, WERS } from './icsi.ts';
import { askPeer, medianSeconds, type Ratio } from './peer.ts';

/** The default grid, and the widths of the default features. */
const LEVELS = { text: WERS.length, audio: 42, face: 4 };
const WIDTHS = { audio: 96, face: 145 };

/** Utterances that are scored, for each fusion: fewer where a cell costs more. */
const UTTERANCES = { early: 2000, late: 2000, tensor: 2000, 'cross-attention': 500 };

/** The share of answers that may differ, since a near tie may fall either way. */
const NEAR_TIES = 1e-4;

/** Real sentences with real word errors, beside random audio and faces. */
async function trialOf(fusion: Fusion, utterances: number): Promise<Trial> {
  const { sentences, labels, classes } = await loadIcsi();
  const table = await termTable(sentences.slice(0, utterances), WERS);
  const scaling = fitScaling(table.rows, [...new Set(table.index)]);
  const text = { table, scaling, scaler: scalerOf(table, scaling), variants: [...WERS.keys()] };
  const sizes = { widths: WIDTHS, levels: LEVELS, sentences: 1, classes, batch: 0 };
  const network = new Network(fusion, { ...WIDTHS, text: text.scaler.width }, classes);
  const weights = network.initialWeights(['grid']);
  // Starting weights give one class nearly every time, and then equal counts would show nothing.
  for (const [name, values] of Object.entries(weights))
    weights[name] = values.map((value) => (name.endsWith('bias') ? 0 : 2.5 * value));
  const sources = [randomSource('face', sizes, utterances), text, randomSource('audio', sizes, utterances)];
  return { network, weights, sources, labels: labels.slice(0, utterances) };
}

/** The places in a text index at which an utterance starts, or has another sentence. */
const runStarts = (index: Int32Array): number[] =>
  [...index.keys()].filter((place) => place % LEVELS.text === 0 || index[place] !== index[place - 1]);

/** For each of an utterance's distinct sentences: the utterance, its first level and the level after its last. */
function runsOf(index: Int32Array): Int32Array {
  const starts = runStarts(index);
  const runs = starts.flatMap((start, run) => {
    const first = start % LEVELS.text;
    const length = (starts[run + 1] ?? index.length) - start;
    return [Math.floor(start / LEVELS.text), first, first + length];
  });
  return Int32Array.from(runs);
}

function peerGrid(model: string, { network, weights, sources, labels }: Trial, folder: string) {
  const text = sources[1]!;
  const files: Record<string, Float32Array | Int32Array> = {
    ...weights,
    labels,
    runs: runsOf(text.table.index),
  };
  const sentences = runStarts(text.table.index).map((start) => text.table.index[start]!);
  for (const [axis, source] of sources.entries()) {
    const rows = source === text ? sentences : source.table.index;
    files[`features.${network.modalities[axis]}`] = scaledRows(source.scaler, rows);
  }
  for (const [name, values] of Object.entries(files)) writeFileSync(join(folder, name), values);
  const { seconds } = askPeer<{ seconds: number }>('grid.py', {
    folder,
    model,
    widths: { face: WIDTHS.face, text: text.scaler.width, audio: WIDTHS.audio },
    levels: LEVELS,
    classes: network.classes,
    weights: Object.keys(weights),
  });
  return { seconds, counts: new Uint32Array(new Uint8Array(readFileSync(join(folder, 'counts'))).buffer) };
}

/** Every cell of the default grid, from features to counts, which must agree. Our time includes compiling and scaling the features. */
export async function* gridRatios(): AsyncGenerator<Ratio> {
  const engine = await openEngine('onnx');
  for (const [model, utterances] of Object.entries(UTTERANCES)) {
    const trial = await trialOf(fusions[model]!, utterances);
    let counts: Uint32Array = new Uint32Array();
    const seconds = await medianSeconds(async () => {
      const scoring = await gridScoring(engine, trial);
      await scoring.run();
      await scoring.dispose!();
      counts = scoring.counts;
    });
    const peer = await inFolder(async (folder) => peerGrid(model, trial, folder));
    const answers = utterances * LEVELS.text * LEVELS.audio * LEVELS.face;
    const moved = counts.reduce((sum, count, entry) => sum + Math.abs(count - peer.counts[entry]!), 0) / 2;
    if (!(moved <= NEAR_TIES * answers))
      throw new Error(`${model}: ${moved} of PyTorch's answers differ from ours`);
    const work = `Grid, ${model}`;
    yield {
      work,
      unit: 'ms/1,000 utterances',
      ours: (1e6 * seconds) / utterances,
      peer: (1e6 * peer.seconds) / utterances,
    };
  }
}
