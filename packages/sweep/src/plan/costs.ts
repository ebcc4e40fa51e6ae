import type { Modality } from '@noisegrid/corpus';
import { countFlops, sizeOf, trace } from '@noisegrid/engine';
import { joinTiles, Network, type Fusion, type TrainingOptions } from '@noisegrid/models';

// Seconds on one core of the machine in docs/speed.md. They order tasks, balance shards and give the time left.

/** Per floating-point operation in a matrix product. */
export const FLOP = 1 / 110e9;

/** Early stopping ends most fits at about this many epochs past the patience. */
const USEFUL_EPOCHS = 10;

export const costs = {
  decode: (seconds: number): number => 0.002 + seconds * 4e-4,
  acoustic: (seconds: number, variants: number): number => seconds * (2.5e-3 + variants * 1.3e-4),
  faces: (bytes: number, utterances: number): number => bytes / 250e6 + utterances * 1e-4,
  text: (words: number): number => words * 1e-5,
};

/** The costs of one model, from its traced graphs. */
export function modelCosts(fusion: Fusion, widths: Partial<Record<Modality, number>>, classes: number) {
  const network = new Network(fusion, widths, classes);
  const weights = network.constants({});
  const parameters = network.weightShapes.reduce((sum, shape) => sum + sizeOf(shape), 0);
  const rowFlops =
    countFlops(
      trace((inputs, own) => [network.forward(inputs, network.bind(own))], network.inputShapes(8), weights),
    ) / 8;
  const tiling = { count: 1, lengths: network.modalities.map((modality) => (modality === 'audio' ? 42 : 4)) };
  const cellFlops = countFlops(trace(...joinTiles(network, tiling), weights)) / sizeOf(tiling.lengths);
  const inputs = Object.values(widths).reduce((a, b) => a + b);
  return {
    /** `rows` is the size of an epoch, after SMOTE. */
    fit: (rows: number, { epochs, patience, batch }: TrainingOptions): number =>
      0.05 +
      Math.min(epochs, patience + USEFUL_EPOCHS) *
        rows *
        (2.6 * rowFlops * FLOP + (parameters * 2e-9 + 1e-4) / batch + inputs * 2e-9),
    assemble: 0.1 + 8000 * rowFlops * FLOP,
    /** `levels` and `joined` count distinct inputs; `cells` counts all. */
    score: (utterances: number, levels: number, joined: number, cells: number): number =>
      0.03 +
      utterances *
        ((levels * rowFlops * FLOP) / network.modalities.length +
          joined * (1.4 * cellFlops * FLOP + 2e-8) +
          cells * 2e-9),
  };
}
