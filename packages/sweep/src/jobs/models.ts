import type { Modality } from '@noisegrid/corpus';
import { openEngine, type EngineName } from '@noisegrid/engine';
import type { FeatureTable } from '@noisegrid/features';
import { BRANCH_ORDER, fitScaling, Network, predict, rowOf, scalerOf, scoreGrid, train, type Fit, type Fold, type Fusion, type Scaling, type Source, type TrainingOptions } from '@noisegrid/models';
import { fusionOf, type ModelSpec } from '../study/models.ts';
import { FIRST_LEVEL } from './draws.ts';

type PerModality<T> = Partial<Record<Modality, T>>;

/** What every model job of one fold works on. */
export interface FoldData {
  engine: EngineName;
  tables: PerModality<FeatureTable>;
  labels: Int32Array;
  classes: number;
  fold: Fold;
}

export interface FitInput extends FoldData {
  model: ModelSpec;
  /** The variants of each modality to train on, one for each copy of the corpus. */
  variants: PerModality<number[]>;
  options: TrainingOptions;
  seed: (string | number)[];
}

/** A trained model with the variants that it was trained on, from which its scaling is derived again. */
export interface Trained extends Fit {
  epochs: number;
  variants: PerModality<number[]>;
}

const ordered = (model: Pick<ModelSpec, 'modalities'>): Modality[] => BRANCH_ORDER.filter((modality) => model.modalities.includes(modality));

export function scalingOf({ tables, fold }: Pick<FoldData, 'tables' | 'fold'>, fusion: Fusion, modality: Modality, variants: number[]): Scaling {
  const table = tables[modality]!;
  return fitScaling(table.rows, fold.fit.flatMap((utterance) => variants.map((_, copy) => rowOf({ table, variants }, utterance, copy))), fusion.zScoreTerms);
}

function sourceOf(data: FoldData, fusion: Fusion, modality: Modality, variants: number[], remembered = 0): Source {
  const table = data.tables[modality]!;
  return { table, variants, scaler: scalerOf(table.rows, scalingOf(data, fusion, modality, variants), remembered) };
}

function networkOf(model: ModelSpec, fusion: Fusion, sources: Source[], classes: number): Network {
  return new Network(fusion, Object.fromEntries(ordered(model).map((modality, at) => [modality, sources[at]!.scaler.width])), classes);
}

export async function fit(input: FitInput): Promise<Fit & { epochs: number }> {
  const { model, variants, labels, classes, fold, options, seed } = input;
  const fusion = await fusionOf(model);
  const sources = ordered(model).map((modality) => sourceOf(input, fusion, modality, variants[modality]!, (fold.fit.length + fold.validation.length) * variants[modality]!.length));
  return train(await openEngine(input.engine), networkOf(model, fusion, sources, classes), sources, labels, fold, options, seed);
}

export interface ScoreInput extends FoldData {
  model: ModelSpec;
  /** For each modality, its levels (as places on the axis) and the fit that scores them. */
  segments: PerModality<{ trained: Trained; levels: number[] }[]>;
  /** The unit that each utterance is counted under: its group, split further by the study's `by` columns. */
  units: Int32Array;
}

/** Confusion counts by unit, over the given cells of a model, or over all of them. */
export interface Counts {
  units: number[];
  cells?: number[];
  counts: Uint32Array[];
}

export async function score(input: ScoreInput): Promise<Counts> {
  const { model, segments, labels, classes, fold, units } = input;
  const fusion = await fusionOf(model);
  const lengthOf = (modality: Modality): number => segments[modality]!.reduce((sum, { levels }) => sum + levels.length, 0);
  const sizeOf = (modalities: Modality[]): number => modalities.reduce((cells, modality) => cells * lengthOf(modality), 1);
  const sources = ordered(model).map((modality) => segments[modality]!.map(({ trained }) => sourceOf(input, fusion, modality, trained.variants[modality]!)));
  const firsts = sources.map(([first]) => first!);

  const axes = ordered(model).map((modality, axis) => ({
    stride: sizeOf(model.modalities.slice(model.modalities.indexOf(modality) + 1)),
    segments: segments[modality]!.map(({ trained, levels }, at) => {
      const source = sources[axis]![at]!;
      const network = networkOf(model, fusion, firsts.with(axis, source), classes);
      return { ...source, variants: levels.map((level) => FIRST_LEVEL + level), network, weights: trained.weights };
    }),
  }));
  const counts = new Map([...new Set(fold.test.map((utterance) => units[utterance]!))].map((unit) => [unit, new Uint32Array(sizeOf(model.modalities) * classes ** 2)]));
  await scoreGrid(await openEngine(input.engine), axes, fold.test.toSorted((a, b) => units[a]! - units[b]!), {
    labels,
    prior: segments[model.modalities[0]!]![0]!.trained.prior,
    countsOf: (utterance) => counts.get(units[utterance]!)!,
  });
  return { units: [...counts.keys()], counts: [...counts.values()] };
}

/** The class probabilities of a fold's test utterances in one cell: each modality has a single segment of one level. */
export async function predictions(input: ScoreInput): Promise<Float32Array> {
  const { model, classes, fold } = input;
  const fusion = await fusionOf(model);
  const own = ordered(model).map((modality) => ({ modality, ...input.segments[modality]![0]! }));
  const sources = own.map(({ modality, trained, levels }) => ({ ...sourceOf(input, fusion, modality, trained.variants[modality]!), variants: [FIRST_LEVEL + levels[0]!] }));
  const merged = { prior: own[0]!.trained.prior, weights: Object.assign({}, ...own.map(({ trained }) => trained.weights)) as Fit['weights'] };
  const examples = fold.test.map((utterance) => ({ utterance, copy: 0 }));
  return predict(await openEngine(input.engine), networkOf(model, fusion, sources, classes), merged, sources, examples);
}

export interface MatchedInput extends Omit<FitInput, 'variants'>, Pick<ScoreInput, 'units'> {
  cells: { cell: number; levels: PerModality<number> }[];
}

/** Trains and tests in each of some cells. There can be thousands, so the weights are not kept. */
export async function matched(input: MatchedInput): Promise<Counts> {
  const { model, cells, classes } = input;
  const result: Counts = { units: [], cells: cells.map(({ cell }) => cell), counts: [] };
  for (const [at, { levels }] of cells.entries()) {
    const variants = Object.fromEntries(model.modalities.map((modality) => [modality, [FIRST_LEVEL + levels[modality]!]]));
    const trained = { ...(await fit({ ...input, variants })), variants };
    const segments = Object.fromEntries(model.modalities.map((modality) => [modality, [{ trained, levels: [levels[modality]!] }]]));
    const { units, counts } = await score({ ...input, segments });
    result.units = units;
    counts.forEach((own, unit) => (result.counts[unit] ??= new Uint32Array(cells.length * classes ** 2)).set(own, at * classes ** 2));
  }
  return result;
}
