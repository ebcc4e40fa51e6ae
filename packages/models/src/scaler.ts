import { rowCount, RowFinder, type DenseTable, type FeatureTable } from '@noisegrid/features';
import type { Scaling } from './scaling.ts';
import { speakerStandards, type Standard } from './speakers.ts';
import { termScaler, type SparseForm } from './term-scaler.ts';

/**
 * Turns a table's rows into a model's inputs: scaled features, a flag for each part, and then the speaker's shift if
 * they are standardised within speakers. A missing value is the training mean, 0.
 */
export interface Scaler {
  width: number;
  /** The columns that tell how good the signal is: the features' own cues, the flags and the shift. */
  cues: number[];
  shift?: number;
  /** Writes one row at `at`, and returns a bit for each part that is present. */
  write(row: number, out: Float32Array, at: number): number;
  /** Writes the point `share` of the way from one row to another. Only parts that both have move; flags are the first's. */
  blend(row: number, toward: number, share: number, out: Float32Array, at: number): number;
  /** Present if its rows are so sparse that a network trains faster on their parts. */
  sparse?: SparseForm;
}

/** The most scaled values that one scaler keeps: 64 MB. */
export const MOST_REMEMBERED = 2 ** 24;

// The two loops below take all that they use as arguments: inside a closure they are slower.

/** Writes the z-scores of the columns `from` up to `to` of the row at `start`, with 0 for a missing value, and returns whether they have any value. */
function standardise(
  values: Float32Array,
  start: number,
  { mean, scale }: Standard,
  { from, to }: { from: number; to: number },
  out: Float32Array,
  at: number,
): boolean {
  // Missing values are rare, so they are looked for only if the sum shows one.
  let sum = 0;
  let column = from;
  // Four at a time, so that the conversions between float32 and float64 overlap.
  for (; column < to - 3; column += 4) {
    const a = (values[start + column]! - mean[column]!) * scale[column]!;
    const b = (values[start + column + 1]! - mean[column + 1]!) * scale[column + 1]!;
    const c = (values[start + column + 2]! - mean[column + 2]!) * scale[column + 2]!;
    const d = (values[start + column + 3]! - mean[column + 3]!) * scale[column + 3]!;
    out[at + column] = a;
    out[at + column + 1] = b;
    out[at + column + 2] = c;
    out[at + column + 3] = d;
    sum += a + b + (c + d);
  }
  for (; column < to; column++) {
    out[at + column] = (values[start + column]! - mean[column]!) * scale[column]!;
    sum += out[at + column]!;
  }
  if (!Number.isNaN(sum)) return true;
  let seen = false;
  for (column = at + from; column < at + to; column++) {
    if (Number.isNaN(out[column])) out[column] = 0;
    else seen = true;
  }
  return seen;
}

function interpolate(
  store: Float32Array,
  from: number,
  to: number,
  share: number,
  length: number,
  out: Float32Array,
  at: number,
): void {
  for (let column = 0; column < length; column++) {
    const value = store[from + column]!;
    out[at + column] = value + share * (store[to + column]! - value);
  }
}

export interface ScalerOptions {
  /** Training comes back to the same rows in every epoch, so it asks for this many to be kept once scaled. */
  remembered?: number;
  /** Each speaker's utterances, for a scaling within speakers. */
  speakers?: number[][];
}

function denseScaler(
  table: DenseTable,
  scaling: Scaling,
  { remembered = 0, speakers }: ScalerOptions,
): Scaler {
  const { cues } = table.rows;
  const finder = new RowFinder(table.rows);
  let features = 0;
  const parts = scaling.parts.map(({ width: size, flag }) => {
    features += size;
    return { from: features - size, to: features, flag };
  });
  const shift = scaling.withinSpeakers ? features + parts.length : undefined;
  const width = features + parts.length + Number(shift !== undefined);
  const corpus = { mean: Float64Array.from(scaling.mean), scale: Float64Array.from(scaling.scale), shift: 0 };
  const standardOf = scaling.withinSpeakers ? speakerStandards(table, scaling, speakers!) : () => corpus;
  const compute: Scaler['write'] = (row, out, at) => {
    const standard = standardOf(row);
    const start = finder.find(row);
    let present = 0;
    for (let part = 0; part < parts.length; part++) {
      const seen = standardise(finder.values, start, standard, parts[part]!, out, at);
      out[at + features + part] = seen ? 0 : parts[part]!.flag;
      present |= Number(seen) << part;
    }
    if (shift !== undefined) out[at + shift] = present ? standard.shift : 0;
    return present;
  };

  // Slots 0 and 1 hold the rows that there is no room for.
  const room = 2 + Math.min(remembered, Math.floor(MOST_REMEMBERED / width));
  const [store, presence] = [new Float32Array(room * width), new Uint8Array(room)];
  const slots = new Int32Array(remembered && rowCount(table.rows));
  let used = 2;
  function slotOf(row: number, spare: number): number {
    if (slots[row]) return slots[row];
    const slot = used < room ? (slots[row] = used++) : spare;
    presence[slot] = compute(row, store, slot * width);
    return slot;
  }
  function copy(slot: number, out: Float32Array, at: number): number {
    out.set(store.subarray(slot * width, (slot + 1) * width), at);
    return presence[slot]!;
  }
  return {
    width,
    cues: [...cues, ...Array.from({ length: width - features }, (_, extra) => features + extra)],
    shift,
    write: remembered ? (row, out, at) => copy(slotOf(row, 0), out, at) : compute,
    blend(row, toward, share, out, at) {
      const first = slotOf(row, 0);
      const second = slotOf(toward, 1);
      for (let part = 0; part < parts.length; part++) {
        const { from, to } = parts[part]!;
        const end = ((presence[first]! & presence[second]!) >> part) & 1 ? second : first;
        interpolate(store, first * width + from, end * width + from, share, to - from, out, at + from);
      }
      for (let column = features; column < width; column++) out[at + column] = store[first * width + column]!;
      return presence[first]!;
    },
  };
}

export function scalerOf(table: FeatureTable, scaling: Scaling, options: ScalerOptions = {}): Scaler {
  const { rows } = table;
  return rows.kind === 'terms'
    ? termScaler(rows, scaling, Boolean(options.remembered))
    : denseScaler({ ...table, rows }, scaling, options);
}
