import { editDistance } from './edit-distance.ts';
import { quoteSome } from './problems.ts';

/** Values are compared by this many characters at most. */
const COMPARED = 60;

/** The candidate that takes the fewest edits to become `value`. */
export function nearest(value: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let fewest = Infinity;
  for (const candidate of candidates) {
    const edits = editDistance(value.slice(0, COMPARED), candidate.slice(0, COMPARED));
    if (edits >= fewest) continue;
    best = candidate;
    fewest = edits;
  }
  return best;
}

/** The fix for a value that is none of the `candidates`. */
export function didYouMean(value: string, candidates: Iterable<string>): string {
  const values = new Set([...candidates].filter(Boolean));
  const best = nearest(value, values);
  if (best === undefined) return 'Remove it.';
  return `The nearest is ${quoteSome([best])}, of ${quoteSome(values)}. Correct it, or remove it.`;
}
