import { flatten, groupBy } from '@noisegrid/corpus';
import { Random, type Seed } from '@noisegrid/noise';

/** Utterance numbers. Weights are fitted on `fit`, training stops by `validation`, and `test` is only scored. */
export interface Fold {
  fit: number[];
  validation: number[];
  test: number[];
  /** Its model leaves the run folder, so it may know only terms that several groups used. */
  exported?: boolean;
}

/** One part in this many of a fold's training groups is set aside to stop training. */
const VALIDATION_PARTS = 6;

const inOrder = (parts: number[][]): number[] => Array.from(new Int32Array(flatten(parts)).sort());

function classSizes(rows: number[], labels: ArrayLike<number>): number[] {
  const sizes: number[] = [];
  for (const row of rows) sizes[labels[row]!] = (sizes[labels[row]!] ?? 0) + 1;
  return sizes;
}

/** The share of each class's `totals` that some rows hold. */
function classShares(rows: number[], labels: ArrayLike<number>, totals: number[]): Float64Array {
  const shares = new Float64Array(totals.length);
  for (const row of rows) shares[labels[row]!]! += 1 / totals[labels[row]!]!;
  return shares;
}

/** Splits rows into `count` parts that keep each group whole and hold, as nearly as they can, equal shares of every class. */
export function partition(
  rows: number[],
  groups: ArrayLike<number>,
  labels: ArrayLike<number>,
  count: number,
  random: Random,
): number[][] {
  const totals = classSizes(rows, labels);
  const units = [...groupBy(rows, (row) => groups[row]!).values()].map((members) => {
    const shares = classShares(members, labels, totals);
    // Large groups go first, while there is room to make up for them; the jitter lets the seed matter.
    return { members, shares, size: Math.hypot(...shares) * random.uniform(0.7, 1.3) };
  });
  const parts = Array.from({ length: count }, () => ({
    members: [] as number[][],
    shares: new Float64Array(totals.length),
  }));
  for (const { members, shares } of units.sort((a, b) => b.size - a.size)) {
    // A part never takes so many groups that the others could not be split in two again.
    const crowding = parts.map((part) =>
      part.members.length === 0
        ? -1
        : part.members.length >= units.length - 2
          ? Infinity
          : shares.reduce((sum, share, label) => sum + share * part.shares[label]!, 0),
    );
    const part = parts[crowding.indexOf(Math.min(...crowding))]!;
    part.members.push(members);
    shares.forEach((share, label) => (part.shares[label]! += share));
  }
  return random.shuffle(parts).map(({ members }) => inOrder(members));
}

export const allBut = (parts: number[][], part: number[]): number[] =>
  inOrder(parts.filter((other) => other !== part));

/** Sets some of the training groups aside. It never takes the only rows of a class, and validates on as many classes as it can. */
export function validationSplit(
  training: number[],
  groups: ArrayLike<number>,
  labels: ArrayLike<number>,
  random: Random,
): Pick<Fold, 'fit' | 'validation'> {
  const groupCount = new Set(training.map((row) => groups[row])).size;
  const parts = partition(training, groups, labels, Math.min(VALIDATION_PARTS, groupCount), random);
  const totals = classSizes(training, labels);
  const splits = parts.map((validation) => {
    const sizes = classSizes(validation, labels);
    const fitted = totals.filter((total, label) => total !== sizes[label]).length;
    return { validation, fitted, validated: sizes.filter(Boolean).length };
  });
  const { validation } = splits.sort((a, b) => b.fitted - a.fitted || b.validated - a.validated)[0]!;
  return { fit: allBut(parts, validation), validation };
}

/** Stratified folds that split no group. There must be at least `count` groups, and at least three. */
export function makeFolds(
  groups: ArrayLike<number>,
  labels: ArrayLike<number>,
  count: number,
  seed: Seed,
): Fold[] {
  const random = new Random(...seed, 'folds');
  const rows = Array.from(labels, (_, row) => row);
  const tests = partition(rows, groups, labels, count, random);
  return tests.map((test) => ({ ...validationSplit(allBut(tests, test), groups, labels, random), test }));
}
