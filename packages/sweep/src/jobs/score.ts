import type { Modality } from '@noisegrid/corpus';
import { openEngine } from '@noisegrid/engine';
import { everyCopy, networkFor, predict, scoreGrid, weightSums, type Fit } from '@noisegrid/models';
import { fusionOf } from '../study/models.ts';
import { FIRST_LEVEL } from './draws.ts';
import { fit, ordered, sourceOf, type FitInput, type FoldData, type PerModality } from './fit.ts';

/** Some variants of one modality, and the fit that scores them. */
export interface Stretch {
  fit: Fit;
  trainedOn: number[];
  scored: number[];
}

export interface ScoreInput extends FoldData {
  /** For each modality, the stretches that make up its axis. */
  axes: PerModality<Stretch[]>;
  /** The unit that each utterance is counted under: its group, split further by the study's `by` columns. */
  units: Int32Array;
}

/** Confusion counts by unit, over the cells of a model from `first` on. */
export interface Counts {
  units: number[];
  first: number;
  counts: Uint32Array[];
  /** Of a fusion that weighs its modalities: the sum of each one's weight over the utterances, at each of its levels. */
  weights?: PerModality<number[]>;
}

export async function score(input: ScoreInput): Promise<Counts> {
  const { model, labels, classes, fold, units } = input;
  const [engine, fusion, modalities] = [
    await openEngine(input.engine),
    await fusionOf(model),
    ordered(model),
  ];
  const sizeOf = (some: Modality[]): number =>
    some.reduce((cells, modality) => cells * input.axes[modality]!.flatMap(({ scored }) => scored).length, 1);
  const sources = modalities.map((modality) =>
    input.axes[modality]!.map(({ trainedOn }) => sourceOf(input, fusion, modality, trainedOn)),
  );
  const firsts = sources.map(([first]) => first!);
  const axes = modalities.map((modality, axis) => ({
    stride: sizeOf(model.modalities.slice(model.modalities.indexOf(modality) + 1)),
    segments: input.axes[modality]!.map(({ fit: { weights }, scored }, at) => {
      const source = sources[axis]![at]!;
      return {
        ...source,
        variants: scored,
        weights,
        network: networkFor(fusion, modalities, firsts.with(axis, source), classes),
      };
    }),
  }));

  const counts = new Map(
    [...new Set(fold.test.map((utterance) => units[utterance]!))].map((unit) => [
      unit,
      new Uint32Array(sizeOf(modalities) * classes ** 2),
    ]),
  );
  const { prior } = input.axes[modalities[0]!]![0]!.fit;
  await scoreGrid(
    engine,
    axes,
    fold.test.toSorted((a, b) => units[a]! - units[b]!),
    { labels, prior, countsOf: (utterance) => counts.get(units[utterance]!)! },
  );
  const result: Counts = { units: [...counts.keys()], first: 0, counts: [...counts.values()] };
  if (fusion.weighs)
    result.weights = Object.fromEntries(
      (await weightSums(engine, axes, fold.test)).map((sums, axis) => [modalities[axis], sums]),
    );
  return result;
}

/** The class probabilities of a fold's test utterances in one cell: each axis has one stretch of one variant. */
export async function predictions(input: ScoreInput): Promise<Float32Array> {
  const { model, classes, fold } = input;
  const [fusion, modalities] = [await fusionOf(model), ordered(model)];
  const stretches = modalities.map((modality) => input.axes[modality]![0]!);
  const sources = stretches.map(({ trainedOn, scored }, at) => ({
    ...sourceOf(input, fusion, modalities[at]!, trainedOn),
    variants: scored,
  }));
  const merged = {
    prior: stretches[0]!.fit.prior,
    weights: Object.assign({}, ...stretches.map((each) => each.fit.weights)) as Fit['weights'],
  };
  return predict(
    await openEngine(input.engine),
    networkFor(fusion, modalities, sources, classes),
    merged,
    sources,
    everyCopy(fold.test, sources),
  );
}

export interface MatchedInput extends Omit<FitInput, 'variants'>, Pick<ScoreInput, 'units'> {
  first: number;
  /** The level of each modality in each cell from `first` on. */
  cells: PerModality<number>[];
}

/** Trains and tests in each of some cells. There can be thousands, so the weights are not kept. */
export async function matched(input: MatchedInput): Promise<Counts> {
  const { model, first, cells, classes } = input;
  const each = <T>(value: (modality: Modality) => T): PerModality<T> =>
    Object.fromEntries(model.modalities.map((modality) => [modality, value(modality)]));
  const result: Counts = { units: [], first, counts: [] };
  for (const [at, levels] of cells.entries()) {
    const variants = each((modality) => [FIRST_LEVEL + levels[modality]!]);
    const own = await fit({ ...input, variants });
    const { units, counts } = await score({
      ...input,
      axes: each((modality) => [{ fit: own, trainedOn: variants[modality]!, scored: variants[modality]! }]),
    });
    result.units = units;
    counts.forEach((part, unit) =>
      (result.counts[unit] ??= new Uint32Array(cells.length * classes ** 2)).set(part, at * classes ** 2),
    );
  }
  return result;
}
