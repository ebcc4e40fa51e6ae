import { closest } from 'fastest-levenshtein';
import { quoteSome } from './problems.ts';

/** The candidate that takes the fewest edits to become `value`. */
export const nearest = (value: string, candidates: Iterable<string>): string | undefined =>
  closest(value, [...candidates]);

/** The fix for a value that is none of the `candidates`. */
export function didYouMean(value: string, candidates: Iterable<string>): string {
  const values = new Set([...candidates].filter(Boolean));
  const best = nearest(value, values);
  if (best === undefined) return 'Remove it.';
  return `The nearest is ${quoteSome([best])}, of ${quoteSome(values)}. Correct it, or remove it.`;
}
