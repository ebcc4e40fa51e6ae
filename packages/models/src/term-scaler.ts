import { tfidf, VOCABULARY, type TermRows, type Vocabulary } from '@noisegrid/features';
import type { Scaling } from './scaling.ts';

/** The commonest columns of sparse rows are kept as a dense block of this width. */
export const BLOCK = 64;

/** An entry outside the block costs a network about as much as this many dense columns. */
const ENTRY_COST = 100;

/** The most numbers that a scaler keeps of its rows: 64 MB. */
const MOST_RECORDED = 2 ** 23;

/** Takes a value that is to be added to a column. */
type Add = (column: number, value: number) => void;

/** A row as a sum: `base` if it is present, and a few entries, most of which lie in `blockColumns`. */
export interface SparseForm {
  base: Float32Array;
  blockColumns: Float32Array;
  /** Passes `add` the entries of the point `share` of the way from one row to another, and returns 1 if it is present. */
  addEntries: (row: number, toward: number, share: number, add: Add) => number;
}

/** The block's columns, or undefined if too many entries would be left outside it. */
function blockOf({ idf }: Vocabulary): number[] | undefined {
  // Only a network has use for a block, and its vocabulary is no larger.
  if (idf.length < 4 * BLOCK || idf.length > VOCABULARY) return undefined;
  // The share of known terms follows the terms, and every row has it.
  const shares = [...idf.map((rarity) => Math.exp(1 - rarity)), 1];
  const commonest = [...shares.keys()].sort((a, b) => shares[b]! - shares[a]!);
  const outside = commonest.slice(BLOCK).reduce((sum, column) => sum + shares[column]!, 0);
  return outside * ENTRY_COST < idf.length ? commonest.slice(0, BLOCK) : undefined;
}

/** A `Scaler` of TF-IDF. If it `remembers`, it weighs each row only once. */
export function termScaler(rows: TermRows, scaling: Scaling, remembers: boolean) {
  const { vocabulary, parts, mean } = scaling;
  const features = mean.length;
  const scale = Float64Array.from(scaling.scale);
  const { weigh, columns, values } = tfidf(rows, vocabulary!);
  const base = new Float32Array([...mean.map((centre, column) => -centre * scale[column]!), 0]);
  const has = (row: number): boolean => rows.offsets[row + 1]! > rows.offsets[row]!;

  // A row's record is its number of entries, then each one's column and value. Place 0 stands for no record.
  const records = [0];
  const places = new Int32Array(remembers ? rows.offsets.length : 0);
  let used = 1;
  function recordOf(row: number): number {
    if (remembers && places[row]) return places[row];
    const place = used;
    const count = weigh(row);
    records[place] = count;
    for (let entry = 0; entry < count; entry++) {
      records[place + 2 * entry + 1] = columns[entry]!;
      records[place + 2 * entry + 2] = values[entry]! * scale[columns[entry]!]!;
    }
    if (remembers && used < MOST_RECORDED) {
      places[row] = place;
      used += 1 + 2 * count;
    }
    return place;
  }

  function addRow(row: number, share: number, add: Add): void {
    const place = recordOf(row);
    const end = place + 2 * records[place]!;
    for (let entry = place + 1; entry < end; entry += 2)
      add(records[entry]! | 0, share * records[entry + 1]!);
  }

  function addEntries(row: number, toward: number, share: number, add: Add): number {
    if (!has(row)) {
      add(features, parts[0]!.flag);
      return 0;
    }
    const moved = has(toward) ? share : 0;
    addRow(row, 1 - moved, add);
    if (moved > 0) addRow(toward, moved, add);
    return 1;
  }

  function blend(row: number, toward: number, share: number, out: Float32Array, start: number): number {
    if (has(row)) out.set(base, start);
    else out.fill(0, start, start + base.length);
    return addEntries(row, toward, share, (column, value) => (out[start + column]! += value));
  }

  const blockColumns = blockOf(vocabulary!);
  return {
    width: features + 1,
    cues: [features - 1, features],
    write: (row: number, out: Float32Array, start: number) => blend(row, row, 0, out, start),
    blend,
    sparse: blockColumns && { base, blockColumns: new Float32Array(blockColumns), addEntries },
  };
}
