import { perModality, type Modality, type PerModality } from '@noisegrid/corpus';
import { sizeOf } from '@noisegrid/engine';
import { levelVariant, type NamedVariant } from '@noisegrid/inputs';
import { cellCount, CLEANEST, positionOf, type Position } from '@noisegrid/metrics';
import { AXIS_OF, type Training } from '@noisegrid/study';
import { keyOf, task, type Get, type Step } from '@noisegrid/tasks';
import { axesOf, type ModelSpec } from '../models/model.ts';
import { fitterOf, type FitStep, type Fitter } from './fitter.ts';
import { matchedJob, pointsJob, predictionsJob, scoreJob, type Counts } from './jobs.ts';
import type { Setup } from './setup.ts';

/** A matched task holds about this many seconds of fits. */
const MATCHED_SECONDS = 5;

/** A grid whose fits are still to be made. */
type PlannedGrid = PerModality<{ fit: FitStep; variants: number[] }[]>;

/** Points are scored together while the grid of their variants has no more cells than this. */
const MOST_POINT_CELLS = 128;

/** One variant of each modality. */
type Cell = PerModality<NamedVariant>;

/** Plans the scoring of one model in one seed. */
export interface ModelPlanner {
  /** The tasks whose counts, added up, are the model's result under one way of training. */
  counts(training: Training): Step<Counts>[];
  /** The same for some points, which become its cells. */
  countsOn(training: Training, points: Cell[]): Step<Counts>[];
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

/** For each modality, the distinct variants of some cells. */
const axesOfCells = (cells: Cell[], modalities: Modality[]): number[][] =>
  modalities.map((modality) => [...new Set(cells.map((cell) => cell[modality]!.variant))]);

/** Cuts a list of points into runs that can each be scored as one small grid. */
function pointRuns(points: Cell[], modalities: Modality[], alone: boolean): Cell[][] {
  const runs: Cell[][] = [];
  for (const point of points) {
    const longer = [...(runs.at(-1) ?? []), point];
    const size = sizeOf(axesOfCells(longer, modalities).map(({ length }) => length));
    if (alone || runs.length === 0 || size > MOST_POINT_CELLS) runs.push([point]);
    else runs.at(-1)!.push(point);
  }
  return runs;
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

  const cellAt = (position: Position): Cell =>
    perModality(modalities, (modality) => {
      const place = position[AXIS_OF[modality]];
      return { variant: levelVariant(place), name: grid[AXIS_OF[modality]][place] };
    });

  /** The grid of some cells' variants. `matched` training matches the first. */
  function gridOf(training: Training, fold: number, cells: Cell[]): PlannedGrid {
    const variants = axesOfCells(cells, modalities);
    return perModality(modalities, (_, place) => [
      { fit: fitters[place]!.fit(training, fold, cells[0]), variants: variants[place]! },
    ]);
  }

  const everyCell = (training: Training, fold: number): PlannedGrid =>
    perModality(modalities, (modality, place) => {
      const axis = AXIS_OF[modality];
      const levels = [...grid[axis].keys()];
      const fitAt = (level: number): FitStep =>
        fitters[place]!.fit(training, fold, cellAt({ ...CLEANEST, [axis]: level }));
      if (training !== 'matched') return [{ fit: fitAt(0), variants: levels.map(levelVariant) }];
      return levels.map((level) => ({ fit: fitAt(level), variants: [levelVariant(level)] }));
    });

  /** The options of a task that scores a planned grid. `name` stands for its variants. */
  function scoring(planned: PlannedGrid, fold: number, name: unknown) {
    const fits = Object.values(planned).flatMap((axis) => axis.map(({ fit }) => fit));
    const levels = modalities.map(
      (modality) => planned[modality]!.flatMap(({ variants }) => variants).length,
    );
    const distinct = modalities.map((modality, axis) =>
      Math.min(levels[axis]!, setup.inputs[modality]!.distinct),
    );
    const cells = sizeOf(levels);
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

  const namesOf = (cells: Cell[]): unknown =>
    cells.map((cell) => modalities.map((modality) => cell[modality]!.name));

  function pointsTask(training: Training, fold: number, run: Cell[], first: number): Step<Counts> {
    const variants = axesOfCells(run, modalities);
    const placeOf = (cell: Cell): number =>
      variants.reduce(
        (place, axis, number) => place * axis.length + axis.indexOf(cell[modalities[number]!]!.variant),
        0,
      );
    const options = scoring(gridOf(training, fold, run), fold, [namesOf(run), first]);
    const cells = run.map(placeOf);
    return task(pointsJob, {
      ...options,
      input: async (get) => ({ ...(await options.input(get)), first, cells }),
    });
  }

  const allLevels = axes.map((axis) => grid[axis]);
  return {
    counts: (training) =>
      folds.flatMap((_, fold) => {
        if (training === 'matched' && !fitsByLevel) return matchedTasks(setup, spec, fitter, fold);
        return task(scoreJob, scoring(everyCell(training, fold), fold, allLevels));
      }),
    countsOn: (training, points) =>
      pointRuns(points, modalities, training === 'matched').flatMap((run) =>
        folds.map((_, fold) => pointsTask(training, fold, run, points.indexOf(run[0]!))),
      ),
    predictions(training, fold, position) {
      const cells = [cellAt(position)];
      return task(predictionsJob, scoring(gridOf(training, fold, cells), fold, namesOf(cells)));
    },
  };
}
