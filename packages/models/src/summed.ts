import { three } from './tally.ts';

/** A class that leads by this much is not overtaken by rounding, so a bound and a cell-by-cell count agree. */
const CLEAR_LEAD = 1e-6;

/** For each two classes, the least that the first leads the second by in any of some inputs' scores. */
function leastLeads(scores: number[], classes: number): Float64Array {
  const leads = new Float64Array(classes * classes).fill(Infinity);
  for (let from = 0; from < scores.length; from += classes) {
    for (let first = 0; first < classes; first++) {
      for (let second = 0; second < first; second++) {
        const lead = scores[from + first]! - scores[from + second]!;
        leads[first * classes + second] = Math.min(leads[first * classes + second]!, lead);
        leads[second * classes + first] = Math.min(leads[second * classes + first]!, -lead);
      }
    }
  }
  return leads;
}

/** The class with the largest sum of `partial` and the scores at `from`. */
function winnerAt(partial: Float64Array, scores: number[], from: number): number {
  let best = 0;
  let highest = partial[0]! + scores[from]!;
  for (let label = 1; label < partial.length; label++) {
    const score = partial[label]! + scores[from + label]!;
    if (score <= highest) continue;
    highest = score;
    best = label;
  }
  return best;
}

function alwaysWins(winner: number, partial: Float64Array, leads: Float64Array): boolean {
  const classes = partial.length;
  for (let rival = 0; rival < classes; rival++) {
    const least = partial[winner]! - partial[rival]! + leads[winner * classes + rival]!;
    if (rival !== winner && !(least > CLEAR_LEAD)) return false;
  }
  return true;
}

/**
 * The class with the largest sum, for each combination of the branches' distinct inputs. A branch is the scores of its
 * inputs, one after another. Where a bound shows that one class wins along all of the last axis, no cell is added up.
 */
export function summedAnswers(branches: number[][], bias: number[]): Uint8Array {
  const classes = bias.length;
  const [first, middle, last] = three(
    branches,
    bias.map(() => 0),
  );
  const length = last.length / classes;
  const answers = new Uint8Array((first.length * middle.length * length) / classes ** 2);
  const leads = leastLeads(last, classes);
  const partial = new Float64Array(classes);
  let start = 0;
  for (let a = 0; a < first.length; a += classes) {
    for (let b = 0; b < middle.length; b += classes, start += length) {
      for (let label = 0; label < classes; label++)
        partial[label] = bias[label]! + first[a + label]! + middle[b + label]!;
      const winner = winnerAt(partial, last, 0);
      if (alwaysWins(winner, partial, leads)) answers.fill(winner, start, start + length);
      else for (let c = 0; c < length; c++) answers[start + c] = winnerAt(partial, last, c * classes);
    }
  }
  return answers;
}
