import type { FeatureTable } from '@noisegrid/features';
import { scalerOf, type Scaling } from '@noisegrid/models';

/** No one feature counts for more than five deviations: a rare action unit is not a new kind of input. */
const MOST_SQUARED = 25;

/** The limit is this much over the novelty that all but one in 200 tested utterances keep within, since new people differ more. */
const MARGIN = 1.25;

/** Returns how far a row's features lie from the training mean: their mean squared z-score. Standardising within the speaker would hide that. */
export function noveltyMeter(
  table: FeatureTable,
  scaling: Scaling,
): (utterance: number, variant: number) => number {
  const scaler = scalerOf(table, { ...scaling, withinSpeakers: false });
  const scaled = new Float32Array(scaler.width);
  return (utterance, variant) => {
    scaler.write(table.index[utterance * table.variants + variant]!, scaled, 0);
    let sum = 0;
    for (let column = 0; column < scaled.length; column++)
      sum += Math.min(MOST_SQUARED, scaled[column]! ** 2);
    return sum / scaled.length;
  };
}

/** For each of the variants that are an axis's levels, the novelty that was tested at that level or a cleaner one. */
export function noveltyLimits(table: FeatureTable, scaling: Scaling, variants: number[]): number[] {
  const noveltyOf = noveltyMeter(table, scaling);
  const utterances = table.index.length / table.variants;
  let limit = 0;
  return variants.map((variant) => {
    const novelties = new Float64Array(utterances)
      .map((_, utterance) => noveltyOf(utterance, variant))
      .sort();
    limit = Math.max(limit, MARGIN * novelties[Math.floor(0.995 * utterances)]!);
    return limit;
  });
}
