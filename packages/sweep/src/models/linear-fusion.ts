import { perModality, type Modality } from '@noisegrid/corpus';
import {
  addScores,
  affine,
  BRANCH_ORDER,
  cuesOf,
  dot,
  familiarity,
  familiarityOf,
  fitGate,
  limitCue,
  networkFor,
  onnxOf,
  rowOf,
  rowReader,
  softmax,
  trialCopy,
  type Evidence,
  type Fusion,
  type Gate,
  type LinearFit,
  type LinearTrainingSet,
  type ScaledSource,
} from '@noisegrid/models';
import * as tf from '@tensorflow/tfjs-core';
import { linearCosts } from './linear-costs.ts';
import type { FoldData, Model, ModelSpec, Scoring } from './model.ts';
import { linearTrainingSet } from './sources.ts';
import { countSums, predictSums, type Opinion, type Summed } from './sums.ts';

/** The parts' fits without their held-out scores, and the gate, each in the order of the model's modalities. */
interface LinearFusionFit extends Gate {
  parts: Pick<LinearFit, 'weights' | 'leaning'>[];
  prior: number[];
}

/** `[rows, classes]`: a linear fit's scores, for an export. */
export function linearScores(features: tf.Tensor, { weights }: Pick<LinearFit, 'weights'>): tf.Tensor {
  const width = features.shape[1]!;
  const classes = weights.length / (width + 1);
  const matrix = tf.tensor(weights.slice(0, -classes), [width, classes]);
  return affine(features, matrix, tf.tensor(weights.slice(-classes)));
}

/** Reads a row, and with it a 1 and its cues. `damping` is 0 for a missing input. */
function qualityReader(source: ScaledSource) {
  const { scaler } = source;
  const reader = rowReader(source);
  const { values, columns } = reader;
  const cues = new Float64Array(1 + scaler.cues.length);
  cues[0] = 1;
  function read(row: number): { count: number; damping: number } {
    const count = reader.read(row);
    if (count === 0) return { count, damping: 0 };
    if (columns) {
      // Of text, the last entry is the share of familiar terms, and the other cue is a flag that is not set.
      cues[1] = values[count - 1]!;
      return { count, damping: 1 };
    }
    for (const [cue, column] of scaler.cues.entries()) cues[1 + cue] = limitCue(values[column]!);
    return { count, damping: familiarity(values, scaler) };
  }
  return { reader, cues, read };
}

/** What one part said of the training utterances while their groups were held out. */
function evidenceOf(
  { source, utterances, classes }: LinearTrainingSet,
  { heldOut, leaning }: LinearFit,
): Evidence {
  const quality = qualityReader(source);
  const opinions = new Float32Array(heldOut.length);
  const cues = new Float32Array(utterances.length * quality.cues.length);
  for (const [place, utterance] of utterances.entries()) {
    const { damping } = quality.read(rowOf(source, utterance, trialCopy(source, place)));
    cues.set(quality.cues, place * quality.cues.length);
    for (let label = 0; label < classes; label++)
      opinions[place * classes + label] = damping * (heldOut[place * classes + label]! - leaning[label]!);
  }
  return { opinions, cues };
}

/** The opinion of the part at `place`, and the weight that it gets. */
function weighedOpinion(source: ScaledSource, fit: LinearFusionFit, place: number) {
  const { weights, leaning } = fit.parts[place]!;
  const slopes = Float64Array.from(fit.slopes[place]!);
  const { index, variants } = source.table;
  const quality = qualityReader(source);
  const plain = new Float64Array(leaning.length);
  function weigh(utterance: number, variant: number): { count: number; weight: number } {
    const { count, damping } = quality.read(index[utterance * variants + variant]!);
    return { count, weight: damping * Math.max(0, 1 + dot(slopes, quality.cues)) };
  }
  const opinion: Opinion = (utterance, variant, scores) => {
    const { count, weight } = weigh(utterance, variant);
    if (count === 0) return false;
    addScores(quality.reader, count, weights, plain.fill(0));
    for (let label = 0; label < scores.length; label++)
      scores[label]! += weight * (plain[label]! - leaning[label]!);
    return true;
  };
  return { opinion, weigh };
}

/** The same model as a network, for an export. */
function asFusion(fit: LinearFusionFit, modalities: Modality[], sparse: Modality[]): Fusion {
  return {
    weighs: true,
    branch({ modality, features, present }, layers) {
      const place = modalities.indexOf(modality);
      const part = fit.parts[place]!;
      const [base, ...slopes] = fit.slopes[place]!;
      const columns = { cues: layers.cues[modality]!, shift: layers.shifts[modality] };
      const trust = affine(
        cuesOf(features, columns),
        tf.tensor(slopes, [slopes.length, 1]),
        tf.tensor([1 + base!]),
      );
      const damping = sparse.includes(modality) ? present : tf.mul(present, familiarityOf(features, columns));
      const weight = tf.mul(tf.relu(trust), damping);
      return [tf.mul(tf.sub(linearScores(features, part), part.leaning), weight), weight];
    },
    join: (branches) => branches.reduce((total, [opinion]) => tf.add(total, opinion!), tf.tensor(fit.bias)),
  };
}

/** The sum of linear models' scores, each weighed by the quality of its input. */
export function linearFusion(parts: ModelSpec[]): Model<LinearFusionFit> {
  const modalities = parts.map((part) => part.modalities[0]!);
  const weigherOf = (data: FoldData, modality: Modality, { fit, trainedOn }: Scoring<LinearFusionFit>) =>
    weighedOpinion(linearTrainingSet(data, modality, trainedOn).source, fit, modalities.indexOf(modality));

  return {
    parts,
    costs: linearCosts,
    async fit(data, request) {
      const fits = request.parts as LinearFit[];
      const sets = modalities.map((modality) =>
        linearTrainingSet(data, modality, request.variants[modality]!),
      );
      const evidence = sets.map((trainingSet, place) => evidenceOf(trainingSet, fits[place]!));
      const { utterances } = sets[0]!;
      const labels = Int32Array.from(utterances, (utterance) => data.labels[utterance]!);
      const groups = Int32Array.from(utterances, (utterance) => data.groups[utterance]!);
      const { prior } = fits[0]!;
      const gate = await fitGate(evidence, { labels, groups, classes: data.classes }, prior);
      return { ...gate, prior, parts: fits.map(({ weights, leaning }) => ({ weights, leaning })) };
    },
    predict(data, cell) {
      const opinionOf: Summed<LinearFusionFit>['opinionOf'] = (modality, scoring) =>
        weigherOf(data, modality, scoring).opinion;
      return predictSums(data, cell, { ...cell[modalities[0]!]!.fit, opinionOf }, softmax);
    },
    async scoreGrid(data, grid, countsOf) {
      // Each fit reads every modality, so an axis has just one scoring.
      const scorings = perModality(modalities, (modality) => grid[modality]![0]!);
      const weighers = perModality(modalities, (modality) => weigherOf(data, modality, scorings[modality]!));
      const opinionOf = (modality: Modality): Opinion => weighers[modality]!.opinion;
      await countSums(data, grid, { ...scorings[modalities[0]!]!.fit, opinionOf }, countsOf);
      return perModality(modalities, (modality) =>
        sumOverLevels(data, modality, scorings[modality]!.variants, weighers[modality]!.weigh),
      );
    },
    async export(data, fit, trainedOn) {
      const branches = BRANCH_ORDER.filter((modality) => modalities.includes(modality));
      const sources = branches.map(
        (modality) => linearTrainingSet(data, modality, trainedOn[modality]!).source,
      );
      const sparse = branches.filter((modality) => data.tables[modality]!.rows.kind === 'terms');
      const network = networkFor(asFusion(fit, modalities, sparse), branches, sources, data.classes);
      const inputs = branches.map((modality, input) => ({ modality, scaling: sources[input]!.scaling }));
      return { onnx: onnxOf(network, { weights: {}, prior: fit.prior }), inputs };
    },
  };
}

/** At each of some variants, the sum of a modality's weight over the test utterances. */
function sumOverLevels(
  { fold, tables }: FoldData,
  modality: Modality,
  variants: number[],
  weigh: (utterance: number, variant: number) => { weight: number },
): number[] {
  const table = tables[modality]!;
  const sums = variants.map(() => 0);
  for (const utterance of fold.test) {
    let lastRow = -1;
    let weight = 0;
    for (const [level, variant] of variants.entries()) {
      const row = table.index[utterance * table.variants + variant]!;
      if (row !== lastRow) weight = weigh(utterance, variant).weight;
      lastRow = row;
      sums[level]! += weight;
    }
  }
  return sums;
}
