import { argmax, confusionOf, macroF1 } from '@noisegrid/metrics';
import { LEARNING_RATE } from './adam.ts';
import { adamRule, layerwiseRule, type Pace, type UpdateRule } from './update-rules.ts';

/** All that decides how a network learns, apart from the network itself. */
export interface Recipe {
  rule: UpdateRule;
  /** For a corpus that takes so many steps to pass over. */
  pace: (steps: number) => Pace;
  /** Whether SMOTE brings every class to the size of the largest. */
  smote: boolean;
  /** An example counts by its class's share of the rows, to the minus this power. */
  balance: number;
  /** An epoch passes over a small corpus again until it has made this many steps. */
  leastSteps: number;
  /** The weights that are validated and kept move this share of the way to each epoch's own. */
  averaging: number;
  /** How good the validation rows' probabilities are. Higher is better. */
  score: (probabilities: Float32Array, labels: number[], classWeights: number[]) => number;
  /** Whether TF-IDF comes as z-scores to a fusion that asks for them. */
  zScoreTerms: boolean;
}

/** Added to a probability before its logarithm, so that a few wrong labels cannot decide when training stops. */
export const DOUBT = 0.05;

export const RECIPES = {
  steady: {
    rule: layerwiseRule,
    pace: (steps) => ({ rate: 2e-3, decay: Math.min(0.01, 0.2 / steps) }),
    smote: false,
    balance: 0.5,
    leastSteps: 8,
    averaging: 0.3,
    score: (probabilities, labels, classWeights) =>
      labels.reduce(
        (sum, label, row) =>
          sum + classWeights[label]! * Math.log(probabilities[row * classWeights.length + label]! + DOUBT),
        0,
      ),
    zScoreTerms: false,
  },
  paper: {
    rule: adamRule,
    pace: () => ({ rate: LEARNING_RATE }),
    smote: true,
    balance: 0,
    leastSteps: 1,
    averaging: 1,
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
