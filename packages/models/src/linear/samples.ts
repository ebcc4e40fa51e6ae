import { flatten, groupBy } from '@noisegrid/corpus';
import { entryCount, type Entries, type Matrix } from './matrix.ts';

/** All rows of a matrix, with each one's class and how much it counts. */
export interface Batch {
  matrix: Matrix;
  labels: Int32Array;
  counts: Float64Array;
  classes: number;
}

/** The same for some of its rows, which may repeat. */
export interface Samples extends Batch {
  rows: Int32Array;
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

/** Puts rows of one length and class together: the processor then foresees where each ends, and they share a weight. */
function sortedForSpeed(places: number[], { rows, labels, classes }: Samples, entries: Entries): number[] {
  const runs = groupBy(places, (place) => entryCount(entries, rows[place]!) * classes + labels[place]!);
  return flatten([...runs.values()]);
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

/** Samples as a batch to fit: those with one row and class become one, and any that do not count are left out. */
export function batchOf(samples: Samples): Batch {
  const counts = new Float64Array(samples.rows.length);
  const places = firstOfEqual(samples, counts);
  const { matrix, classes } = samples;
  const ordered = matrix.entries ? sortedForSpeed(places, samples, matrix.entries) : places;
  const distinct = subsetOf({ ...samples, counts }, ordered);
  return { matrix: matrix.select(distinct.rows), labels: distinct.labels, counts: distinct.counts, classes };
}
