import { groupBy } from '@noisegrid/corpus';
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

/** Splits rows into `count` parts that keep each group whole and hold, as nearly as they can, equal shares of every class. */
export function partition(
  rows: number[],
  groups: ArrayLike<number>,
  labels: ArrayLike<number>,
  count: number,
  random: Random,
): number[][] {
  const totals: number[] = [];
  for (const row of rows) totals[labels[row]!] = (totals[labels[row]!] ?? 0) + 1;
  const units = [...groupBy(rows, (row) => groups[row]!).values()].map((members) => {
    const shares = new Float64Array(totals.length);
    for (const row of members) shares[labels[row]!]! += 1 / totals[labels[row]!]!;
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
  return random.shuffle(parts).map(({ members }) => members.flat().sort((a, b) => a - b));
}

const ascending = (rows: number[]): number[] => rows.sort((a, b) => a - b);

export const allBut = (parts: number[][], part: number[]): number[] =>
  ascending(parts.filter((other) => other !== part).flat());

/** Sets some of the training groups aside. It never takes the only rows of a class, and validates on as many classes as it can. */
export function validationSplit(
  training: number[],
  groups: ArrayLike<number>,
  labels: ArrayLike<number>,
  random: Random,
): Pick<Fold, 'fit' | 'validation'> {
  const groupCount = new Set(training.map((row) => groups[row])).size;
  const parts = partition(training, groups, labels, Math.min(VALIDATION_PARTS, groupCount), random);
  const splits = parts.map((validation) => ({ fit: allBut(parts, validation), validation }));
  const classesIn = (rows: number[]): number => new Set(rows.map((row) => labels[row])).size;
  splits.sort(
    (a, b) => classesIn(b.fit) - classesIn(a.fit) || classesIn(b.validation) - classesIn(a.validation),
  );
  return splits[0]!;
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
