import { classWeightsOf } from '../recipes.ts';
import { bestBalance, USUAL_BALANCE, type Truth } from './judge.ts';
import { minimise } from './lbfgs.ts';
import { softmax } from './logistic.ts';
import { diagonalSolver } from './matrix.ts';

/** The weight of a modality is its damping times 1 + θ · (1, cues). This holds θ near 0, where the opinions are simply added. */
const PENALTY = 30;

const TOLERANCE = 1e-4;

/** How a linear fusion weighs its modalities. */
export interface Gate {
  /** For each modality: its θ. */
  slopes: number[][];
  bias: number[];
}

/** One modality of some held-out rows. */
export interface Evidence {
  /** `[rows, classes]`: its scores less its leaning, times its damping. */
  opinions: Float32Array;
  /** `[rows, any]`: a 1, then its cues. */
  cues: Float32Array;
}

/** The rows' scores as `[rows, classes]`: an offset, plus each parameter times its own term of that shape. */
function scoresAt(point: Float64Array, offset: Float32Array, terms: Float32Array[]): Float32Array {
  const scores = offset.slice();
  for (const [parameter, term] of terms.entries()) {
    const factor = point[parameter]!;
    for (let cell = 0; cell < scores.length; cell++) scores[cell]! += factor * term[cell]!;
  }
  return scores;
}

/** The terms of the classes' biases, and then of each modality's θ. */
function termsOf(evidence: Evidence[], { labels, classes }: Truth): Float32Array[] {
  const biases = Array.from({ length: classes }, (_, label) =>
    new Float32Array(labels.length * classes).map((__, cell) => Number(cell % classes === label)),
  );
  const slopes = evidence.flatMap(({ opinions, cues }) => {
    const width = cues.length / labels.length;
    return Array.from({ length: width }, (_, cue) =>
      opinions.map((opinion, cell) => opinion * cues[Math.floor(cell / classes) * width + cue]!),
    );
  });
  return [...biases, ...slopes];
}

/** Fits a gate on held-out opinions. The scores are linear in its parameters, so this too has one best answer. */
export async function fitGate(evidence: Evidence[], truth: Truth, prior: number[]): Promise<Gate> {
  const { labels, classes } = truth;
  const terms = termsOf(evidence, truth);
  const offset = new Float32Array(labels.length * classes);
  for (const { opinions } of evidence)
    for (let cell = 0; cell < offset.length; cell++) offset[cell]! += opinions[cell]!;
  const penalties = terms.map((_, parameter) => (parameter < classes ? 1e-3 : PENALTY));
  const curvatures = terms.map(
    (term, parameter) => penalties[parameter]! + 0.05 * term.reduce((sum, value) => sum + value * value, 0),
  );

  async function attempt(balance: number): Promise<{ point: Float64Array; scores: Float32Array }> {
    const classWeights = classWeightsOf(prior, balance);
    const probabilities = new Float64Array(classes);
    function evaluate(point: Float64Array, gradient: Float64Array): number {
      const slopes = scoresAt(point, offset, terms);
      let loss = 0;
      for (let row = 0; row < labels.length; row++) {
        const weight = classWeights[labels[row]!]!;
        for (let label = 0; label < classes; label++) probabilities[label] = slopes[row * classes + label]!;
        softmax(probabilities);
        loss -= weight * Math.log(probabilities[labels[row]!]!);
        probabilities[labels[row]!]! -= 1;
        for (let label = 0; label < classes; label++)
          slopes[row * classes + label] = weight * probabilities[label]!;
      }
      for (const [parameter, term] of terms.entries()) {
        let slope = penalties[parameter]! * point[parameter]!;
        loss += (slope * point[parameter]!) / 2;
        for (let cell = 0; cell < slopes.length; cell++) slope += slopes[cell]! * term[cell]!;
        gradient[parameter] = slope;
      }
      return loss;
    }
    const point = await minimise(
      { evaluate, preconditioner: () => diagonalSolver(curvatures) },
      new Float64Array(terms.length),
      TOLERANCE * labels.length,
    );
    return { point, scores: scoresAt(point, offset, terms) };
  }

  const best = await bestBalance(await attempt(USUAL_BALANCE), attempt, truth, prior);
  const parameters = [...best.point];
  const bias = parameters.splice(0, classes);
  return { bias, slopes: evidence.map(({ cues }) => parameters.splice(0, cues.length / labels.length)) };
}
