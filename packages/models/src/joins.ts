import { sizeOf, type Engine } from '@noisegrid/engine';
import { argmax } from '@noisegrid/metrics';
import type { BranchBlock } from './branches.ts';
import type { Network, Weights } from './network.ts';
import { summedAnswers } from './summed.ts';
import { three } from './tally.ts';
import { chooseTiling, joinTiles } from './tiles.ts';

/** Joins the branches of a block of utterances. */
export interface Joiner {
  /** For each utterance, the winning class for each combination of its branches' distinct inputs. */
  answers(blocks: BranchBlock[]): Promise<Uint8Array[]>;
  dispose(): Promise<void>;
}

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

/** Runs `join` on broadcast tiles. `distinct` has, for each axis, how many distinct inputs each utterance has. */
export async function tileJoiner(
  engine: Engine,
  network: Network,
  weights: Weights,
  distinct: number[][],
): Promise<Joiner> {
  const { classes, branchWidths } = network;
  const tiling = chooseTiling(distinct, engine.device);
  const { count, lengths } = tiling;
  const [join, shapes] = joinTiles(network, tiling);
  const program = await engine.compile(join, shapes, network.constants(weights));
  const inputs = shapes.map((shape) => new Float32Array(sizeOf(shape)));
  const tileSize = sizeOf(lengths) * classes;

  async function answersOf(blocks: BranchBlock[]): Promise<Uint8Array[]> {
    const sizes = blocks[0]!.utterances.map((_, place) =>
      blocks.map(({ utterances }) => utterances[place]!.rows.length),
    );
    const answers = sizes.map((lengthsOfAxes) => new Uint8Array(sizeOf(lengthsOfAxes)));
    const tiles = sizes.flatMap((lengthsOfAxes, place) => tilesOf(place, lengthsOfAxes, lengths));
    for (let next = 0; next < tiles.length; next += count) {
      const batch = tiles.slice(next, next + count);
      fillTiles(inputs, blocks, branchWidths, lengths, batch);
      const [scores] = await program.run(inputs);
      for (const [slot, { place, from }] of batch.entries())
        readTile(scores!, slot * tileSize, classes, lengths, from, sizes[place]!, answers[place]!);
    }
    return answers;
  }
  return { answers: answersOf, dispose: () => program.dispose() };
}

/** The first outputs of one utterance's distinct inputs, one after another. */
function scoresOf({ utterances, outputs }: BranchBlock, place: number, classes: number): number[] {
  const first = outputs[0]!;
  const scores: number[] = [];
  for (const row of utterances[place]!.rows)
    for (let label = 0; label < classes; label++) scores.push(first[row * classes + label]!);
  return scores;
}

/** For an `additive` fusion. Its `join` is run only on zeros, which shows its constant. */
export async function sumJoiner(engine: Engine, network: Network, weights: Weights): Promise<Joiner> {
  const { classes, modalities } = network;
  const [join, shapes] = joinTiles(network, { count: 1, lengths: modalities.map(() => 1) });
  const program = await engine.compile(join, shapes, network.constants(weights));
  const zeros = shapes.map((shape) => new Float32Array(sizeOf(shape)));
  const [constant] = await program.run(zeros);
  const bias = [...constant!];
  return {
    dispose: () => program.dispose(),
    answers: async (blocks) =>
      blocks[0]!.utterances.map((_, place) =>
        summedAnswers(
          blocks.map((block) => scoresOf(block, place, classes)),
          bias,
        ),
      ),
  };
}
