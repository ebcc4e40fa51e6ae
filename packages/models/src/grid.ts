import type { Engine } from '@noisegrid/engine';
import { branchRunner, distinctInputs, levelCount, type BranchBlock, type Segment } from './branches.ts';
import { sumJoiner, tileJoiner } from './joins.ts';
import { counter, type Tally } from './tally.ts';

export type { Segment } from './branches.ts';
export { chooseTiling, joinTiles } from './tiles.ts';

/** One modality's levels. Stepping to the next level moves `stride` places in the list of cells. */
export interface GridAxis {
  segments: Segment[];
  stride: number;
}

/** Branch rows that a block of utterances may hold. */
const BLOCK_ROWS = 8192;

/** For each axis, the sum over utterances of its modality's weight at each level. Empty unless the fusion weighs them. */
export type AxisWeights = number[][];

function addWeights({ utterances, outputs }: BranchBlock, sums: number[]): void {
  const weights = outputs[1]!;
  for (const { levels, rows } of utterances)
    for (let level = 0; level < levels.length; level++) sums[level]! += weights[rows[levels[level]!]!]!;
}

/**
 * Compiles the scoring of each utterance in every cell of a grid, whose `axes` follow the network's modalities.
 * Each branch runs once for each distinct input. Weights are compiled in as constants, so a cell's answer never
 * depends on the other cells.
 */
export async function gridScorer(engine: Engine, axes: GridAxis[], utterances: number[]) {
  const { network, weights } = axes[0]!.segments[0]!;
  const { classes, fusion } = network;
  const levels = axes.map(({ segments }) => levelCount(segments));
  const distinct = axes.map(({ segments }) =>
    utterances.map((utterance) => distinctInputs(segments, utterance)),
  );
  const joiner = await (fusion.additive
    ? sumJoiner(engine, network, weights)
    : tileJoiner(engine, network, weights, distinct));
  const runners = await Promise.all(axes.map(({ segments }, axis) => branchRunner(engine, segments, axis)));
  const blockSize = Math.ceil(BLOCK_ROWS / distinct.flat().reduce((a, b) => Math.max(a, b), 1));

  async function score(tally: Tally): Promise<AxisWeights> {
    const strides = axes.map(({ stride }) => stride);
    const { add, flush } = counter(levels, strides, classes, tally);
    const axisWeights = fusion.weighs ? levels.map((count) => Array<number>(count).fill(0)) : [];
    for (let first = 0; first < utterances.length; first += blockSize) {
      const block = utterances.slice(first, first + blockSize);
      const blocks: BranchBlock[] = [];
      for (const runner of runners) blocks.push(await runner.run(block));
      const answers = await joiner.answers(blocks);
      for (const [place, utterance] of block.entries()) {
        const branches = blocks.map((ofAxis) => ofAxis.utterances[place]!);
        add(utterance, branches, answers[place]!);
      }
      for (const [axis, sums] of axisWeights.entries()) addWeights(blocks[axis]!, sums);
    }
    flush();
    return axisWeights;
  }

  return { score, dispose: () => Promise.all([joiner, ...runners].map((part) => part.dispose())) };
}

/** Scores each utterance once in every cell. */
export async function scoreGrid(
  engine: Engine,
  axes: GridAxis[],
  utterances: number[],
  tally: Tally,
): Promise<AxisWeights> {
  const scorer = await gridScorer(engine, axes, utterances);
  return scorer.score(tally).finally(scorer.dispose);
}
