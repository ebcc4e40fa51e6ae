import type { Engine } from '@noisegrid/engine';
import { rowOf, type Source } from './examples.ts';
import type { Network, Weights } from './network.ts';
import { shapesIn, sparseBatches, sparseLayoutOf, wholeBatch } from './sparse-batches.ts';

/** Levels of one axis that share their weights. Only `matched` training gives an axis more than one. */
export interface Segment extends Source {
  network: Network;
  weights: Weights;
}

/** One modality of one utterance over its axis, with each distinct input worked on once. */
export interface Branch {
  /** For each level, which distinct input it has. */
  levels: Int32Array;
  /** For each distinct input, its row in the block's outputs. */
  rows: number[];
  /** The distinct inputs in which the modality is missing. */
  absent: number[];
}

/** The branch outputs of a block of utterances. */
export interface BranchBlock {
  utterances: Branch[];
  outputs: Float32Array[];
}

/** Rows in one call. */
const ROWS = { cpu: 256, gpu: 4096 };

export const levelCount = (segments: Segment[]): number =>
  segments.reduce((sum, { variants }) => sum + variants.length, 0);

/** How many distinct inputs an utterance has over an axis. Nested levels put equal inputs side by side. */
export function distinctInputs(segments: Segment[], utterance: number): number {
  let count = 0;
  for (const segment of segments) {
    for (let level = 0; level < segment.variants.length; level++) {
      if (level === 0 || rowOf(segment, utterance, level) !== rowOf(segment, utterance, level - 1)) count++;
    }
  }
  return count;
}

/** Compiles one segment's branch. It returns what runs it on up to `size` of the table's rows, and notes which are present. */
async function segmentRunner(engine: Engine, segment: Segment, branch: number, size: number) {
  const { network, weights } = segment;
  const modality = network.modalities[branch]!;
  const layout = sparseLayoutOf([segment]);
  const shapes = [
    [size, segment.scaler.width],
    [size, 1],
  ];
  const program = await engine.compile(
    (inputs, constants) => {
      const [features, present] = wholeBatch(layout, inputs);
      return network.fusion.branch(
        { modality, features: features!, present: present! },
        network.bind(constants),
      );
    },
    shapesIn(layout, shapes),
    network.constants(weights),
  );
  const sparse = sparseBatches([segment], size);
  const [{ scaler }] = (sparse?.sources ?? [segment]) as [Source];
  const features = new Float32Array(size * scaler.width);
  const flags = new Float32Array(size);

  function run(rows: number[], present: boolean[]): Promise<Float32Array[]> {
    for (let slot = 0; slot < rows.length; slot++) {
      const isPresent = scaler.write(rows[slot]!, features, slot * scaler.width) > 0;
      flags[slot] = Number(isPresent);
      present.push(isPresent);
    }
    const parts = sparse?.take(1);
    return program.run([features, flags, ...(parts?.inputs ?? [])], parts?.entries);
  }
  return { run, dispose: () => program.dispose() };
}

/** For each segment, the table's rows that a block of utterances needs; and each utterance's places among all of them. */
function rowsNeeded(segments: Segment[], block: number[]): { utterances: Branch[]; needed: number[][] } {
  const length = levelCount(segments);
  const allLevels = new Int32Array(block.length * length);
  const utterances = block.map((_, place): Branch => ({
    levels: allLevels.subarray(place * length, (place + 1) * length),
    rows: [],
    absent: [],
  }));
  let count = 0;
  let first = 0;
  const needed = segments.map((segment) => {
    const tableRows: number[] = [];
    for (const [place, utterance] of block.entries()) {
      const { levels, rows } = utterances[place]!;
      for (let level = 0, last = -1; level < segment.variants.length; level++) {
        const row = rowOf(segment, utterance, level);
        if (row !== last) {
          tableRows.push(row);
          rows.push(count++);
        }
        last = row;
        levels[first + level] = rows.length - 1;
      }
    }
    first += segment.variants.length;
    return tableRows;
  });
  return { utterances, needed };
}

/** Runs the branch with index `branch` at every level of its axis. */
export async function branchRunner(engine: Engine, segments: Segment[], branch: number) {
  const size = ROWS[engine.device];
  const runners: Awaited<ReturnType<typeof segmentRunner>>[] = [];
  for (const segment of segments) runners.push(await segmentRunner(engine, segment, branch, size));
  const widths = segments[0]!.network.branchWidths[branch]!;
  let outputs = widths.map(() => new Float32Array());

  /** The outputs are overwritten by the next call. */
  async function run(block: number[]): Promise<BranchBlock> {
    const { utterances, needed } = rowsNeeded(segments, block);
    const room = needed.reduce((sum, { length }) => sum + length, size);
    if (outputs[0]!.length < room * widths[0]!)
      outputs = widths.map((width) => new Float32Array(2 * room * width));
    const present: boolean[] = [];
    for (const [segment, rows] of needed.entries()) {
      for (let from = 0; from < rows.length; from += size) {
        const done = present.length;
        const results = await runners[segment]!.run(rows.slice(from, from + size), present);
        for (const [output, result] of results.entries())
          outputs[output]!.set(result, done * widths[output]!);
      }
    }
    for (const { rows, absent } of utterances)
      for (let input = 0; input < rows.length; input++) if (!present[rows[input]!]) absent.push(input);
    return { utterances, outputs };
  }

  return { run, dispose: () => Promise.all(runners.map((runner) => runner.dispose())) };
}
