import type { Modality } from '@noisegrid/corpus';
import { sharedTerms, type FeatureTable } from '@noisegrid/features';
import { CLEAN_VARIANT } from '@noisegrid/inputs';
import { fitScaling, scalerOf, type Scaling, type Source } from '@noisegrid/models';
import type { FoldData } from './model.ts';

export type ScaledSource = Source & { scaling: Scaling };

/** The table's rows of some utterances in some variants. */
export function rowsOf(table: FeatureTable, utterances: number[], variants: number[]): number[] {
  const rows: number[] = [];
  for (const utterance of utterances)
    for (const variant of variants) rows.push(table.index[utterance * table.variants + variant]!);
  return rows;
}

/** 1 for each term that an exported model may know. Only the clean text shows who really said a term: word errors lend it to others. */
export function allowedTerms({ fold, groups }: FoldData, table: FeatureTable): Uint8Array | undefined {
  if (!fold.exported || table.rows.kind !== 'terms') return undefined;
  const rows = rowsOf(table, fold.fit, [CLEAN_VARIANT]);
  const spoken = fold.fit.map((utterance, place) => ({ row: rows[place]!, group: groups[utterance]! }));
  return sharedTerms(table.rows, spoken);
}

interface SourceOptions {
  trainedOn: number[];
  zScoreTerms?: boolean;
  /** How many scaled rows to keep. */
  remembered?: number;
}

/** Its scaling is derived from the fold's training rows wherever it is needed, since term numbers differ from table to table. */
export function sourceOf(
  data: FoldData,
  modality: Modality,
  { trainedOn, zScoreTerms, remembered }: SourceOptions,
): ScaledSource {
  const table = data.tables[modality]!;
  const training = rowsOf(table, data.fold.fit, trainedOn);
  const scaling = fitScaling(table.rows, training, {
    zScores: zScoreTerms,
    allowed: allowedTerms(data, table),
  });
  return { table, variants: trainedOn, scaling, scaler: scalerOf(table.rows, scaling, remembered) };
}
