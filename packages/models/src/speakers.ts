import { hash } from 'node:crypto';
import { isFiled, rowCount, RowFinder, widthOf, type DenseTable } from '@noisegrid/features';
import { LRUCache } from 'lru-cache';
import { Moments, type Scaling } from './scaling.ts';

/** A speaker with this many utterances is standardised halfway between their own mean and the corpus's. */
const HALFWAY = 4;

/** At this mean squared z-score of a speaker's means, the shift is one half. Speakers differ by under 1; noise takes it to 100. */
const HALF_SHIFT = 12;

/** What makes z-scores of a row: `(value − mean) × scale`. */
export interface Standard {
  mean: Float64Array;
  scale: Float64Array;
  /** How far the speaker's means lie from the training rows', from 0 to 1. */
  shift: number;
}

/** Speakers' moments are the same for every fold and model. This keeps up to so many bytes of them. */
const recentMoments = new LRUCache<string, Moments>({
  maxSize: 2 ** 26,
  sizeCalculation: ({ sums }) => 3 * sums.byteLength,
});

/** The moments of some utterances' rows in each of some variants. */
function measure({ rows, index, variants }: DenseTable, utterances: number[], wanted: number[]): Moments[] {
  const width = widthOf(rows);
  const finder = new RowFinder(rows);
  const moments = wanted.map(() => new Moments(width));
  for (const utterance of utterances) {
    for (let place = 0; place < wanted.length; place++) {
      const start = finder.find(index[utterance * variants + wanted[place]!]!);
      moments[place]!.addRow(finder.values, start, 0, width);
    }
  }
  return moments;
}

function momentsOf(table: DenseTable, utterances: number[], variant: number): Moments {
  const { rows, index, variants, id } = table;
  if (!id) return measure(table, utterances, [variant])[0]!;
  const speaker = `${id} ${hash('sha1', utterances.join())}`;
  const known = recentMoments.get(`${speaker} ${variant}`);
  if (known) return known;
  // A file is best read in its order, so one pass over it serves all variants.
  const wanted = isFiled(rows, index[utterances[0]! * variants + variant]!)
    ? [...Array(variants).keys()]
    : [variant];
  const moments = measure(table, utterances, wanted);
  for (const [place, other] of wanted.entries()) recentMoments.set(`${speaker} ${other}`, moments[place]);
  return moments[wanted.indexOf(variant)]!;
}

/** The standard of one speaker's rows, shrunk towards the corpus's. */
function standardOf(moments: Moments, corpus: Scaling): Standard {
  const width = moments.sums.length;
  const mean = Float64Array.from(corpus.mean);
  const scale = Float64Array.from(corpus.scale);
  let distance = 0;
  let seen = 0;
  for (let column = 0; column < width; column++) {
    const count = moments.counts[column]!;
    if (count === 0) continue;
    const average = moments.sums[column]! / count;
    const scatter = Math.max(0, moments.squares[column]! - count * average ** 2) * scale[column]! ** 2;
    const move = ((average - mean[column]!) * count ** 2) / (count ** 2 + HALFWAY ** 2);
    distance += (move * scale[column]!) ** 2;
    seen++;
    mean[column]! += move;
    scale[column]! /= Math.sqrt((scatter + HALFWAY) / (count - 1 + HALFWAY));
  }
  return { mean, scale, shift: distance / (distance + HALF_SHIFT * seen) || 0 };
}

const firstPlaces = new WeakMap<Int32Array, Int32Array>();

/** For each row of a table, the first place in its index that names it. */
function firstPlacesOf({ rows, index }: DenseTable): Int32Array {
  if (!firstPlaces.has(index)) {
    const places = new Int32Array(rowCount(rows));
    for (let place = index.length - 1; place >= 0; place--) places[index[place]!] = place;
    firstPlaces.set(index, places);
  }
  return firstPlaces.get(index)!;
}

/**
 * Returns each row's standard: that of its speaker's utterances in the same variant. No label is read.
 * Variants that share a row for one utterance must do so for all of its speaker's.
 */
export function speakerStandards(
  table: DenseTable,
  corpus: Scaling,
  speakers: number[][],
): (row: number) => Standard {
  const { index, variants } = table;
  const places = firstPlacesOf(table);
  const speakerOf = new Int32Array(index.length / variants);
  for (const [speaker, utterances] of speakers.entries())
    for (const utterance of utterances) speakerOf[utterance] = speaker;
  const standards = new Map<number, Standard>();
  return (row) => {
    const speaker = speakerOf[Math.floor(places[row]! / variants)]!;
    const variant = places[row]! % variants;
    const key = speaker * variants + variant;
    if (!standards.has(key))
      standards.set(key, standardOf(momentsOf(table, speakers[speaker]!, variant), corpus));
    return standards.get(key)!;
  };
}
