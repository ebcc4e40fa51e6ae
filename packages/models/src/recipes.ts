import { argmax, confusionOf, macroF1 } from '@noisegrid/metrics';
import { LEARNING_RATE } from './adam.ts';
import { adamRule, layerwiseRule, type Pace, type UpdateRule } from './update-rules.ts';

/** How the epochs of one fit go. */
export interface Schedule {
  /** Passes over the corpus in an epoch. */
  passes: number;
  pace: (epoch: number) => Pace;
  /** The weights that are validated and kept move this share of the way to each epoch's own. */
  averaging: number;
  /** An epoch is better only if it raises the score by more than this. */
  leastGain: number;
  /** Unless the study sets it. */
  patience: number;
}

/** All that decides how a network learns, apart from the network itself. */
export interface Recipe {
  rule: UpdateRule;
  /** For so many training rows, unless the study sets it. */
  batch: (rows: number) => number;
  schedule: (rows: number, batch: number) => Schedule;
  /** Whether SMOTE brings every class to the size of the largest. */
  smote: boolean;
  /** An example counts by its class's share of the rows, to the minus this power. */
  balance: number;
  /** How good the validation rows' probabilities are. Higher is better. */
  score: (probabilities: Float32Array, labels: number[], classWeights: number[]) => number;
  /** Whether TF-IDF comes as z-scores to a fusion that asks for them. */
  zScoreTerms: boolean;
}

/** Added to a probability before its logarithm, so that a few wrong labels cannot decide when training stops. */
export const DOUBT = 0.05;

/** An epoch passes over a small corpus again until it has made this many steps. */
const LEAST_STEPS = 8;

/** An epoch of at least this many steps is a whole round. A larger corpus gets larger batches in place of more steps. */
const ROUND_STEPS = 24;

/** The rate holds for this many rounds and then falls by a fifth in each. Training stops after as many with no gain. */
const ROUNDS = 3;

/** A rate that falls lets the validation score settle, so that training can stop soon after its best. */
function steadySchedule(rows: number, batch: number): Schedule {
  const passSteps = Math.ceil(rows / batch);
  const passes = Math.ceil(LEAST_STEPS / passSteps);
  const roundSteps = Math.min(ROUND_STEPS, passes * passSteps);
  const rounds = roundSteps / ROUND_STEPS;
  // More rows in a round bear a higher rate.
  const rate = 2e-3 * Math.sqrt((roundSteps * batch) / 1024);
  const decay = Math.min(0.01, (0.2 * batch) / rows);
  return {
    passes,
    pace(epoch) {
      const share = 0.8 ** Math.max(0, epoch * rounds - ROUNDS);
      return { rate: share * rate, decay: share * decay };
    },
    averaging: 0.5 * Math.sqrt(rounds),
    leastGain: 1e-3 * rounds,
    patience: Math.round(ROUNDS / rounds),
  };
}

function meanLikelihood(probabilities: Float32Array, labels: number[], classWeights: number[]): number {
  let sum = 0;
  for (const [row, label] of labels.entries())
    sum += classWeights[label]! * Math.log(probabilities[row * classWeights.length + label]! + DOUBT);
  return sum / labels.length;
}

export const RECIPES = {
  steady: {
    rule: layerwiseRule,
    batch: (rows) => Math.min(512, Math.max(128, 64 * Math.round(rows / ROUND_STEPS / 64))),
    schedule: steadySchedule,
    smote: false,
    balance: 0.5,
    score: meanLikelihood,
    zScoreTerms: false,
  },
  paper: {
    rule: adamRule,
    batch: () => 128,
    schedule: () => ({
      passes: 1,
      pace: () => ({ rate: LEARNING_RATE }),
      averaging: 1,
      leastGain: 0,
      patience: 10,
    }),
    smote: true,
    balance: 0,
    score(probabilities, labels, { length: classes }) {
      const predicted = labels.map((_, row) => argmax(probabilities, row * classes, classes));
      return macroF1(confusionOf(labels, predicted, classes), classes);
    },
    zScoreTerms: true,
  },
} satisfies Record<string, Recipe>;

/** The weight of an example of each class, such that the mean over the rows is 1. */
export function classWeightsOf(prior: number[], balance: number): number[] {
  if (balance === 0) return prior.map(() => 1);
  const weights = prior.map((share) => (share > 0 ? share ** -balance : 0));
  const mean = weights.reduce((sum, weight, label) => sum + weight * prior[label]!, 0);
  return weights.map((weight) => weight / mean);
}
