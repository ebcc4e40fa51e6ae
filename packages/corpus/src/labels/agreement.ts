import { groupBy } from '../corpus.ts';
import type { Ballot } from './votes.ts';

/** With more pairs of coders than this, only their mean is given. */
const MOST_PAIRS = 6;

/** Cohen's kappa of two coders' labels for the same items. NaN if both gave them all one class. */
export function cohensKappa(pairs: [string, string][]): number {
  const observed = pairs.filter(([first, second]) => first === second).length / pairs.length;
  const bySecond = groupBy(pairs, ([, second]) => second);
  let expected = 0;
  for (const [label, { length }] of groupBy(pairs, ([first]) => first))
    expected += (length * (bySecond.get(label)?.length ?? 0)) / pairs.length ** 2;
  return (observed - expected) / (1 - expected);
}

const format = (kappa: number): string => (Number.isNaN(kappa) ? 'undefined' : kappa.toFixed(2));

/** How well the coders agree on what they both coded, with numbers for their names. Undefined if none overlap. */
export function describeAgreement(ballots: Ballot[]): string | undefined {
  const shared = ballots.filter(({ votes }) => votes.length > 1);
  const coders = [...new Set(shared.flatMap(({ votes }) => votes.map(({ coder }) => coder)))];
  const numbers = new Map(coders.map((coder, index) => [coder, index + 1]));
  const comparisons = shared.flatMap(({ votes }) => {
    const numbered = votes.map(({ coder, label }) => ({ number: numbers.get(coder)!, label }));
    return numbered.flatMap((first) =>
      numbered.filter(({ number }) => number > first.number).map((second) => ({ first, second })),
    );
  });
  const byPair = groupBy(
    comparisons,
    ({ first, second }) => `coder ${first.number} and coder ${second.number}`,
  );
  const pairs = Array.from(byPair, ([names, items]) => ({
    names,
    count: items.length,
    kappa: cohensKappa(items.map(({ first, second }) => [first.label, second.label])),
  }));
  if (pairs.length === 0) return undefined;
  if (pairs.length <= MOST_PAIRS) {
    const parts = pairs.map(
      ({ names, count, kappa }) =>
        `${format(kappa)} for ${names}, on the ${count} utterances that both coded`,
    );
    return `Cohen's kappa is ${parts.join('; ')}.`;
  }
  const defined = pairs.filter(({ kappa }) => !Number.isNaN(kappa));
  const mean = defined.reduce((sum, { kappa }) => sum + kappa, 0) / defined.length;
  return `Cohen's kappa is ${format(mean)}, as the mean of ${defined.length} pairs of coders, on ${shared.length} utterances.`;
}
