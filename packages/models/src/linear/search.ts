import { memoised } from '@noisegrid/corpus';
import { Random, type Seed } from '@noisegrid/noise';
import { allBut, partition } from '../folds.ts';
import { classWeightsOf } from '../recipes.ts';
import { bestBalance, likelihoodOf, USUAL_BALANCE } from './judge.ts';
import { addScaled } from './lbfgs.ts';
import { fitLogistic, scoresOf, weightsIn } from './logistic.ts';
import type { Matrix } from './matrix.ts';
import { freedomsOf, penaltiesOf, sharesOf } from './penalties.ts';
import { batchOf, placeScores, subsetOf, type Batch, type Samples } from './samples.ts';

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

export const usualSettings = ({ entries }: Matrix): LinearSettings => ({
  strength: entries ? 1 : 0.03,
  balance: USUAL_BALANCE,
});

/** Where a fold's solution is likely to be, a step from the `near` trial's: as far on as that is from the one `behind` it. */
function startOf(fold: number, near?: Trial, behind?: Trial): Float64Array | undefined {
  const start = near?.solutions[fold]!.slice();
  if (start && behind) {
    addScaled(start, 1, start);
    addScaled(start, -1, behind.solutions[fold]!);
  }
  return start;
}

/** Returns what tries some settings by cross-validation over the samples' groups, starting from earlier trials' solutions. */
export function crossValidator(samples: Samples, groups: Int32Array, seed: Seed) {
  const { classes } = samples;
  const places = [...groups.keys()];
  const groupCount = new Set(groups).size;
  // One group cannot be held out from itself, so its rows are split.
  const units = groupCount > 1 ? groups : places;
  const count = Math.min(INNER_FOLDS, new Set(units).size);
  const parts = partition(places, units, samples.labels, count, new Random(...seed, 'inner folds'));
  const folds = parts.map((held) => {
    const training = batchOf(subsetOf(samples, allBut(parts, held)));
    const test = samples.matrix.select(subsetOf(samples, held).rows);
    return { held, training, test, freedoms: freedomsOf(training) };
  });
  const shares = sharesOf(samples);

  return async ({ strength, balance }: LinearSettings, near?: Trial, behind?: Trial): Promise<Trial> => {
    const scores = new Float32Array(places.length * classes);
    const solutions: Float64Array[] = [];
    for (const [fold, { held, training, test, freedoms }] of folds.entries()) {
      const solution = await fitLogistic(training, {
        classWeights: classWeightsOf(shares, balance),
        penalties: penaltiesOf(freedoms, strength),
        tolerance: TRIAL_TOLERANCE,
        start: startOf(fold, near, behind),
      });
      placeScores(await scoresOf(solution, test, classes), held, scores, classes);
      solutions.push(solution);
    }
    return { strength, balance, scores, solutions };
  };
}

/** Chooses the strength by the held-out likelihood, and then the class weights by the held-out macro-F1. */
export async function searchSettings(samples: Samples, groups: Int32Array, seed: Seed): Promise<Trial> {
  const attempt = crossValidator(samples, groups, seed);
  const truth = { ...samples, groups };
  const shares = sharesOf(samples);
  const classWeights = classWeightsOf(shares, USUAL_BALANCE);
  const merit = memoised(({ scores }: Trial): number => likelihoodOf(scores, truth, classWeights));

  /** The best trial on the way from one, and the first that was no better. */
  async function climb(
    from: Trial,
    factor: number,
    opposite?: Trial,
  ): Promise<{ best: Trial; refused?: Trial }> {
    let best = from;
    let behind = opposite;
    for (let step = 0; step < MOST_STRENGTH_STEPS; step++) {
      const next = await attempt({ ...best, strength: best.strength * factor }, best, behind);
      if (!(merit(next) > merit(best) + LEAST_GAIN)) return { best, refused: next };
      behind = best;
      best = next;
    }
    return { best };
  }
  const usual = await attempt(usualSettings(samples.matrix));
  const weaker = await climb(usual, 1 / STRENGTH_STEP);
  const { best } = weaker.best === usual ? await climb(usual, STRENGTH_STEP, weaker.refused) : weaker;
  return bestBalance(
    best,
    (balance, opposite) => attempt({ ...best, balance }, best, opposite),
    truth,
    shares,
  );
}

/** The weights of the chosen settings on all samples, as `[width, classes]`. */
export async function finalWeights(
  samples: Batch,
  { strength, balance, solutions }: Trial,
): Promise<Float32Array> {
  const start = new Float64Array((samples.classes - 1) * samples.matrix.width);
  for (const solution of solutions) addScaled(start, 1 / solutions.length, solution);
  const solution = await fitLogistic(samples, {
    classWeights: classWeightsOf(sharesOf(samples), balance),
    penalties: penaltiesOf(freedomsOf(samples), strength),
    tolerance: FINAL_TOLERANCE,
    start,
  });
  return weightsIn(solution, samples);
}
