import { perModality, type PerModality } from '@noisegrid/corpus';
import { levelVariant } from '@noisegrid/inputs';
import { cellCount, CLEANEST, positionOf, type Position } from '@noisegrid/metrics';
import { AXIS_OF, type Training } from '@noisegrid/study';
import { keyOf, task, type Get, type Step } from '@noisegrid/tasks';
import { axesOf, type ModelSpec } from '../models/model.ts';
import { fitterOf, type FitStep, type Fitter } from './fitter.ts';
import { matchedJob, predictionsJob, scoreJob, type Counts } from './jobs.ts';
import type { Setup } from './setup.ts';

/** A matched task holds about this many seconds of fits. */
const MATCHED_SECONDS = 5;

/** A grid whose fits are still to be made. */
type PlannedGrid = PerModality<{ fit: FitStep; variants: number[] }[]>;

/** One cell, with other variants of some modalities in place of its own. `key` stands for those. */
export interface OffGrid {
  position: Position;
  variants: PerModality<number>;
  key: string;
}

/** Plans the scoring of one model in one seed. */
export interface ModelPlanner {
  /** The tasks whose counts, added up, are the model's result under one way of training. */
  counts(training: Training): Step<Counts>[];
  countsOn(training: Training, cell: OffGrid): Step<Counts>[];
  predictions(training: Training, fold: number, position: Position): Step<Float32Array>;
}

/** Tasks that train and test a model in every cell of one fold. */
function matchedTasks(setup: Setup, spec: ModelSpec, fitter: Fitter, fold: number): Step<Counts>[] {
  const { grid, design } = setup;
  const axes = axesOf(spec);
  const total = cellCount(grid, axes);
  const seconds = fitter.secondsOf(fold);
  const perTask = Math.max(1, Math.round(MATCHED_SECONDS / seconds));
  const levels = axes.map((axis) => grid[axis]);
  const key = keyOf(fitter.keyOf(fold), levels, design.unitsKey);
  function levelsIn(cell: number): PerModality<number> {
    const position = positionOf(grid, axes, cell);
    return perModality(spec.modalities, (modality) => position[AXIS_OF[modality]]);
  }
  return Array.from({ length: Math.ceil(total / perTask) }, (_, part) => {
    const first = part * perTask;
    const count = Math.min(perTask, total - first);
    return task(matchedJob, {
      key: [key, first, count],
      seconds: count * seconds,
      fits: count,
      needs: fitter.needsOf(fold),
      input: async (get) => ({
        spec,
        data: await fitter.dataOf(fold, get),
        seed: [setup.seed, fold] as [number, number],
        units: design.units,
        first,
        cells: Array.from({ length: count }, (_, cell) => levelsIn(first + cell)),
      }),
    });
  });
}

export async function modelPlanner(setup: Setup, spec: ModelSpec): Promise<ModelPlanner> {
  const { design, grid, folds } = setup;
  const { modalities } = spec;
  const axes = axesOf(spec);
  const fitter = await fitterOf(setup, spec);
  const answerers = modalities.map((modality) => fitter.model.answererOf?.(modality) ?? spec);
  const fitters = await Promise.all(
    answerers.map(async (answerer) => (answerer === spec ? fitter : fitterOf(setup, answerer))),
  );
  /** Whether `matched` training needs a fit for each level only, and not one for each cell. */
  const fitsByLevel = answerers.every((answerer) => answerer.modalities.length === 1);

  const oneCell = (training: Training, fold: number, position: Position, others: OffGrid['variants'] = {}) =>
    perModality(modalities, (modality, place) => {
      const variant = others[modality] ?? levelVariant(position[AXIS_OF[modality]]);
      return [{ fit: fitters[place]!.fit(training, fold, position), variants: [variant] }];
    });

  const everyCell = (training: Training, fold: number): PlannedGrid =>
    perModality(modalities, (modality, place) => {
      const axis = AXIS_OF[modality];
      const levels = [...grid[axis].keys()];
      const fitAt = (level: number): FitStep =>
        fitters[place]!.fit(training, fold, { ...CLEANEST, [axis]: level });
      if (training !== 'matched') return [{ fit: fitAt(0), variants: levels.map(levelVariant) }];
      return levels.map((level) => ({ fit: fitAt(level), variants: [levelVariant(level)] }));
    });

  /** The options of a task that scores a planned grid. `name` stands for its variants. */
  function scoring(planned: PlannedGrid, fold: number, name: unknown, size: 'cell' | 'grid') {
    const fits = Object.values(planned).flatMap((axis) => axis.map(({ fit }) => fit));
    const distinct = modalities.map((modality) => (size === 'grid' ? setup.inputs[modality]!.distinct : 1));
    const cells = size === 'grid' ? cellCount(grid, axes) : 1;
    return {
      key: [fitter.keyOf(fold), fits.map(({ key }) => key), name, design.unitsKey],
      seconds: fitter.costs.score(folds[fold]!.test.length, distinct, cells),
      needs: [...fits, ...fitter.needsOf(fold)],
      async input(get: Get) {
        const fitted = await Promise.all(fits.map(get));
        const request = perModality(modalities, (modality) =>
          planned[modality]!.map(({ fit, variants }) => ({
            fit: fitted[fits.indexOf(fit)],
            trainedOn: fit.trainedOn[modality]!,
            variants,
          })),
        );
        return { spec, data: await fitter.dataOf(fold, get), grid: request, units: design.units };
      },
    };
  }

  const levelsAt = (position: Position): unknown[] => axes.map((axis) => grid[axis][position[axis]]);
  const allLevels = axes.map((axis) => grid[axis]);
  return {
    counts: (training) =>
      folds.flatMap((_, fold) => {
        if (training === 'matched' && !fitsByLevel) return matchedTasks(setup, spec, fitter, fold);
        return task(scoreJob, scoring(everyCell(training, fold), fold, allLevels, 'grid'));
      }),
    countsOn: (training, { position, variants, key }) =>
      folds.map((_, fold) => {
        const planned = oneCell(training, fold, position, variants);
        return task(scoreJob, scoring(planned, fold, [key, levelsAt(position)], 'cell'));
      }),
    predictions: (training, fold, position) =>
      task(predictionsJob, scoring(oneCell(training, fold, position), fold, levelsAt(position), 'cell')),
  };
}
