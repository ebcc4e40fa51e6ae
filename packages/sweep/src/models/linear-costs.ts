import type { PerModality } from '@noisegrid/corpus';
import { sizeOf } from '@noisegrid/engine';
import { WIDEST_SOLVED } from '@noisegrid/models';
import type { InputSize, ModelCosts } from './model.ts';

/** A sentence's terms cost about as much as this many dense columns. */
const TERM_COLUMNS = 64;

/** About how many passes over the training rows the search takes, and the final fit. */
const SEARCH_PASSES = 110;
const FINAL_PASSES = 14;

export function linearCosts(sizes: PerModality<InputSize>, classes: number): ModelCosts {
  const inputs = Object.values(sizes);
  const entries = inputs.map(({ width, isSparse }) => (isSparse ? TERM_COLUMNS : width));
  return {
    fit(classSizes, copies) {
      const rows = classSizes.reduce((a, b) => a + b);
      if (inputs.length > 1) return 0.02 + rows * classes * 6e-6;
      const width = entries[0]!;
      // The runtime multiplies a dense row for all classes in about the time of one.
      const products = inputs[0]!.isSparse ? classes - 1 : 1;
      const pass = rows * (classes * 3e-8 + products * width * 8e-10);
      // Wide rows take more steps to converge.
      const passes = (SEARCH_PASSES + FINAL_PASSES * copies) * Math.max(1, width / 300);
      const solves = (classes - 1) * Math.min(width, WIDEST_SOLVED) ** 2 * 2e-7;
      return 0.02 + solves + pass * passes;
    },
    score(utterances, distinct, cells) {
      const read = distinct.reduce((sum, count, axis) => sum + count * entries[axis]!, 0);
      return 0.02 + utterances * classes * (read * 3e-9 + sizeOf(distinct) * 3e-9 + cells * 2e-10);
    },
  };
}
