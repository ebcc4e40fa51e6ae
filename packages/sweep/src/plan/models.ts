import type { Modality } from '@noisegrid/corpus';
import { AXES, cellCount, CLEANEST, positionOf, type AxisName, type Position } from '@noisegrid/metrics';
import type { Fit, Fold, TrainingOptions } from '@noisegrid/models';
import { FACE_CORNERS } from '@noisegrid/noise';
import { DRAWS, FIRST_LEVEL } from '../jobs/draws.ts';
import type { FoldData, PerModality } from '../jobs/fit.ts';
import type { Counts, ScoreInput } from '../jobs/score.ts';
import { keyOf } from '../run/store.ts';
import { task, type Get, type Step } from '../run/task.ts';
import { AXIS_OF, type Grid } from '../study/grid.ts';
import { fusionOf, singleModel, type ModelSpec } from '../study/models.ts';
import type { Training } from '../study/schema.ts';
import { modelCosts } from './costs.ts';
import type { Design } from './design.ts';
import type { Inputs, Machinery } from './inputs.ts';

/** All that is fixed for one seed of a sweep. */
export interface Setup extends Pick<Machinery, 'engine'> {
  /** The engine's name and version. */
  runtime: string;
  seed: number;
  options: TrainingOptions;
  grid: Grid;
  design: Design;
  folds: (Fold & { key: string })[];
  inputs: PerModality<Inputs>;
}

/** A fit, and the variants of each modality that it is trained on. */
export type FitStep = Step<Fit & { epoch?: number }> & { variants: PerModality<number[]> };

/** For each modality, the fits that cover some of its variants. */
type Axes = { step: FitStep; scored: number[] }[][];

export const axesOf = ({ modalities }: ModelSpec): AxisName[] =>
  AXES.filter((axis) => modalities.some((modality) => AXIS_OF[modality] === axis));

/** A matched task holds about this many seconds of fits. */
const MATCHED_SECONDS = 5;

const CLEAN = { text: 0, audio: Infinity, face: FACE_CORNERS.both };

/** What a fit is trained on in one modality: its variants, and a name for them that does not depend on the grid. */
function diet(
  { grid }: Setup,
  modality: Modality,
  training: Training,
  level: number,
): { name: unknown; variants: number[] } {
  if (training === 'mixed')
    return { name: 'mixed', variants: Array.from({ length: DRAWS }, (_, draw) => 1 + draw) };
  return training === 'clean'
    ? { name: CLEAN[modality], variants: [0] }
    : { name: grid[AXIS_OF[modality]][level], variants: [FIRST_LEVEL + level] };
}

export interface ModelPlanner {
  foldData(fold: number, get: Get): Promise<FoldData>;
  fit: (training: Training, fold: number, position?: Position) => FitStep;
  /** The tasks whose counts, added up, are the model's result under one way of training. */
  counts(training: Training): Step<Counts>[];
  /** The same for one cell, with other `variants` of some modalities in place of its own. `name` stands for them. */
  countsOn(
    training: Training,
    position: Position,
    variants: PerModality<number>,
    name: string,
  ): Step<Counts>[];
  predictions(training: Training, fold: number, position: Position): Step<Float32Array>;
}

/** Plans the tasks of one model. */
export async function modelPlanner(setup: Setup, model: ModelSpec): Promise<ModelPlanner> {
  const { design, grid, options, folds } = setup;
  const { modalities } = model;
  const [inputs, axes, fusion] = [
    modalities.map((modality) => setup.inputs[modality]!),
    axesOf(model),
    await fusionOf(model),
  ];
  const each = <T>(value: (modality: Modality, at: number) => T): PerModality<T> =>
    Object.fromEntries(modalities.map((modality, at) => [modality, value(modality, at)]));
  const costs = modelCosts(
    fusion,
    each((_, at) => inputs[at]!.width),
    design.classes.length,
  );
  const singles = fusion.trainedApart
    ? await Promise.all(modalities.map((modality) => modelPlanner(setup, singleModel(modality))))
    : undefined;
  /** Late fusion has nothing of its own to fit, so it scores with the fits of its classifiers. */
  const borrowed = fusion.sumsProbabilities ? singles : undefined;

  const tables = folds.map((_, fold) => inputs.map((own) => own.table(fold)));
  const unitsKey = keyOf(design.members.map((at) => design.units[at]));
  const keys = folds.map(({ key }, fold) =>
    keyOf(
      setup.runtime,
      model.fusion,
      model.module?.hash,
      modalities,
      inputs.map((own) => own.key),
      key,
      options,
      setup.seed,
      fold,
    ),
  );
  const fitSeconds = folds.map((fold) => {
    const sizes = design.classes.map(
      (_, label) => fold.fit.filter((at) => design.labels[at] === label).length,
    );
    return costs.fit(Math.max(...sizes) * sizes.length, options);
  });

  async function foldData(fold: number, get: Get): Promise<FoldData> {
    const own = await Promise.all(tables[fold]!.map(get));
    return {
      model,
      tables: each((_, at) => own[at]!),
      fold: folds[fold]!,
      engine: setup.engine,
      labels: design.labels,
      groups: design.groups,
      classes: design.classes.length,
    };
  }

  function fit(training: Training, fold: number, position = CLEANEST): FitStep {
    const diets = modalities.map((modality) => diet(setup, modality, training, position[AXIS_OF[modality]]));
    const [variants, parts] = [
      each((_, at) => diets[at]!.variants),
      singles?.map((single) => single.fit(training, fold, position)),
    ];
    const step = task('fit', {
      key: [keys[fold], diets.map(({ name }) => name)],
      seconds: parts ? costs.assemble : fitSeconds[fold]!,
      needs: [...tables[fold]!, ...(parts ?? [])],
      input: async (get) => ({
        ...(await foldData(fold, get)),
        variants,
        options,
        seed: [setup.seed, fold],
        parts: parts && (await Promise.all(parts.map(get))),
      }),
    });
    return { ...step, variants };
  }

  const fitFor = (at: number): ModelPlanner['fit'] => borrowed?.[at]!.fit ?? fit;

  const oneCell = (training: Training, fold: number, position: Position): Axes =>
    modalities.map((modality, at) => [
      { step: fitFor(at)(training, fold, position), scored: [FIRST_LEVEL + position[AXIS_OF[modality]]] },
    ]);

  /** Matched training has a fit for each level. */
  const everyCell = (training: Training, fold: number): Axes =>
    modalities.map((modality, at) => {
      const levels = [...grid[AXIS_OF[modality]].keys()];
      if (training !== 'matched')
        return [{ step: fitFor(at)(training, fold), scored: levels.map((level) => FIRST_LEVEL + level) }];
      return levels.map((level) => ({
        step: fitFor(at)(training, fold, { ...CLEANEST, [AXIS_OF[modality]]: level }),
        scored: [FIRST_LEVEL + level],
      }));
    });

  /** What the tasks that score with `own` have in common. `name` stands for the variants that are scored. */
  function scoring(own: Axes, fold: number, name: unknown, whole = false) {
    const [steps, distinct] = [
      own.flat().map(({ step }) => step),
      inputs.map((input) => (whole ? input.distinct : 1)),
    ];
    return {
      key: [keys[fold], steps.map(({ key }) => key), name, unitsKey],
      seconds: costs.score(
        folds[fold]!.test.length,
        distinct.reduce((a, b) => a + b),
        distinct.reduce((a, b) => a * b),
        whole ? cellCount(grid, axes) : 1,
      ),
      needs: [...steps, ...tables[fold]!],
      async input(get: Get): Promise<ScoreInput> {
        const fits = new Map(await Promise.all(steps.map(async (step) => [step, await get(step)] as const)));
        const stretches = each((modality, at) =>
          own[at]!.map(({ step, scored }) => ({
            fit: fits.get(step)!,
            trainedOn: step.variants[modality]!,
            scored,
          })),
        );
        return { ...(await foldData(fold, get)), axes: stretches, units: design.units };
      },
    };
  }

  function matched(fold: number): Step<Counts>[] {
    const [total, size] = [
      cellCount(grid, axes),
      Math.max(1, Math.round(MATCHED_SECONDS / fitSeconds[fold]!)),
    ];
    const key = keyOf(
      keys[fold],
      axes.map((axis) => grid[axis]),
      unitsKey,
    );
    return Array.from({ length: Math.ceil(total / size) }, (_, part) => {
      const [first, count] = [part * size, Math.min(size, total - part * size)];
      const levelsAt = (_: unknown, at: number): PerModality<number> =>
        each((modality) => positionOf(grid, axes, first + at)[AXIS_OF[modality]]);
      const step = task('matched', {
        key: [key, first, count],
        seconds: count * fitSeconds[fold]!,
        needs: tables[fold]!,
        input: async (get) => ({
          ...(await foldData(fold, get)),
          options,
          seed: [setup.seed, fold],
          units: design.units,
          first,
          cells: Array.from({ length: count }, levelsAt),
        }),
      });
      return { ...step, fits: count };
    });
  }

  const levelsAt = (position: Position): unknown[] => axes.map((axis) => grid[axis][position[axis]]);
  return {
    foldData,
    fit,
    counts: (training) =>
      folds.flatMap((_, fold) =>
        training === 'matched' && model.fusion && !borrowed
          ? matched(fold)
          : [
              task(
                'score',
                scoring(
                  everyCell(training, fold),
                  fold,
                  axes.map((axis) => grid[axis]),
                  true,
                ),
              ),
            ],
      ),
    countsOn: (training, position, variants, name) =>
      folds.map((_, fold) => {
        const own = oneCell(training, fold, position);
        for (const [at, modality] of modalities.entries()) {
          const variant = variants[modality];
          if (variant !== undefined) own[at]![0]!.scored = [variant];
        }
        return task('score', scoring(own, fold, [name, levelsAt(position)]));
      }),
    predictions: (training, fold, position) =>
      task('predictions', scoring(oneCell(training, fold, position), fold, levelsAt(position))),
  };
}
