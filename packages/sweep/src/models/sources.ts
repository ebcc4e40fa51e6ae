import type { Modality } from '@noisegrid/corpus';
import { sharedTerms, type FeatureTable } from '@noisegrid/features';
import { CLEAN_VARIANT } from '@noisegrid/inputs';
import {
  fitScaling,
  scalerOf,
  type LinearTrainingSet,
  type ScaledSource,
  type TermOptions,
} from '@noisegrid/models';
import type { FoldData } from './model.ts';

/** The table's rows of some utterances in some variants. */
export function rowsOf(table: FeatureTable, utterances: number[], variants: number[]): number[] {
  const rows: number[] = [];
  for (const utterance of utterances)
    for (const variant of variants) rows.push(table.index[utterance * table.variants + variant]!);
  return rows;
}

/** 1 for each term that an exported model may know. Only the clean text shows who really said a term: word errors lend it to others. */
function allowedTerms({ fold, groups }: FoldData, table: FeatureTable): Uint8Array | undefined {
  if (!fold.exported || table.rows.kind !== 'terms') return undefined;
  const rows = rowsOf(table, fold.fit, [CLEAN_VARIANT]);
  const spoken = fold.fit.map((utterance, place) => ({ row: rows[place]!, group: groups[utterance]! }));
  return sharedTerms(table.rows, spoken);
}

interface SourceOptions {
  trainedOn: number[];
  terms?: TermOptions['form'];
  /** How many scaled rows to keep. */
  remembered?: number;
}

/** Its scaling is derived from the fold's training rows wherever it is needed, since term numbers differ from table to table. */
export function sourceOf(data: FoldData, modality: Modality, options: SourceOptions): ScaledSource {
  const { trainedOn, terms, remembered } = options;
  const { fold, speakers } = data;
  const table = data.tables[modality]!;
  const termOptions = { form: terms, copies: trainedOn.length, allowed: allowedTerms(data, table) };
  let scaling = fitScaling(table.rows, rowsOf(table, fold.fit, trainedOn), termOptions);
  if (data.withinSpeakers[modality]) {
    // Speakers are set against one copy, so that their shift from it tells their noise.
    const reference =
      trainedOn.length > 1 && fitScaling(table.rows, rowsOf(table, fold.fit, [CLEAN_VARIANT]));
    scaling = { ...scaling, ...reference, parts: scaling.parts, withinSpeakers: true };
  }
  return { table, variants: trainedOn, scaling, scaler: scalerOf(table, scaling, { remembered, speakers }) };
}

/** A linear model sets no groups aside to stop its training, so it learns from all of a fold's. */
export function linearTrainingSet(
  data: FoldData,
  modality: Modality,
  trainedOn: number[],
): LinearTrainingSet {
  const { fold, labels, groups, classes } = data;
  const utterances = [...fold.fit, ...fold.validation];
  const whole = { ...data, fold: { ...fold, fit: utterances } };
  const source = sourceOf(whole, modality, { trainedOn, terms: 'sparse' });
  return { source, utterances, labels, groups, classes };
}
