import { tfidf, type DenseRows, type Rows, type TermRows } from '@noisegrid/features';
import type { Scaling } from './scaling.ts';

/** Turns a table's rows into network inputs: scaled features, then a flag for each part. A missing value is the training mean, 0. */
export interface Scaler {
  width: number;
  /** The columns that tell how good the signal is: the features' own cues, and the flags. */
  cues: number[];
  /** Writes one row at `at`, and returns a bit for each part that is present. */
  write(row: number, out: Float32Array, at: number): number;
  /** Writes the point `share` of the way from one row to another. Only parts that both have move; flags are the first's. */
  blend(row: number, toward: number, share: number, out: Float32Array, at: number): number;
}

/** The most scaled values that one scaler keeps: 128 MB. */
const MOST_REMEMBERED = 2 ** 25;

function termScaler(rows: TermRows, { vocabulary, parts, mean, scale }: Scaling): Scaler {
  const features = mean.length;
  const weigh = tfidf(rows, vocabulary!);
  const zeros = Float32Array.from({ length: features + 1 }, (_, column) =>
    column < features ? -mean[column]! * scale[column]! : 0,
  );
  const has = (row: number): boolean => rows.offsets[row + 1]! > rows.offsets[row]!;
  const add = (row: number, share: number, out: Float32Array, at: number): void => {
    const include = (column: number, value: number): void =>
      void (out[at + column]! += share * value * scale[column]!);
    include(features - 1, weigh(row, include));
  };
  const blend: Scaler['blend'] = (row, toward, share, out, at) => {
    if (!has(row)) {
      out.fill(0, at, at + features)[at + features] = parts[0]!.flag;
      return 0;
    }
    const moved = has(toward) ? share : 0;
    out.set(zeros, at);
    add(row, 1 - moved, out, at);
    if (moved > 0) add(toward, moved, out, at);
    return 1;
  };
  return {
    width: features + 1,
    cues: [features - 1, features],
    write: (row, out, at) => blend(row, row, 0, out, at),
    blend,
  };
}

function denseScaler(
  { values, cues }: DenseRows,
  { parts, ...moments }: Scaling,
  remembered: number,
): Scaler {
  const [mean, scale] = [Float64Array.from(moments.mean), Float64Array.from(moments.scale)];
  const features = mean.length;
  const width = features + parts.length;
  const compute: Scaler['write'] = (row, out, at) => {
    const start = row * features;
    let present = 0;
    for (let part = 0, from = 0; part < parts.length; from += parts[part++]!.width) {
      const to = from + parts[part]!.width;
      // Missing values are rare, so they are looked for only if the sum shows one.
      let sum = 0;
      for (let column = from; column < to; column++) {
        const value = values[start + column]!;
        sum += value;
        out[at + column] = (value - mean[column]!) * scale[column]!;
      }
      let seen = Number(!Number.isNaN(sum));
      for (let column = from, gaps = !seen; gaps && column < to; column++) {
        if (Number.isNaN(out[at + column])) out[at + column] = 0;
        else seen = 1;
      }
      out[at + features + part] = seen ? 0 : parts[part]!.flag;
      present |= seen << part;
    }
    return present;
  };

  const store = new Float32Array(Math.min(remembered, Math.floor(MOST_REMEMBERED / width)) * width);
  const known = new Map<number, { inputs: Float32Array; present: number }>();
  const spares = [new Float32Array(width), new Float32Array(width)];
  function scaled(row: number, spare: number): { inputs: Float32Array; present: number } {
    let entry = known.get(row);
    if (entry) return entry;
    const room = known.size * width < store.length;
    const inputs = room ? store.subarray(known.size * width, (known.size + 1) * width) : spares[spare]!;
    entry = { inputs, present: compute(row, inputs, 0) };
    if (room) known.set(row, entry);
    return entry;
  }
  const write: Scaler['write'] = (row, out, at) => {
    const { inputs, present } = scaled(row, 0);
    out.set(inputs, at);
    return present;
  };
  const blend: Scaler['blend'] = (row, toward, share, out, at) => {
    const { inputs: from, present } = scaled(row, 0);
    const { inputs: to, present: other } = scaled(toward, 1);
    out.set(from, at);
    for (let part = 0, start = 0; part < parts.length; start += parts[part++]!.width) {
      if (!(present & other & (1 << part))) continue;
      for (let column = start, end = start + parts[part]!.width; column < end; column++)
        out[at + column] = from[column]! + share * (to[column]! - from[column]!);
    }
    return present;
  };
  return {
    width,
    cues: [...cues, ...parts.map((_, part) => features + part)],
    write: remembered > 0 ? write : compute,
    blend,
  };
}

/** Training comes back to the same rows in every epoch, so it asks for that many to be `remembered` once scaled. */
export const scalerOf = (rows: Rows, scaling: Scaling, remembered = 0): Scaler =>
  rows.kind === 'terms' ? termScaler(rows, scaling) : denseScaler(rows, scaling, remembered);
