import type { Modality } from '@noisegrid/corpus';
import { sharedTerms, type FeatureTable } from '@noisegrid/features';
import { CLEAN_VARIANT } from '@noisegrid/inputs';
import {
  fitScaling,
  scalerOf,
  type LinearTrainingSet,
  type ScaledSource,
  type Scaling,
  type TermOptions,
} from '@noisegrid/models';
import { keyOf } from '@noisegrid/tasks';
import { LRUCache } from 'lru-cache';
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

/** The models of a fold share their scalings. This holds those of five folds under both kinds of training. */
const scalings = new LRUCache<string, Scaling>({ max: 64 });

function scalingOf(data: FoldData, modality: Modality, { trainedOn, terms }: SourceOptions): Scaling {
  const { fold } = data;
  const table = data.tables[modality]!;
  const termOptions = { form: terms, copies: trainedOn.length, allowed: allowedTerms(data, table) };
  const scaling = fitScaling(table.rows, rowsOf(table, fold.fit, trainedOn), termOptions);
  if (!data.withinSpeakers[modality]) return scaling;
  // Speakers are set against one copy, so that their shift from it tells their noise.
  const reference = trainedOn.length > 1 && fitScaling(table.rows, rowsOf(table, fold.fit, [CLEAN_VARIANT]));
  return { ...scaling, ...reference, parts: scaling.parts, withinSpeakers: true };
}

function recentScaling(data: FoldData, modality: Modality, options: SourceOptions): Scaling {
  const { fold, tables, withinSpeakers } = data;
  const { id } = tables[modality]!;
  if (id === undefined || fold.exported) return scalingOf(data, modality, options);
  const key = keyOf(id, fold.fit, options.trainedOn, options.terms, withinSpeakers[modality]);
  const scaling = scalings.get(key) ?? scalingOf(data, modality, options);
  scalings.set(key, scaling);
  return scaling;
}

/** Its scaling is derived from the fold's training rows, and not saved, since term numbers differ from table to table. */
export function sourceOf(data: FoldData, modality: Modality, options: SourceOptions): ScaledSource {
  const { trainedOn, remembered } = options;
  const { speakers } = data;
  const table = data.tables[modality]!;
  const scaling = recentScaling(data, modality, options);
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
