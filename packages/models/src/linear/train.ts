import type { Estimate } from '@noisegrid/metrics';
import type { Seed } from '@noisegrid/noise';
import { rowOf, type ScaledSource, type Source } from '../examples.ts';
import { priorOf } from '../train.ts';
import { smoothF1 } from './judge.ts';
import type { Samples } from './logistic.ts';
import { sharesOf } from './penalties.ts';
import { matrixOf, rowReader } from './rows.ts';
import {
  crossValidator,
  finalWeights,
  searchSettings,
  usualSettings,
  type LinearSettings,
} from './search.ts';

/** What a linear model learns from. Labels and groups follow the corpus's utterances. */
export interface LinearTrainingSet {
  source: ScaledSource;
  utterances: number[];
  labels: Int32Array;
  groups: Int32Array;
  classes: number;
}

export interface LinearFit extends LinearSettings {
  /** `[width + 1, classes]`; the last row is the bias. */
  weights: Float32Array;
  /** Each class's share of the training rows. */
  prior: number[];
  /** The scores of an input that says nothing. A fusion must count them once, and not once for each modality. */
  leaning: number[];
  /** For each training utterance in its `trialCopy`, the scores of a fit that did not see its group. */
  heldOut: Float32Array;
}

/** Settings are chosen with each utterance in just one of the corpus's copies, which they take in turn. */
export const trialCopy = ({ variants }: Source, place: number): number => place % variants.length;

/** The samples of the final fit and of the trials, with the trials' places among the utterances. */
function samplesOf({ source, utterances, labels, classes }: LinearTrainingSet) {
  const copies = source.variants.length;
  const examples: { row: number; place: number; count: number; isTried: boolean }[] = [];
  for (const [place, utterance] of utterances.entries()) {
    const rows = source.variants.map((_, copy) => rowOf(source, utterance, copy));
    for (const [copy, row] of rows.entries()) {
      if (rows.indexOf(row) < copy) continue;
      const count = rows.reduce((sum, other) => sum + Number(other === row), 0) / copies;
      examples.push({ row, place, count, isTried: row === rows[trialCopy(source, place)] });
    }
  }
  const { matrix, present } = matrixOf(
    rowReader(source),
    examples.map(({ row }) => row),
  );
  const samplesAt = (rows: number[], countOf: (row: number) => number): Samples => ({
    matrix,
    classes,
    rows: new Int32Array(rows),
    labels: new Int32Array(rows.map((row) => labels[utterances[examples[row]!.place]!]!)),
    counts: new Float64Array(rows.map(countOf)),
  });
  const kept = [...examples.keys()].filter((row) => present[row]);
  const tried = kept.filter((row) => examples[row]!.isTried);
  return {
    all: samplesAt(kept, (row) => examples[row]!.count),
    tried: samplesAt(tried, () => 1),
    places: tried.map((row) => examples[row]!.place),
  };
}

const groupsAt = ({ groups, utterances }: LinearTrainingSet, places: number[]): Int32Array =>
  Int32Array.from(places, (place) => groups[utterances[place]!]!);

/** The held-out macro-F1 of a linear model with the usual settings, by which two ways to prepare its inputs can be compared. */
export function heldOutF1(trainingSet: LinearTrainingSet, seed: Seed): Estimate {
  const { tried, places } = samplesOf(trainingSet);
  const groups = groupsAt(trainingSet, places);
  const { scores } = crossValidator(tried, groups, seed)(usualSettings(tried.matrix));
  return smoothF1(scores, { ...tried, groups });
}

/** A class with no rows leans as far as one with this share. */
const LEAST_SHARE = 1e-4;

/** Logistic regression, with the strength and class weights that do best on held-out training groups. */
export function trainLinear(trainingSet: LinearTrainingSet, seed: Seed): LinearFit {
  const { utterances, labels, classes } = trainingSet;
  const { all, tried, places } = samplesOf(trainingSet);
  const trial = searchSettings(tried, groupsAt(trainingSet, places), seed);
  const { strength, balance } = trial;
  const heldOut = new Float32Array(utterances.length * classes);
  for (const [row, place] of places.entries())
    heldOut.set(trial.scores.subarray(row * classes, (row + 1) * classes), place * classes);
  return {
    strength,
    balance,
    weights: finalWeights(all, trial),
    prior: priorOf(labels, utterances, classes),
    leaning: sharesOf(all).map((share) => (1 - balance) * Math.log(Math.max(share, LEAST_SHARE))),
    heldOut,
  };
}
