import type { Modality, PerModality } from '@noisegrid/corpus';
import { BRANCH_ORDER, counter, summedAnswers, type Branch } from '@noisegrid/models';
import { levelCount, strideOf } from './by-cell.ts';
import type { CellRequest, CountsOf, FoldData, GridRequest, Scoring } from './model.ts';

/**
 * Adds what one modality says of one utterance, in one variant, to `scores`, which has a place for each class.
 * It returns false, and adds nothing, if that input is missing.
 */
export type Opinion = (utterance: number, variant: number, scores: Float64Array) => boolean;

/** A model whose answer is the class with the largest sum of its modalities' opinions. */
export interface Summed<Fit> {
  opinionOf(modality: Modality, scoring: Scoring<Fit>): Opinion | Promise<Opinion>;
  /** What the sum starts from. */
  bias: number[];
  /** Each class's share of the training rows. The largest answers where there is no input at all. */
  prior: number[];
  /** Its opinions may not follow from the rows of the features, so each level is asked for. */
  byLevel?: boolean;
}

/** One utterance over one axis, with the scores of each distinct input one after another. */
type ScoredBranch = Branch & { scores: number[] };

/** Returns what scores an utterance over an axis. Neighbouring levels that have the same row are scored once. */
async function axisScorer<Fit>(data: FoldData, modality: Modality, axis: Scoring<Fit>[], model: Summed<Fit>) {
  const table = data.tables[modality]!;
  const opinions: Opinion[] = [];
  for (const scoring of axis) opinions.push(await model.opinionOf(modality, scoring));
  const scores = new Float64Array(data.classes);
  const levels = levelCount(axis);

  return (utterance: number): ScoredBranch => {
    const branch: ScoredBranch = { levels: new Int32Array(levels), rows: [], absent: [], scores: [] };
    let level = 0;
    for (const [segment, { variants }] of axis.entries()) {
      let lastRow = -1;
      for (const variant of variants) {
        const row = model.byLevel ? variant : table.index[utterance * table.variants + variant]!;
        if (row !== lastRow) {
          if (!opinions[segment]!(utterance, variant, scores.fill(0))) branch.absent.push(branch.rows.length);
          branch.rows.push(row);
          for (let label = 0; label < scores.length; label++) branch.scores.push(scores[label]!);
        }
        lastRow = row;
        branch.levels[level++] = branch.rows.length - 1;
      }
    }
    return branch;
  };
}

const branchesOf = (request: PerModality<unknown>): Modality[] =>
  BRANCH_ORDER.filter((modality) => request[modality]);

/** Counts a summed model's answers in every cell, asking for each opinion once. */
export async function countSums<Fit>(
  data: FoldData,
  grid: GridRequest<Fit>,
  model: Summed<Fit>,
  countsOf: CountsOf,
): Promise<undefined> {
  const modalities = branchesOf(grid);
  const scorers = [];
  for (const modality of modalities) scorers.push(await axisScorer(data, modality, grid[modality]!, model));
  const { add, flush } = counter(
    modalities.map((modality) => levelCount(grid[modality]!)),
    modalities.map((modality) => strideOf(grid, modality)),
    data.classes,
    { labels: data.labels, prior: model.prior, countsOf },
  );
  for (const utterance of data.fold.test) {
    const branches = scorers.map((score) => score(utterance));
    const scores = branches.map((branch) => branch.scores);
    add(utterance, branches, summedAnswers(scores, model.bias));
  }
  flush();
}

/** A summed model's probabilities in one cell. `normalise` turns a sum into them, in place. */
export async function predictSums<Fit>(
  { fold, classes }: FoldData,
  cell: CellRequest<Fit>,
  model: Summed<Fit>,
  normalise: (scores: Float64Array) => void,
): Promise<Float32Array> {
  const opinions: { opinion: Opinion; variant: number }[] = [];
  for (const modality of branchesOf(cell)) {
    const scoring = cell[modality]!;
    opinions.push({ opinion: await model.opinionOf(modality, scoring), variant: scoring.variants[0]! });
  }
  const probabilities = new Float32Array(fold.test.length * classes);
  const scores = new Float64Array(classes);
  for (const [row, utterance] of fold.test.entries()) {
    scores.set(model.bias);
    const present = opinions.filter(({ opinion, variant }) => opinion(utterance, variant, scores));
    normalise(scores);
    probabilities.set(present.length > 0 ? scores : model.prior, row * classes);
  }
  return probabilities;
}
