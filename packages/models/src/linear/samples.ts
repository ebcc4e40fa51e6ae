import { flatten, groupBy } from '@noisegrid/corpus';
import type { Entries, Matrix } from './matrix.ts';
import { sparseMatrix } from './sparse-matrix.ts';

/** Some rows of a matrix, with each one's class and how much it counts. */
export interface Samples {
  matrix: Matrix;
  rows: Int32Array;
  labels: Int32Array;
  counts: Float64Array;
  classes: number;
}

export function subsetOf(samples: Samples, places: number[]): Samples {
  const rows = new Int32Array(places.length);
  const labels = new Int32Array(places.length);
  const counts = new Float64Array(places.length);
  const subset = { matrix: samples.matrix, rows, labels, counts, classes: samples.classes };
  for (let sample = 0; sample < places.length; sample++) {
    const place = places[sample]!;
    rows[sample] = samples.rows[place]!;
    labels[sample] = samples.labels[place]!;
    counts[sample] = samples.counts[place]!;
  }
  return subset;
}

/** Copies the scores of a subset to its `places` among the scores of all. Both are `[rows, classes]`. */
export function placeScores(
  scores: Float32Array,
  places: number[],
  all: Float32Array,
  classes: number,
): void {
  for (let row = 0; row < places.length; row++)
    for (let label = 0; label < classes; label++)
      all[places[row]! * classes + label] = scores[row * classes + label]!;
}

const lengthOf = ({ offsets }: Entries, row: number): number => offsets[row + 1]! - offsets[row]!;

/** The places of some rows, those of the shortest first. */
function shortestFirst(entries: Entries, rows: Int32Array): number[] {
  const byLength = groupBy(rows.keys(), (place) => lengthOf(entries, rows[place]!));
  return flatten([...byLength].sort((a, b) => a[0] - b[0]).map(([, places]) => places));
}

function copyRows(entries: Entries, rows: Int32Array): Entries {
  const size = rows.reduce((sum, row) => sum + lengthOf(entries, row), 0);
  const copy = {
    offsets: new Int32Array(rows.length + 1),
    columns: new Int32Array(size),
    values: new Float32Array(size),
  };
  const { offsets, columns, values } = entries;
  let count = 0;
  for (let place = 0; place < rows.length; place++) {
    const end = offsets[rows[place]! + 1]!;
    for (let entry = offsets[rows[place]!]!; entry < end; entry++, count++) {
      copy.columns[count] = columns[entry]!;
      copy.values[count] = values[entry]!;
    }
    copy.offsets[place + 1] = count;
  }
  return copy;
}

/** Sparse samples in a matrix of their own, in order of length. The processor then foresees each row's start and end. */
function packed(samples: Samples, entries: Entries): Samples {
  const sorted = subsetOf(samples, shortestFirst(entries, samples.rows));
  const matrix = sparseMatrix(samples.matrix.width, copyRows(entries, sorted.rows));
  return { ...sorted, matrix, rows: sorted.rows.map((_, place) => place) };
}

/** The first place of each pair of row and class that counts. It is given the `counts` of all of them. */
function firstOfEqual(samples: Samples, counts: Float64Array): number[] {
  const { matrix, rows, labels, classes } = samples;
  const firstPlaces = new Int32Array(matrix.height * classes).fill(-1);
  const places: number[] = [];
  for (let place = 0; place < rows.length; place++) {
    if (samples.counts[place] === 0) continue;
    const pair = rows[place]! * classes + labels[place]!;
    if (firstPlaces[pair] === -1) {
      firstPlaces[pair] = place;
      places.push(place);
    }
    counts[firstPlaces[pair]!]! += samples.counts[place]!;
  }
  return places;
}

/** Samples that give the same fit in less time: those with one row and class become one, and any that do not count are left out. */
export function merged(samples: Samples): Samples {
  const counts = new Float64Array(samples.rows.length);
  const places = firstOfEqual(samples, counts);
  const distinct = subsetOf({ ...samples, counts }, places);
  const { entries } = samples.matrix;
  return entries ? packed(distinct, entries) : distinct;
}
