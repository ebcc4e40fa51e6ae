import type { Engine, Program } from '@noisegrid/engine';
import { rowOf, type Source } from './examples.ts';
import type { Network, Weights } from './network.ts';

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
const ROWS = { cpu: 96, gpu: 4096 };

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

/** Runs the branch with index `branch` at every level of its axis. */
export async function branchRunner(engine: Engine, segments: Segment[], branch: number) {
  const size = ROWS[engine.device];
  const programs: Program[] = [];
  for (const { network, weights, scaler } of segments) {
    const modality = network.modalities[branch]!;
    programs.push(
      await engine.compile(
        ([features, present], constants) =>
          network.fusion.branch(
            { modality, features: features!, present: present! },
            network.bind(constants),
          ),
        [
          [size, scaler.width],
          [size, 1],
        ],
        network.constants(weights),
      ),
    );
  }
  const widths = segments[0]!.network.branchWidths[branch]!;
  const features = new Float32Array(size * Math.max(...segments.map(({ scaler }) => scaler.width)));
  const flags = new Float32Array(size);
  let outputs = widths.map(() => new Float32Array());

  /** The outputs are overwritten by the next call. */
  async function run(block: number[]): Promise<BranchBlock> {
    const utterances = block.map((): Branch => ({
      levels: new Int32Array(levelCount(segments)),
      rows: [],
      absent: [],
    }));
    const total = block.reduce((sum, utterance) => sum + distinctInputs(segments, utterance), 0);
    if (outputs[0]!.length < (total + size) * widths[0]!)
      outputs = widths.map((width) => new Float32Array(2 * (total + size) * width));
    const present = new Uint8Array(total);
    let [done, first] = [0, 0];
    for (const [at, segment] of segments.entries()) {
      const { scaler, variants } = segment;
      const pending: number[] = [];
      for (const [place, utterance] of block.entries()) {
        const { levels, rows } = utterances[place]!;
        for (let level = 0; level < variants.length; level++) {
          const row = rowOf(segment, utterance, level);
          if (level === 0 || row !== pending.at(-1)) rows.push(done + pending.push(row) - 1);
          levels[first + level] = rows.length - 1;
        }
      }
      for (let from = 0; from < pending.length; from += size) {
        for (let slot = 0; slot < Math.min(size, pending.length - from); slot++) {
          flags[slot] = Number(scaler.write(pending[from + slot]!, features, slot * scaler.width) > 0);
          present[done + from + slot] = flags[slot]!;
        }
        const results = await programs[at]!.run([features.subarray(0, size * scaler.width), flags]);
        results.forEach((result, output) => outputs[output]!.set(result, (done + from) * widths[output]!));
      }
      done += pending.length;
      first += variants.length;
    }
    for (const { rows, absent } of utterances) rows.forEach((row, own) => present[row] || absent.push(own));
    return { utterances, outputs };
  }

  return { run, dispose: () => Promise.all(programs.map((program) => program.dispose())) };
}
