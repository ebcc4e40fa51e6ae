import type { Entries, Matrix } from './matrix.ts';

/** Some rows of a matrix, with each one's class and how much it counts. */
export interface Samples {
  matrix: Matrix;
  rows: Int32Array;
  labels: Int32Array;
  counts: Float64Array;
  classes: number;
}

export function subsetOf(samples: Samples, places: ArrayLike<number>): Samples {
  const rows = new Int32Array(places.length);
  const labels = new Int32Array(places.length);
  const counts = new Float64Array(places.length);
  for (let sample = 0; sample < places.length; sample++) {
    const place = places[sample]!;
    rows[sample] = samples.rows[place]!;
    labels[sample] = samples.labels[place]!;
    counts[sample] = samples.counts[place]!;
  }
  return { matrix: samples.matrix, rows, labels, counts, classes: samples.classes };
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

/** Some places among `rows`, those of short rows first. Where a row is as long as the last, the processor foresees its end. */
function shortestFirst(places: number[], rows: Int32Array, { offsets }: Entries): number[] {
  const byLength: number[][] = [];
  for (const place of places) {
    const length = offsets[rows[place]! + 1]! - offsets[rows[place]!]!;
    byLength[length] ??= [];
    byLength[length].push(place);
  }
  const sorted: number[] = [];
  for (const alike of Object.values(byLength)) for (const place of alike) sorted.push(place);
  return sorted;
}

/** Samples that give the same fit in less time: those with one row and class become one, and any that do not count are left out. */
export function merged(samples: Samples): Samples {
  const { matrix, rows, labels, classes } = samples;
  const firstPlaces = new Int32Array(matrix.height * classes).fill(-1);
  const counts = new Float64Array(rows.length);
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
  const ordered = matrix.entries ? shortestFirst(places, rows, matrix.entries) : places;
  return subsetOf({ matrix, rows, labels, counts, classes }, ordered);
}
