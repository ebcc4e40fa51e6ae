import { intervalOf, macroF1, type Estimate } from '@noisegrid/metrics';
import { DOUBT } from '../recipes.ts';
import { softmax } from './logistic.ts';

/** The class and group of each of some rows. */
export interface Truth {
  labels: Int32Array;
  groups: Int32Array;
  classes: number;
}

/** Scores are divided by this before they become shares of an answer, so that only near ties are shared. */
const TEMPERATURE = 0.15;

/** The chance outside one standard error. */
const ONE_ERROR = 0.32;

/** Calls `visit` with each row's probabilities, from scores that are laid out `[rows, classes]`. */
function eachRow(
  scores: Float32Array,
  { labels, classes }: Truth,
  temperature: number,
  visit: (probabilities: Float64Array, row: number) => void,
): void {
  const probabilities = new Float64Array(classes);
  for (let row = 0; row < labels.length; row++) {
    for (let label = 0; label < classes; label++)
      probabilities[label] = scores[row * classes + label]! / temperature;
    softmax(probabilities);
    visit(probabilities, row);
  }
}

/** The class-weighted log-likelihood of held-out scores. */
export function likelihoodOf(scores: Float32Array, truth: Truth, classWeights: number[]): number {
  let sum = 0;
  eachRow(scores, truth, 1, (probabilities, row) => {
    const label = truth.labels[row]!;
    sum += classWeights[label]! * Math.log(probabilities[label]! + DOUBT);
  });
  return sum;
}

/** Macro-F1 of held-out scores, in which a near tie counts for both answers, so that it moves smoothly. */
export function smoothF1(scores: Float32Array, truth: Truth): Estimate {
  const { labels, groups, classes } = truth;
  const pooled = new Float64Array(classes ** 2);
  const byGroup = new Map(Array.from(new Set(groups), (group) => [group, pooled.slice()]));
  eachRow(scores, truth, TEMPERATURE, (shares, row) => {
    const confusion = byGroup.get(groups[row]!)!;
    for (let answer = 0; answer < classes; answer++)
      confusion[labels[row]! * classes + answer]! += shares[answer]!;
  });
  for (const confusion of byGroup.values())
    for (const [cell, count] of confusion.entries()) pooled[cell]! += count;
  return {
    value: macroF1(pooled, classes),
    replicates: Float64Array.from(byGroup.values(), (confusion) => macroF1(pooled, classes, 0, confusion)),
  };
}

/** Whether a rival beats the usual choice by over one standard error. Taking every small gain would make the choice luck. */
export const isClearlyBetter = (rival: Estimate, usual: Estimate): boolean =>
  intervalOf(rival, ONE_ERROR, usual).low > 0;

/** An example counts by its class's share, to the minus this power, unless another is clearly better. */
export const USUAL_BALANCE = 0.5;

/** The others lie this far to either side. */
const BALANCE_STEP = 0.25;

/** The usual trial or, if it is clearly better, the best with other class weights. Even classes need no such choice. */
export async function bestBalance<Trial extends { scores: Float32Array }>(
  usual: Trial,
  tryBalance: (balance: number, opposite?: Trial) => Promise<Trial>,
  truth: Truth,
  shares: number[],
): Promise<Trial> {
  if (Math.max(...shares) < 1.5 * Math.min(...shares)) return usual;
  const usualF1 = smoothF1(usual.scores, truth);
  const lower = await tryBalance(USUAL_BALANCE - BALANCE_STEP);
  const higher = await tryBalance(USUAL_BALANCE + BALANCE_STEP, lower);
  const rivals = [lower, higher]
    .map((trial) => ({ trial, f1: smoothF1(trial.scores, truth) }))
    .filter(({ f1 }) => isClearlyBetter(f1, usualF1))
    .sort((a, b) => b.f1.value - a.f1.value);
  return rivals[0]?.trial ?? usual;
}
