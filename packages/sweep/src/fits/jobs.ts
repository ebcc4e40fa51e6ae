import { perModality, type PerModality } from '@noisegrid/corpus';
import { levelVariant } from '@noisegrid/inputs';
import { emptyCounts, packCounts, type CellCounts, type PackedCounts } from '@noisegrid/metrics';
import type { Job } from '@noisegrid/tasks';
import { cellsOf, gridSize, scoreByCell, strideOf } from '../models/by-cell.ts';
import { openModel } from '../models/list.ts';
import type { CountsOf, FitRequest, FoldData, GridRequest, ModelSpec, WeightSums } from '../models/model.ts';
import { standardiseJob } from './standardising.ts';

interface ModelInput {
  spec: ModelSpec;
  data: FoldData;
}

/** The unit that each utterance is counted under: its group, split further by the study's `by` columns. */
type Units = Int32Array;

/** Confusion counts by unit, over the cells of a model from `first` on. */
export interface Counts<Form = PackedCounts> {
  units: number[];
  first: number;
  counts: Form[];
  weights?: WeightSums;
}

export const fitJob = {
  name: 'fit',
  stage: 'training',
  late: true,
  async run({ spec, data, request }: ModelInput & { request: FitRequest<unknown> }): Promise<unknown> {
    const model = await openModel(spec);
    return model.fit(data, request);
  },
} satisfies Job;

type ScoreInput = ModelInput & { grid: GridRequest<unknown>; units: Units };

export const packed = (task: Counts<CellCounts>, planeLength?: number): Counts => ({
  ...task,
  counts: task.counts.map((counts) => packCounts(counts, planeLength)),
});

async function score(input: ScoreInput): Promise<Counts<CellCounts>> {
  const { spec, grid, units } = input;
  const { fold, classes } = input.data;
  const model = await openModel(spec);
  const size = gridSize(grid) * classes ** 2;
  const counts = new Map<number, CellCounts>();
  for (const unit of new Set(fold.test.map((utterance) => units[utterance]!)))
    counts.set(unit, emptyCounts(size, fold.test.length));
  const countsOf: CountsOf = (utterance) => counts.get(units[utterance]!)!;
  const data = {
    ...input.data,
    fold: { ...fold, test: fold.test.toSorted((a, b) => units[a]! - units[b]!) },
  };
  const weights = await (model.scoreGrid?.(data, grid, countsOf) ?? scoreByCell(model, data, grid, countsOf));
  return { units: [...counts.keys()], first: 0, counts: [...counts.values()], weights };
}

export const scoreJob = {
  name: 'score',
  stage: 'scoring',
  late: true,
  compress: true,
  async run(input: ScoreInput): Promise<Counts> {
    const { spec, grid, data } = input;
    return packed(await score(input), strideOf(grid, spec.modalities[0]!) * data.classes ** 2);
  },
} satisfies Job;

/** Scores a small grid, and keeps the counts of some of its cells as the points from `first` on. */
export const pointsJob = {
  name: 'points',
  stage: 'scoring',
  late: true,
  compress: true,
  async run(input: ScoreInput & { first: number; cells: number[] }): Promise<Counts> {
    const { first, cells, data } = input;
    const size = data.classes ** 2;
    const { units, counts } = await score(input);
    const keep = (all: CellCounts): CellCounts =>
      Uint32Array.from(cells.flatMap((cell) => [...all.subarray(cell * size, (cell + 1) * size)]));
    return packed({ units, first, counts: counts.map(keep) });
  },
} satisfies Job;

/** The class probabilities of a fold's test utterances in a grid of one cell. */
export const predictionsJob = {
  name: 'predictions',
  stage: 'scoring',
  late: true,
  async run({ spec, data, grid }: ModelInput & { grid: GridRequest<unknown> }): Promise<Float32Array> {
    const model = await openModel(spec);
    return model.predict(data, cellsOf(grid)[0]!);
  },
} satisfies Job;

/** Fits a model and, before it, its parts. */
export async function fitWithParts(
  spec: ModelSpec,
  data: FoldData,
  request: Pick<FitRequest<unknown>, 'variants' | 'seed' | 'questions'>,
): Promise<unknown> {
  const model = await openModel(spec);
  const parts: unknown[] = [];
  for (const part of model.parts) parts.push(await fitWithParts(part, data, request));
  return model.fit(data, { ...request, parts });
}

interface MatchedInput extends ModelInput {
  seed: [number, number];
  units: Units;
  first: number;
  /** The level of each modality in each cell from `first` on. */
  cells: PerModality<number>[];
}

/** Trains and tests in each of some cells. There can be thousands, so the fits are not kept. */
async function matched({ spec, data, seed, units, first, cells }: MatchedInput): Promise<Counts> {
  const size = data.classes ** 2;
  const result: Counts<CellCounts> = { units: [], first, counts: [] };
  for (const [cell, levels] of cells.entries()) {
    const variants = perModality(spec.modalities, (modality) => [levelVariant(levels[modality]!)]);
    const fit = await fitWithParts(spec, data, { variants, seed });
    const grid = perModality(spec.modalities, (modality) => [
      { fit, trainedOn: variants[modality]!, variants: variants[modality]! },
    ]);
    const scored = await score({ spec, data, grid, units });
    result.units = scored.units;
    for (const [unit, confusion] of scored.counts.entries()) {
      result.counts[unit] ??= new Uint32Array(cells.length * size);
      result.counts[unit].set(confusion, cell * size);
    }
  }
  return packed(result);
}

export const matchedJob = {
  name: 'matched',
  stage: 'training',
  late: true,
  compress: true,
  run: matched,
} satisfies Job;

/** Everything that a worker may be asked to do for a sweep, beside making its inputs. */
export const SWEEP_JOBS: Job[] = [standardiseJob, fitJob, scoreJob, pointsJob, predictionsJob, matchedJob];
