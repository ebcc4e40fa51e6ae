import { randomUUID } from 'node:crypto';
import type { PerModality } from '@noisegrid/corpus';
import { openEngine, type EngineName } from '@noisegrid/engine';
import {
  inputsOf,
  planPoints,
  type Compute,
  type Inputs,
  type KeyedFold,
  type Point,
  type Survey,
} from '@noisegrid/inputs';
import { trainingOptions, type TrainingOptions } from '@noisegrid/models';
import type { Grid, Study } from '@noisegrid/study';
import type { Design } from '../design/design.ts';
import type { Scope } from '../design/scope.ts';
import type { FoldData } from '../models/model.ts';

/** A fold. One that holds everyone names its `trial`: the fold whose fit chose its settings. */
export type PlannedFold = KeyedFold & { trial?: number };

/** About this share of the utterances trains a network. Defaults go by it, so that every fold and seed has the same. */
const FIT_SHARE = 2 / 3;

/** All that is fixed for one seed of a sweep. */
export interface Setup {
  engine: EngineName;
  /** The engine's name and version. */
  runtime: string;
  seed: number;
  options: Study['fit'] & TrainingOptions;
  grid: Grid;
  design: Design;
  folds: PlannedFold[];
  inputs: PerModality<Inputs>;
  /** Where models are scored beside the grid. */
  points: Point[];
}

export function foldDataOf(
  { engine, design, folds, options }: Setup,
  fold: number,
  tables: FoldData['tables'],
  withinSpeakers: FoldData['withinSpeakers'],
): FoldData {
  const { labels, groups, speakers } = design;
  const classes = design.classes.length;
  for (const table of Object.values(tables)) table.id ??= randomUUID();
  return { engine, tables, labels, groups, speakers, withinSpeakers, classes, fold: folds[fold]!, options };
}

/** One seed's features for these folds. */
export async function setupOf(
  survey: Survey,
  { grid, modalities, draws }: Scope,
  compute: Compute,
  { design, seed, folds }: Pick<Setup, 'design' | 'seed' | 'folds'>,
): Promise<Setup> {
  const training = { folds, labels: design.labels, classes: design.classes.length };
  const { levels, extras, points } = await planPoints(survey, grid, { ...compute, seed });
  const context = { ...compute, seed, draws, training, extras };
  const inputs: Setup['inputs'] = {};
  for (const modality of modalities) inputs[modality] = await inputsOf(survey, modality, levels, context);
  const { runtime } = await openEngine(compute.engine);
  return {
    engine: compute.engine,
    runtime,
    seed,
    options: trainingOptions(survey.study.fit, (FIT_SHARE * design.members.length) / design.pools.length),
    grid,
    design,
    folds,
    inputs,
    points,
  };
}
