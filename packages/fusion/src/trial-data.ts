import { denseTable } from '@noisegrid/features';
import { fitScaling, scalerOf, type Network, type Source, type Weights } from '@noisegrid/models';
import type { Random } from '@noisegrid/noise';

export const normalValues = (length: number, random: Random): Float32Array =>
  Float32Array.from({ length }, () => random.normal());

const PRESENT_SHARE = 0.7;
const REPEATED_SHARE = 0.3;

/** Random features at `levels` levels, of which some are missing and some repeat the level before. */
export function randomSources(
  network: Network,
  utterances: number,
  levels: number[],
  random: Random,
): Source[] {
  return network.modalities.map((modality, axis) => {
    const count = levels[axis]!;
    // Scaling adds a missing flag.
    const width = network.widths[modality]! - 1;
    const table = denseTable(utterances, count, [width]);
    for (let row = 0; row < utterances * count; row++) {
      const isFirstLevel = row % count === 0;
      if (random.uniform() < PRESENT_SHARE) table.rows.values.set(normalValues(width, random), row * width);
      if (!isFirstLevel && random.uniform() < REPEATED_SHARE) table.index[row] = table.index[row - 1]!;
    }
    const variants = Array.from({ length: count }, (_, level) => level);
    const scaler = scalerOf(table, fitScaling(table.rows, [...table.index]));
    return { table, variants, scaler };
  });
}

/** A weight that starts at zero is given a small value of its own. */
const enlarged = (value: number, index: number): number =>
  value === 0 ? 0.2 * Math.sin(index + 1) : 2.5 * value;

/** Starting weights are so small that one class always wins, which would hide most faults. */
export function livelyWeights(network: Network, seed: number): Weights {
  const weights: Weights = {};
  for (const [name, values] of Object.entries(network.initialWeights([seed])))
    weights[name] = name.endsWith('bias') ? values.map((value) => value / 4) : values.map(enlarged);
  return weights;
}
