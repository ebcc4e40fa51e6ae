import { numberIn } from '@noisegrid/corpus';
import type { Estimate } from '@noisegrid/metrics';
import type { Seed } from '@noisegrid/noise';
import { rowOf, type ScaledSource, type Source } from '../examples.ts';
import { priorOf } from '../train.ts';
import { smoothF1 } from './judge.ts';
import { sharesOf } from './penalties.ts';
import { matrixOf, rowReader } from './rows.ts';
import { batchOf, placeScores, subsetOf, type Samples } from './samples.ts';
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

/** Each utterance in each of its copies, which together count as one. A copy with no input does not count. */
async function everySample({ source, utterances, labels, classes }: LinearTrainingSet): Promise<Samples> {
  const copies = source.variants.length;
  const rows = new Int32Array(utterances.length * copies);
  const sampleLabels = new Int32Array(rows.length);
  const numbers = new Map<number, number>();
  for (let sample = 0; sample < rows.length; sample++) {
    const utterance = utterances[Math.floor(sample / copies)]!;
    rows[sample] = numberIn(numbers, rowOf(source, utterance, sample % copies));
    sampleLabels[sample] = labels[utterance]!;
  }
  const { matrix, present } = await matrixOf(rowReader(source), [...numbers.keys()]);
  const counts = new Float64Array(rows.length);
  for (let sample = 0; sample < rows.length; sample++) counts[sample] = present[rows[sample]!]! / copies;
  return { matrix, rows, labels: sampleLabels, counts, classes };
}

/** Of every sample, those of the trials, with their groups and their places among the utterances. */
function trialSamples({ source, utterances, groups }: LinearTrainingSet, all: Samples) {
  const sampleOf = (place: number): number => place * source.variants.length + trialCopy(source, place);
  const places = [...utterances.keys()].filter((place) => all.counts[sampleOf(place)]! > 0);
  const tried = subsetOf(all, places.map(sampleOf));
  tried.counts.fill(1);
  return { tried, places, groups: new Int32Array(places.map((place) => groups[utterances[place]!]!)) };
}

/** The held-out macro-F1 of a linear model with the usual settings, by which two ways to prepare its inputs can be compared. */
export async function heldOutF1(trainingSet: LinearTrainingSet, seed: Seed): Promise<Estimate> {
  const { tried, groups } = trialSamples(trainingSet, await everySample(trainingSet));
  const { scores } = await crossValidator(tried, groups, seed)(usualSettings(tried.matrix));
  return smoothF1(scores, { ...tried, groups });
}

/** A class with no rows leans as far as one with this share. */
const LEAST_SHARE = 1e-4;

/** Logistic regression, with the strength and class weights that do best on held-out training groups. */
export async function trainLinear(trainingSet: LinearTrainingSet, seed: Seed): Promise<LinearFit> {
  const { utterances, labels, classes } = trainingSet;
  const all = await everySample(trainingSet);
  const { tried, places, groups } = trialSamples(trainingSet, all);
  const trial = await searchSettings(tried, groups, seed);
  const { strength, balance } = trial;
  const heldOut = new Float32Array(utterances.length * classes);
  placeScores(trial.scores, places, heldOut, classes);
  return {
    strength,
    balance,
    weights: await finalWeights(batchOf(all), trial),
    prior: priorOf(labels, utterances, classes),
    leaning: sharesOf(all).map((share) => (1 - balance) * Math.log(Math.max(share, LEAST_SHARE))),
    heldOut,
  };
}
