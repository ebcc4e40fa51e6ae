import type { PerModality } from '@noisegrid/corpus';
import { sizeOf } from '@noisegrid/engine';
import type { ModelCosts } from './model.ts';

/** A sentence has about this many terms in the vocabulary. */
const TERMS = 16;

/** About how many passes over the training rows the search takes, and the final fit. */
const SEARCH_PASSES = 110;
const FINAL_PASSES = 14;

export function linearCosts(widths: PerModality<number>, classes: number): ModelCosts {
  // Text is taken to be sparse. An encoder's vectors cost more, but little beside making them.
  const entries = Object.entries(widths).map(([modality, width]) =>
    modality === 'text' ? 4 * TERMS : width,
  );
  const isFusion = entries.length > 1;
  return {
    fit(classSizes, copies) {
      const rows = classSizes.reduce((a, b) => a + b);
      if (isFusion) return 0.02 + rows * classes * 6e-6;
      const pass = rows * (classes * 2e-8 + (classes - 1) * entries[0]! * 8e-10);
      return 0.02 + pass * (SEARCH_PASSES + FINAL_PASSES * copies);
    },
    score(utterances, distinct, cells) {
      const read = distinct.reduce((sum, count, axis) => sum + count * entries[axis]!, 0);
      return 0.02 + utterances * classes * (read * 3e-9 + sizeOf(distinct) * 3e-9 + cells * 2e-10);
    },
  };
}
