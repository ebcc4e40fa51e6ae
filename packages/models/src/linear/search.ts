import { Random, type Seed } from '@noisegrid/noise';
import { allBut, partition } from '../folds.ts';
import { classWeightsOf } from '../recipes.ts';
import { bestBalance, likelihoodOf, USUAL_BALANCE } from './judge.ts';
import { fitLogistic, scoresOf, weightsIn, type Samples } from './logistic.ts';
import type { Matrix } from './matrix.ts';
import { freedomsOf, penaltiesOf, sharesOf } from './penalties.ts';

/** The training groups are split into this many parts, each of which is held out in turn. */
const INNER_FOLDS = 3;

/** In nats. A trial needs only to rank the settings. */
const TRIAL_TOLERANCE = 0.1;
const FINAL_TOLERANCE = 0.005;

/** Each step of the search multiplies or divides the strength by this, up to so many times. */
const STRENGTH_STEP = 3;
const MOST_STRENGTH_STEPS = 4;

/** A step must gain this many nats. */
const LEAST_GAIN = 0.5;

export interface LinearSettings {
  /** scikit-learn's C. */
  strength: number;
  /** An example counts by its class's share, to the minus this power. */
  balance: number;
}

/** Some settings, with the scores that each sample got while it was held out, and each inner fold's solution. */
export interface Trial extends LinearSettings {
  scores: Float32Array;
  solutions: Float64Array[];
}

function subsetOf(samples: Samples, places: number[]): Samples {
  return {
    ...samples,
    rows: new Int32Array(places.map((place) => samples.rows[place]!)),
    labels: new Int32Array(places.map((place) => samples.labels[place]!)),
    counts: new Float64Array(places.map((place) => samples.counts[place]!)),
  };
}

export const usualSettings = ({ columnsOf }: Matrix): LinearSettings => ({
  strength: columnsOf ? 1 : 0.03,
  balance: USUAL_BALANCE,
});

/** Returns what tries some settings by cross-validation over the samples' groups, starting from an earlier trial's solutions. */
export function crossValidator(samples: Samples, groups: Int32Array, seed: Seed) {
  const { classes } = samples;
  const places = [...groups.keys()];
  const groupCount = new Set(groups).size;
  // One group cannot be held out from itself, so its rows are split.
  const units = groupCount > 1 ? groups : places;
  const count = Math.min(INNER_FOLDS, new Set(units).size);
  const parts = partition(places, units, samples.labels, count, new Random(...seed, 'inner folds'));
  const folds = parts.map((held) => {
    const training = subsetOf(samples, allBut(parts, held));
    return { held, training, test: subsetOf(samples, held), freedoms: freedomsOf(training) };
  });
  const shares = sharesOf(samples);

  return ({ strength, balance }: LinearSettings, earlier?: Trial): Trial => {
    const scores = new Float32Array(places.length * classes);
    const solutions = folds.map(({ held, training, test, freedoms }, fold) => {
      const solution = fitLogistic(training, {
        classWeights: classWeightsOf(shares, balance),
        penalties: penaltiesOf(freedoms, strength),
        tolerance: TRIAL_TOLERANCE,
        start: earlier?.solutions[fold],
      });
      const heldScores = scoresOf(solution, test);
      for (let row = 0; row < held.length; row++)
        for (let label = 0; label < classes; label++)
          scores[held[row]! * classes + label] = heldScores[row * classes + label]!;
      return solution;
    });
    return { strength, balance, scores, solutions };
  };
}

/** Chooses the strength by the held-out likelihood, and then the class weights by the held-out macro-F1. */
export function searchSettings(samples: Samples, groups: Int32Array, seed: Seed): Trial {
  const attempt = crossValidator(samples, groups, seed);
  const truth = { ...samples, groups };
  const shares = sharesOf(samples);
  const classWeights = classWeightsOf(shares, USUAL_BALANCE);
  const merit = ({ scores }: Trial): number => likelihoodOf(scores, truth, classWeights);

  function climb(from: Trial, factor: number): Trial {
    let best = from;
    for (let step = 0; step < MOST_STRENGTH_STEPS; step++) {
      const next = attempt({ ...best, strength: best.strength * factor }, best);
      if (!(merit(next) > merit(best) + LEAST_GAIN)) break;
      best = next;
    }
    return best;
  }
  const usual = attempt(usualSettings(samples.matrix));
  const weaker = climb(usual, 1 / STRENGTH_STEP);
  const best = weaker === usual ? climb(usual, STRENGTH_STEP) : weaker;
  return bestBalance(best, (balance) => attempt({ ...best, balance }, best), truth, shares);
}

/** The weights of the chosen settings on all samples, as `[width, classes]`. */
export function finalWeights(samples: Samples, { strength, balance, solutions }: Trial): Float32Array {
  const start = new Float64Array((samples.classes - 1) * samples.matrix.width);
  for (const solution of solutions)
    for (let place = 0; place < start.length; place++) start[place]! += solution[place]! / solutions.length;
  const solution = fitLogistic(samples, {
    classWeights: classWeightsOf(sharesOf(samples), balance),
    penalties: penaltiesOf(freedomsOf(samples), strength),
    tolerance: FINAL_TOLERANCE,
    start,
  });
  return weightsIn(solution, samples);
}
