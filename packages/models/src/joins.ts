import { flatten } from '@noisegrid/corpus';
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
  const tiles: Tile[] = [];
  function addFrom(from: number[]): void {
    const axis = from.length;
    if (axis === sizes.length) tiles.push({ place, from });
    else for (let start = 0; start < sizes[axis]!; start += lengths[axis]!) addFrom([...from, start]);
  }
  addFrom([]);
  return tiles;
}

/** Copies the winning class of each cell of a tile, whose `scores` start at `start`, into its utterance's answers. */
function readTile(
  { scores, classes, lengths }: { scores: Float32Array; classes: number; lengths: number[] },
  start: number,
  from: number[],
  { sizes, answers }: { sizes: number[]; answers: Uint8Array },
): void {
  const [lengthA, lengthB, lengthC] = three(lengths, 1);
  const [fromA, fromB, fromC] = three(from, 0);
  const [sizeA, sizeB, sizeC] = three(sizes, 1);
  const countC = Math.min(lengthC, sizeC - fromC);
  for (let a = 0; a < Math.min(lengthA, sizeA - fromA); a++) {
    for (let b = 0; b < Math.min(lengthB, sizeB - fromB); b++) {
      const source = start + (a * lengthB + b) * lengthC * classes;
      const target = ((fromA + a) * sizeB + fromB + b) * sizeC + fromC;
      for (let c = 0; c < countC; c++) answers[target + c] = argmax(scores, source + c * classes, classes);
    }
  }
}

/** Copies `rows` of a block's output, from `from` up to `to`, to `target` from `start` on. */
function copyRows(
  { output, width }: { output: Float32Array; width: number },
  { rows, from, to }: { rows: number[]; from: number; to: number },
  target: Float32Array,
  start: number,
): void {
  // Only the rows of several segments lie apart.
  const run = rows[to - 1]! - rows[from]! === to - 1 - from ? to - from : 1;
  for (let place = from; place < to; place += run) {
    const first = rows[place]! * width;
    target.set(output.subarray(first, first + run * width), start + (place - from) * width);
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
    const length = lengths[axis]!;
    for (const [number, width] of widths[axis]!.entries()) {
      const source = { output: outputs[number]!, width };
      const target = inputs[input++]!;
      for (let slot = 0; slot < tiles.length; slot++) {
        const { rows } = utterances[tiles[slot]!.place]!;
        const from = tiles[slot]!.from[axis]!;
        copyRows(
          source,
          { rows, from, to: Math.min(rows.length, from + length) },
          target,
          slot * length * width,
        );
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
    const grids = blocks[0]!.utterances.map((_, place) => {
      const sizes = blocks.map(({ utterances }) => utterances[place]!.rows.length);
      return { sizes, answers: new Uint8Array(sizeOf(sizes)) };
    });
    const tiles = flatten(grids.map(({ sizes }, place) => tilesOf(place, sizes, lengths)));
    for (let next = 0; next < tiles.length; next += count) {
      const batch = tiles.slice(next, next + count);
      fillTiles(inputs, blocks, branchWidths, lengths, batch);
      const [scores] = await program.run(inputs);
      const joined = { scores: scores!, classes, lengths };
      for (const [slot, { place, from }] of batch.entries())
        readTile(joined, slot * tileSize, from, grids[place]!);
    }
    return grids.map(({ answers }) => answers);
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
