import { ANY_LENGTH, sparseRows, type Shape } from '@noisegrid/engine';
import type * as tf from '@tensorflow/tfjs-core';
import type { Source } from './examples.ts';
import type { Scaler } from './scaler.ts';
import { BLOCK } from './term-scaler.ts';

/** How a batch holds one branch's features: the block in their usual place, and the other parts after all inputs. */
export interface SparseLayout {
  branch: number;
  width: number;
}

/** The layout of these sources' batches, if one of them is sparse enough to gain by it. */
export function sparseLayoutOf(sources: Source[]): SparseLayout | undefined {
  const branch = sources.findIndex(({ scaler }) => scaler.sparse);
  return branch < 0 ? undefined : { branch, width: sources[branch]!.scaler.width };
}

/** The shapes of a batch in a sparse layout, from its usual ones. */
export function shapesIn(layout: SparseLayout | undefined, shapes: Shape[]): Shape[] {
  if (!layout) return shapes;
  const { branch, width } = layout;
  const block = [shapes[0]![0]!, BLOCK];
  const entries = [ANY_LENGTH, 1];
  return [...shapes.with(2 * branch, block), [1, width], [BLOCK, 1], entries, entries, entries];
}

/** How many inputs a sparse layout adds. */
const PARTS = 5;

/** A batch as a network takes it, from one in a sparse layout. */
export function wholeBatch(layout: SparseLayout | undefined, batch: tf.Tensor[]): tf.Tensor[] {
  if (!layout) return batch;
  const count = batch.length - PARTS;
  const [base, blockColumns, rows, columns, values] = batch.slice(count);
  const place = 2 * layout.branch;
  const features = sparseRows({
    block: batch[place]!,
    present: batch[place + 1]!,
    base: base!,
    blockColumns: blockColumns!,
    rows: rows!,
    columns: columns!,
    values: values!,
  });
  return batch.slice(0, count).with(place, features);
}

function repeated(values: Float32Array, times: number): Float32Array {
  const all = new Float32Array(times * values.length);
  for (let time = 0; time < times; time++) all.set(values, time * values.length);
  return all;
}

/** Gives each step's entries the same room, which changes no result. `starts` ends with the end of the last step. */
function padded(entries: number[], starts: number[], room: number): Float32Array {
  const all = new Float32Array((starts.length - 1) * room);
  for (let step = 0; step < starts.length - 1; step++) {
    const shift = step * room - starts[step]!;
    for (let entry = starts[step]!; entry < starts[step + 1]!; entry++) all[entry + shift] = entries[entry]!;
  }
  return all;
}

/**
 * If a source is sparse: `sources` that write only its block and note its other entries, and
 * `take`, which returns the entries noted since its last call as the inputs of so many steps. Rows must be written in order.
 */
export function sparseBatches(sources: Source[], batch: number) {
  const branch = sparseLayoutOf(sources)?.branch;
  if (branch === undefined) return undefined;
  const source = sources[branch]!;
  const { base, blockColumns, addEntries } = source.scaler.sparse!;
  const places = new Int8Array(base.length).fill(-1);
  for (const [place, column] of blockColumns.entries()) places[column] = place;
  const rows: number[] = [];
  const columns: number[] = [];
  const values: number[] = [];
  /** For each step, how many entries it and the steps before it have. */
  const ends: number[] = [];
  let count = 0;
  let slot = 0;
  let blocks: Float32Array;
  function add(column: number, value: number): void {
    if (places[column]! >= 0) {
      blocks[slot * BLOCK + places[column]!]! += value;
      return;
    }
    rows[count] = slot % batch;
    columns[count] = column;
    values[count++] = value;
  }
  const blend: Scaler['blend'] = (row, toward, share, out, start) => {
    slot = start / BLOCK;
    blocks = out.fill(0, start, start + BLOCK);
    const present = addEntries(row, toward, share, add);
    ends[Math.floor(slot / batch)] = count;
    return present;
  };
  const write: Scaler['write'] = (row, out, start) => blend(row, row, 0, out, start);

  function take(steps: number): { entries: number; inputs: Float32Array[] } {
    const starts = [0, ...ends.slice(0, steps)];
    const room = Math.max(1, ...starts.slice(1).map((end, step) => end - starts[step]!));
    count = 0;
    return {
      entries: room,
      inputs: [
        repeated(base, steps),
        repeated(blockColumns, steps),
        ...[rows, columns, values].map((entries) => padded(entries, starts, room)),
      ],
    };
  }
  const scaler = { width: BLOCK, cues: [], write, blend };
  return { sources: sources.with(branch, { ...source, scaler }), take };
}
