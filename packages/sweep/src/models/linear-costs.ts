import type { PerModality } from '@noisegrid/corpus';
import { sizeOf } from '@noisegrid/engine';
import { WIDEST_SOLVED } from '@noisegrid/models';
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
      // The runtime multiplies a dense row for all classes in about the time of one.
      const products = widths.text === undefined ? 1 : classes - 1;
      const pass = rows * (classes * 3e-8 + products * entries[0]! * 8e-10);
      const solves = (classes - 1) * Math.min(entries[0]!, WIDEST_SOLVED) ** 2 * 2e-7;
      return 0.02 + solves + pass * (SEARCH_PASSES + FINAL_PASSES * copies);
    },
    score(utterances, distinct, cells) {
      const read = distinct.reduce((sum, count, axis) => sum + count * entries[axis]!, 0);
      return 0.02 + utterances * classes * (read * 3e-9 + sizeOf(distinct) * 3e-9 + cells * 2e-10);
    },
  };
}
