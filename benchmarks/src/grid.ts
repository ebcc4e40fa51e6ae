import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openEngine } from '@noisegrid/engine';
import { fusions, tensorFusion } from '@noisegrid/fusion';
import { rowOf } from '@noisegrid/models';
import { Random } from '@noisegrid/noise';
import { gridScoring, trialOf, type Trial } from '@noisegrid/profile';
import { askPeer, medianSeconds, type Ratio } from './peer.ts';

const [UTTERANCES, SAMPLE, CLASSES] = [1000, 12, 3];
const WIDTHS = { text: 768, audio: 768, face: 70 };
const LEVELS = { text: 51, audio: 42, face: 4 };
const LARGE = { text: 32, audio: 32, face: 16 };

/** What word errors up to WER 0.5 leave of 51 levels on meeting talk. */
const REAL_SENTENCES = 5;

const MODELS = [
  { label: 'early', model: 'early', goal: 12 },
  { label: 'late', model: 'late', goal: 100 },
  {
    label: 'tensor 33×33×17',
    model: 'tensor',
    goal: 100,
    fusion: tensorFusion(LARGE),
    options: { embedding: LARGE },
  },
  { label: 'tensor 17×17×9', model: 'tensor' },
  { label: 'cross-attention', model: 'cross-attention', goal: 5 },
];

function writeTrial(folder: string, { network, weights, sources }: Trial): void {
  for (const [name, values] of Object.entries(weights)) writeFileSync(join(folder, name), values);
  for (const [at, source] of sources.entries()) {
    const { scaler, variants } = source;
    const values = new Float32Array(variants.length * UTTERANCES * scaler.width);
    for (let row = 0; row < variants.length * UTTERANCES; row++)
      scaler.write(rowOf(source, row % UTTERANCES, Math.floor(row / UTTERANCES)), values, row * scaler.width);
    writeFileSync(join(folder, `features.${network.modalities[at]}`), values);
  }
}

/** The default grid, compiling included, against a sample of its cells in PyTorch. Both must give the same counts. */
export async function* gridRatios(): AsyncGenerator<Ratio> {
  const engine = await openEngine('onnx');
  const random = new Random('cells');
  const cells = Array.from({ length: SAMPLE }, () => ({
    text: random.below(LEVELS.text),
    audio: random.below(LEVELS.audio),
    face: random.below(LEVELS.face),
  }));
  const total = UTTERANCES * LEVELS.text * LEVELS.audio * LEVELS.face;
  for (const { label, model, goal, fusion = fusions[model]!, options = {} } of MODELS) {
    let [peer, perAxis]: [number, number | null] = [NaN, null];
    for (const sentences of [LEVELS.text, REAL_SENTENCES]) {
      const trial = trialOf(
        fusion,
        { widths: WIDTHS, levels: LEVELS, sentences, classes: CLASSES, batch: 0 },
        UTTERANCES,
      );
      // Starting weights give one class nearly every time, and then equal counts would show nothing.
      for (const values of Object.values(trial.weights))
        values.forEach((value, at) => (values[at] = values.length > 128 ? 2.5 * value : 0));
      let counts: Uint32Array = new Uint32Array();
      const seconds = await medianSeconds(async () => {
        const scoring = await gridScoring(engine, trial);
        await scoring.run();
        await scoring.dispose!();
        counts = scoring.counts;
      });
      if (sentences === LEVELS.text) {
        const folder = mkdtempSync(join(tmpdir(), 'noisegrid-bench-'));
        writeTrial(folder, trial);
        const widths = Object.fromEntries(
          trial.network.modalities.map((modality) => [modality, WIDTHS[modality]]),
        );
        const request = {
          folder,
          model,
          options,
          widths,
          cells,
          classes: CLASSES,
          utterances: UTTERANCES,
          weights: Object.keys(trial.weights),
        };
        const theirs = askPeer<{
          secondsPerCell: number;
          secondsPerAxisCell: number | null;
          counts: number[][];
        }>('grid.py', request);
        rmSync(folder, { recursive: true });
        [peer, perAxis] = [theirs.secondsPerCell / UTTERANCES, theirs.secondsPerAxisCell];
        for (const [at, { text, audio, face }] of cells.entries()) {
          const start = ((text * LEVELS.audio + audio) * LEVELS.face + face) * CLASSES ** 2;
          // A near-tie may fall either way.
          if (theirs.counts[at]!.some((count, entry) => Math.abs(count - counts[start + entry]!) > 1))
            throw new Error(`${label}: PyTorch's counts differ from ours`);
        }
      }
      yield {
        work: `Grid, ${label}, ${sentences} sentences`,
        unit: 'ns/cell',
        ours: (1e9 * seconds) / total,
        peer: 1e9 * peer,
        goal,
      };
      if (perAxis && sentences === LEVELS.text)
        yield {
          work: `Grid, ${label}, PyTorch by our method`,
          unit: 'ns/cell',
          ours: (1e9 * seconds) / total,
          peer: 1e9 * perAxis,
        };
    }
  }
}
