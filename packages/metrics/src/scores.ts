/** Confusion counts, row-major: the true class is the row and the answer is the column. */
export type Confusion = ArrayLike<number>;

export interface Scores {
  accuracy: number;
  macroF1: number;
  precision: number[];
  recall: number[];
  f1: number[];
}

const ratio = (part: number, whole: number): number => (whole === 0 ? 0 : part / whole);

/**
 * Macro-F1 of the confusion that starts at `at`, less the one in `without` that starts at `withoutAt`.
 * As in scikit-learn, a class that never occurs and is never answered does not count.
 */
export function macroF1(
  counts: Confusion,
  classes: number,
  at = 0,
  without?: Confusion,
  withoutAt = 0,
): number {
  let [sum, counted] = [0, 0];
  for (let own = 0; own < classes; own++) {
    let margins = 0;
    for (let other = 0; other < classes; other++) {
      const [row, column] = [own * classes + other, other * classes + own];
      margins += counts[at + row]! + counts[at + column]!;
      if (without) margins -= without[withoutAt + row]! + without[withoutAt + column]!;
    }
    if (margins === 0) continue;
    const diagonal = own * (classes + 1);
    sum += (2 * (counts[at + diagonal]! - (without ? without[withoutAt + diagonal]! : 0))) / margins;
    counted++;
  }
  return ratio(sum, counted);
}

/** Every score of one confusion. A ratio of nothing to nothing is 0. */
export function scoreConfusion(counts: Confusion, classes: number): Scores {
  const scores: Scores = {
    accuracy: 0,
    macroF1: macroF1(counts, classes),
    precision: [],
    recall: [],
    f1: [],
  };
  let [right, total] = [0, 0];
  for (let own = 0; own < classes; own++) {
    let [occurs, answered] = [0, 0];
    for (let other = 0; other < classes; other++) {
      occurs += counts[own * classes + other]!;
      answered += counts[other * classes + own]!;
    }
    const hits = counts[own * (classes + 1)]!;
    scores.precision.push(ratio(hits, answered));
    scores.recall.push(ratio(hits, occurs));
    scores.f1.push(ratio(2 * hits, occurs + answered));
    right += hits;
    total += occurs;
  }
  scores.accuracy = ratio(right, total);
  return scores;
}

export function confusionOf(
  truth: ArrayLike<number>,
  answers: ArrayLike<number>,
  classes: number,
): Uint32Array {
  const counts = new Uint32Array(classes * classes);
  for (let at = 0; at < truth.length; at++) counts[truth[at]! * classes + answers[at]!]!++;
  return counts;
}

/** The index of the first largest of `length` values from `at`. */
export function argmax(values: ArrayLike<number>, at = 0, length = values.length): number {
  let best = 0;
  // With no branch, since the winner changes too often for the processor to guess it.
  for (let index = 1; index < length; index++)
    best += (index - best) & -Number(values[at + index]! > values[at + best]!);
  return best;
}

/** The confusion of always giving one answer, given how often each class occurs. */
export const constantConfusion = (classSizes: number[], answer: number): Uint32Array =>
  Uint32Array.from(classSizes.flatMap((size) => classSizes.map((_, own) => (own === answer ? size : 0))));

/** The scores of always answering the most frequent class. */
export const majorityBaseline = (classSizes: number[]): Scores =>
  scoreConfusion(constantConfusion(classSizes, argmax(classSizes)), classSizes.length);
