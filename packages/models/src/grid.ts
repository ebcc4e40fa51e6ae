import { sizeOf, type Engine } from '@noisegrid/engine';
import { argmax } from '@noisegrid/metrics';
import { branchRunner, distinctInputs, levelCount, type BranchBlock, type Segment } from './branches.ts';
import { counter, three, type Tally } from './tally.ts';
import { chooseTiling, joinTiles } from './tiles.ts';

export type { Segment } from './branches.ts';
export { chooseTiling, joinTiles } from './tiles.ts';

/** One modality's levels. Stepping to the next level moves `stride` places in the list of cells. */
export interface GridAxis {
  segments: Segment[];
  stride: number;
}

/** Branch rows that a block of utterances may hold. */
const BLOCK_ROWS = 8192;

/** Where a tile lies: its utterance's place in the block, and its first distinct input on each axis. */
interface Tile {
  place: number;
  from: number[];
}

function tilesOf(place: number, sizes: number[], lengths: number[]): Tile[] {
  const starts = sizes.map((size, axis) =>
    Array.from({ length: Math.ceil(size / lengths[axis]!) }, (_, at) => at * lengths[axis]!),
  );
  return starts
    .reduce<number[][]>((all, own) => all.flatMap((from) => own.map((start) => [...from, start])), [[]])
    .map((from) => ({ place, from }));
}

/** Copies the winning class of each cell of a tile into its utterance's answers. */
function readTile(
  scores: Float32Array,
  at: number,
  classes: number,
  lengths: number[],
  from: number[],
  sizes: number[],
  answers: Uint8Array,
): void {
  const [[, lengthB, lengthC], [a0, b0, c0], [sizeA, sizeB, sizeC]] = [
    three(lengths, 1),
    three(from, 0),
    three(sizes, 1),
  ];
  const [countA, countB, countC] = [
    Math.min(three(lengths, 1)[0], sizeA - a0),
    Math.min(lengthB, sizeB - b0),
    Math.min(lengthC, sizeC - c0),
  ];
  for (let a = 0; a < countA; a++) {
    for (let b = 0; b < countB; b++) {
      const [source, target] = [
        at + (a * lengthB + b) * lengthC * classes,
        ((a0 + a) * sizeB + b0 + b) * sizeC + c0,
      ];
      for (let c = 0; c < countC; c++) answers[target + c] = argmax(scores, source + c * classes, classes);
    }
  }
}

/** Copies the branch outputs of some tiles into the inputs of `join`. What a short tile leaves unfilled is never read back. */
function fillTiles(
  inputs: Float32Array[],
  blocks: BranchBlock[],
  widths: number[][],
  lengths: number[],
  tiles: Tile[],
): void {
  let input = 0;
  for (const [axis, { utterances, outputs }] of blocks.entries()) {
    for (const [output, width] of widths[axis]!.entries()) {
      const [source, target, length] = [outputs[output]!, inputs[input++]!, lengths[axis]!];
      for (const [slot, { place, from }] of tiles.entries()) {
        const rows = utterances[place]!.rows.slice(from[axis], from[axis]! + length);
        const copy = (row: number, count: number, at: number): void =>
          target.set(source.subarray(row * width, (row + count) * width), (slot * length + at) * width);
        if (rows.at(-1)! - rows[0]! === rows.length - 1) copy(rows[0]!, rows.length, 0);
        else rows.forEach((row, at) => copy(row, 1, at));
      }
    }
  }
}

/**
 * Compiles the scoring of each utterance in every cell of a grid, whose `axes` follow the network's modalities.
 * Each branch runs once for each distinct input, and `join` runs on broadcast tiles. Weights are compiled in
 * as constants, so a cell's answer never depends on the other cells.
 */
export async function gridScorer(engine: Engine, axes: GridAxis[], utterances: number[]) {
  const { network, weights } = axes[0]!.segments[0]!;
  const { classes, branchWidths } = network;
  const distinct = axes.map(({ segments }) =>
    utterances.map((utterance) => distinctInputs(segments, utterance)),
  );
  const tiling = chooseTiling(distinct, engine.device);
  const { lengths } = tiling;
  const [join, shapes] = joinTiles(network, tiling);
  const program = await engine.compile(join, shapes, network.constants(weights));
  const runners = await Promise.all(axes.map(({ segments }, axis) => branchRunner(engine, segments, axis)));
  const inputs = shapes.map((shape) => new Float32Array(sizeOf(shape)));
  const blockSize = Math.ceil(BLOCK_ROWS / distinct.flat().reduce((a, b) => Math.max(a, b), 1));

  async function score(tally: Tally): Promise<void> {
    const { add, flush } = counter(
      axes.map(({ segments }) => levelCount(segments)),
      axes.map(({ stride }) => stride),
      classes,
      tally,
    );
    for (let first = 0; first < utterances.length; first += blockSize) {
      const block = utterances.slice(first, first + blockSize);
      const blocks: BranchBlock[] = [];
      for (const runner of runners) blocks.push(await runner.run(block));
      const sizes = block.map((_, place) => distinct.map((own) => own[first + place]!));
      const answers = sizes.map((own) => new Uint8Array(sizeOf(own)));
      const tiles = sizes.flatMap((own, place) => tilesOf(place, own, lengths));
      for (let next = 0; next < tiles.length; next += tiling.count) {
        const batch = tiles.slice(next, next + tiling.count);
        fillTiles(inputs, blocks, branchWidths, lengths, batch);
        const [scores] = await program.run(inputs);
        for (const [slot, { place, from }] of batch.entries())
          readTile(
            scores!,
            slot * sizeOf(lengths) * classes,
            classes,
            lengths,
            from,
            sizes[place]!,
            answers[place]!,
          );
      }
      for (const [place, utterance] of block.entries())
        add(
          utterance,
          blocks.map((own) => own.utterances[place]!),
          answers[place]!,
        );
    }
    flush();
  }

  return { score, dispose: () => Promise.all([program, ...runners].map((each) => each.dispose())) };
}

/** For a fusion that weighs its modalities: at each level of each axis, the sum over utterances of that modality's weight. */
export async function weightSums(
  engine: Engine,
  axes: GridAxis[],
  utterances: number[],
): Promise<number[][]> {
  const all = [];
  for (const [axis, { segments }] of axes.entries()) {
    const [runner, sums] = [await branchRunner(engine, segments, axis), [] as number[]];
    for (let first = 0; first < utterances.length; first += 64) {
      const { utterances: branches, outputs } = await runner.run(utterances.slice(first, first + 64));
      for (const { levels, rows } of branches)
        levels.forEach((own, level) => (sums[level] = (sums[level] ?? 0) + outputs[1]![rows[own]!]!));
    }
    await runner.dispose();
    all.push(sums);
  }
  return all;
}

/** Scores each utterance once in every cell. */
export async function scoreGrid(
  engine: Engine,
  axes: GridAxis[],
  utterances: number[],
  tally: Tally,
): Promise<void> {
  const scorer = await gridScorer(engine, axes, utterances);
  await scorer.score(tally).finally(scorer.dispose);
}
