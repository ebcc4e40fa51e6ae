import { rowOf, type Source } from '@noisegrid/models';

/** No one feature counts for more than five deviations: a rare action unit is not a new kind of input. */
const MOST_SQUARED = 25;

/** The limit is this much over the novelty that all but one in 200 tested utterances keep within, since new people differ more. */
const MARGIN = 1.25;

/** Returns how far an utterance's features lie from the training mean in one of a source's variants: their mean squared z-score. */
export function noveltyMeter(source: Source): (utterance: number, variant: number) => number {
  const scaled = new Float32Array(source.scaler.width);
  return (utterance, variant) => {
    source.scaler.write(rowOf(source, utterance, variant), scaled, 0);
    let sum = 0;
    for (let column = 0; column < scaled.length; column++)
      sum += Math.min(MOST_SQUARED, scaled[column]! ** 2);
    return sum / scaled.length;
  };
}

/** For each of a source's variants, which are an axis's levels, the novelty that was tested at that level or a cleaner one. */
export function noveltyLimits(source: Source, utterances: number): number[] {
  const noveltyOf = noveltyMeter(source);
  let limit = 0;
  return source.variants.map((_, level) => {
    const novelties = new Float64Array(utterances).map((_, utterance) => noveltyOf(utterance, level)).sort();
    limit = Math.max(limit, MARGIN * novelties[Math.floor(0.995 * utterances)]!);
    return limit;
  });
}
