import type { Modality } from '@noisegrid/corpus';
import { openEngine, type EngineName } from '@noisegrid/engine';
import { sharedTerms, type FeatureTable } from '@noisegrid/features';
import {
  assemble,
  BRANCH_ORDER,
  fitScaling,
  networkFor,
  rowOf,
  scalerOf,
  train,
  type Fit,
  type Fold,
  type Fusion,
  type Scaling,
  type Source,
  type TrainingOptions,
} from '@noisegrid/models';
import { fusionOf, singleModel, type ModelSpec } from '../study/models.ts';

export type PerModality<T> = Partial<Record<Modality, T>>;

/** What every job of one model in one fold works on. */
export interface FoldData {
  engine: EngineName;
  model: ModelSpec;
  tables: PerModality<FeatureTable>;
  labels: Int32Array;
  groups: Int32Array;
  classes: number;
  fold: Fold;
}

export interface FitInput extends FoldData {
  /** The variants of each modality to train on, one for each copy of the corpus. */
  variants: PerModality<number[]>;
  options: TrainingOptions;
  /** The repeat's seed and the fold's number. */
  seed: [number, number];
  /** For a fusion of classifiers that train apart: theirs, if they are trained already. */
  parts?: Fit[];
}

export const ordered = (model: Pick<ModelSpec, 'modalities'>): Modality[] =>
  BRANCH_ORDER.filter((modality) => model.modalities.includes(modality));

/** Its scaling is derived from the fold's training rows wherever it is needed, since term numbers differ from table to table. */
export function sourceOf(
  { tables, fold, groups }: FoldData,
  fusion: Fusion,
  modality: Modality,
  variants: number[],
  remembered = 0,
): Source & { scaling: Scaling } {
  const source = { table: tables[modality]!, variants };
  const training: number[] = [];
  for (const utterance of fold.fit)
    for (const copy of variants.keys()) training.push(rowOf(source, utterance, copy));
  // Only the clean text shows who really said a term: word errors lend it to others.
  const spoken = fold.fit.map((utterance) => ({
    row: rowOf({ ...source, variants: [0] }, utterance, 0),
    group: groups[utterance]!,
  }));
  const { rows } = source.table;
  const allowed = fold.exported && rows.kind === 'terms' ? sharedTerms(rows, spoken) : undefined;
  const scaling = fitScaling(rows, training, { zScores: fusion.zScoreTerms, allowed });
  return { ...source, scaling, scaler: scalerOf(source.table.rows, scaling, remembered) };
}

/** `epoch` is the one that was kept; a model put together from parts has none. */
export async function fit(input: FitInput): Promise<Fit & { epoch?: number }> {
  const { model, variants, labels, classes, fold, options } = input;
  const [engine, fusion, seed] = [
    await openEngine(input.engine),
    await fusionOf(model),
    [...input.seed, model.fusion ?? '', ...model.modalities],
  ];
  const sources = ordered(model).map((modality) =>
    sourceOf(
      input,
      fusion,
      modality,
      variants[modality]!,
      (fold.fit.length + fold.validation.length) * variants[modality]!.length,
    ),
  );
  const [network, lesson] = [
    networkFor(fusion, ordered(model), sources, classes),
    { ...fold, sources, labels },
  ];
  if (!fusion.trainedApart) return train(engine, network, lesson, options, seed);
  const parts = [...(input.parts ?? [])];
  for (const modality of model.modalities.slice(parts.length))
    parts.push(await fit({ ...input, model: singleModel(modality) }));
  return assemble(engine, network, lesson, parts, seed);
}
