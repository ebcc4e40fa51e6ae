import type { Modality } from '@noisegrid/corpus';
import type { EngineName } from '@noisegrid/engine';
import { AXES, cellCount, CLEANEST, positionOf, type AxisName, type Position } from '@noisegrid/metrics';
import type { Fit, Fold, TrainingOptions } from '@noisegrid/models';
import { FACE_CORNERS } from '@noisegrid/noise';
import { DRAWS, FIRST_LEVEL } from '../jobs/draws.ts';
import type { Counts, FoldData, ScoreInput, Trained } from '../jobs/models.ts';
import { keyOf } from '../run/store.ts';
import { task, type Get, type Step } from '../run/task.ts';
import { AXIS_OF, type Grid } from '../study/grid.ts';
import { fusionOf, singleModel, type ModelSpec } from '../study/models.ts';
import type { Training } from '../study/schema.ts';
import { modelCosts } from './costs.ts';
import type { Design } from './design.ts';
import type { Inputs } from './inputs.ts';

/** All that is fixed for one seed of a sweep. */
export interface Setup {
  engine: EngineName;
  /** The engine's name and version. */
  runtime: string;
  seed: number;
  options: TrainingOptions;
  grid: Grid;
  design: Design;
  folds: (Fold & { key: string })[];
  inputs: Partial<Record<Modality, Inputs>>;
}

type FitStep = Step<Fit> & { trained(get: Get): Promise<Trained> };

export const axesOf = ({ modalities }: ModelSpec): AxisName[] => AXES.filter((axis) => modalities.some((modality) => AXIS_OF[modality] === axis));

/** A matched task holds about this many seconds of fits. */
const MATCHED_SECONDS = 5;

const CLEAN = { text: 0, audio: Infinity, face: FACE_CORNERS.both };

/** What a fit is trained on in one modality: its variants, and a name for them that does not depend on the grid. */
function diet({ grid }: Setup, modality: Modality, training: Training, level: number): { name: unknown; variants: number[] } {
  if (training === 'mixed') return { name: 'mixed', variants: Array.from({ length: DRAWS }, (_, draw) => 1 + draw) };
  return training === 'clean' ? { name: CLEAN[modality], variants: [0] } : { name: grid[AXIS_OF[modality]][level], variants: [FIRST_LEVEL + level] };
}

/** Plans the tasks of one model in each fold. */
export async function modelPlanner(setup: Setup, model: ModelSpec) {
  const { design, grid, options } = setup;
  const { modalities } = model;
  const inputs = modalities.map((modality) => setup.inputs[modality]!);
  const tables = inputs.map(({ table }) => table);
  const fusion = await fusionOf(model);
  const costs = modelCosts(fusion, Object.fromEntries(modalities.map((modality, at) => [modality, inputs[at]!.width])), design.classes.length);
  const apart = fusion.trainedApart ? await Promise.all(modalities.map((modality) => fitPlanner(modality))) : undefined;
  const unitsKey = keyOf(design.members.map((at) => design.units[at]));
  const baseKey = (fold: number): unknown[] => [setup.runtime, { ...model, name: '' }, setup.folds[fold]!.key, inputs.map(({ key }) => key), options, seedOf(fold)];
  const seedOf = (fold: number): (string | number)[] => [setup.seed, model.fusion ?? '', ...modalities, fold];
  const fitSeconds = setup.folds.map(({ fit }) => {
    const sizes = design.classes.map((_, label) => fit.filter((at) => design.labels[at] === label).length);
    return costs.fit(Math.max(...sizes) * sizes.length, options);
  });

  async function fitPlanner(modality: Modality): Promise<(training: Training, fold: number, position?: Position) => FitStep> {
    return (await modelPlanner(setup, singleModel(modality))).fit;
  }

  async function foldData(fold: number, get: Get): Promise<FoldData> {
    const own = await Promise.all(tables.map(get));
    const data = { tables: Object.fromEntries(modalities.map((modality, at) => [modality, own[at]!])), fold: setup.folds[fold]! };
    return { ...data, engine: setup.engine, labels: design.labels, classes: design.classes.length };
  }

  function fit(training: Training, fold: number, position = CLEANEST): FitStep {
    const diets = modalities.map((modality) => diet(setup, modality, training, position[AXIS_OF[modality]]));
    const variants = Object.fromEntries(modalities.map((modality, at) => [modality, diets[at]!.variants]));
    const step = task('fit', {
      key: [...baseKey(fold), diets.map(({ name }) => name)],
      seconds: fitSeconds[fold]!,
      needs: tables,
      input: async (get) => ({ ...(await foldData(fold, get)), model, variants, options, seed: seedOf(fold) }),
    });
    return { ...step, trained: async (get) => ({ ...(await get(step)), variants }) };
  }

  /** For each modality, the fits that cover its levels. Matched training has one for each level. */
  function fits(training: Training, fold: number) {
    return modalities.map((modality, at) => {
      const [fitOf, levels] = [apart?.[at] ?? fit, [...grid[AXIS_OF[modality]].keys()]];
      return training === 'matched' ? levels.map((level) => ({ step: fitOf(training, fold, { ...CLEANEST, [AXIS_OF[modality]]: level }), levels: [level] })) : [{ step: fitOf(training, fold), levels }];
    });
  }

  async function scoreInput(own: ReturnType<typeof fits>, fold: number, get: Get): Promise<ScoreInput> {
    const segments: ScoreInput['segments'] = {};
    for (const [at, modality] of modalities.entries()) {
      segments[modality] = await Promise.all(own[at]!.map(async ({ step, levels }) => ({ trained: await step.trained(get), levels })));
    }
    return { ...(await foldData(fold, get)), model, segments, units: design.units };
  }

  function score(training: Training, fold: number): Step<Counts> {
    const own = fits(training, fold);
    const steps = own.flat().map(({ step }) => step);
    const distinct = inputs.map((each) => each.distinct);
    return task('score', {
      key: [...baseKey(fold), steps.map(({ key }) => key), axesOf(model).map((axis) => grid[axis]), unitsKey],
      seconds: costs.score(setup.folds[fold]!.test.length, distinct.reduce((a, b) => a + b), distinct.reduce((a, b) => a * b), cellCount(grid, axesOf(model))),
      needs: [...steps, ...tables],
      input: (get) => scoreInput(own, fold, get),
    });
  }

  function predictions(training: Training, fold: number, position: Position): Step<Float32Array> {
    const own = modalities.map((modality, at) => [{ step: (apart?.[at] ?? fit)(training, fold, position), levels: [position[AXIS_OF[modality]]] }]);
    const steps = own.flat().map(({ step }) => step);
    return task('predictions', {
      key: [...baseKey(fold), steps.map(({ key }) => key), axesOf(model).map((axis) => grid[axis][position[axis]])],
      seconds: costs.score(setup.folds[fold]!.test.length, modalities.length, 1, 1),
      needs: [...steps, ...tables],
      input: (get) => scoreInput(own, fold, get),
    });
  }

  function matched(fold: number): Step<Counts>[] {
    const axes = axesOf(model);
    const [total, size] = [cellCount(grid, axes), Math.max(1, Math.round(MATCHED_SECONDS / fitSeconds[fold]!))];
    const key = keyOf(...baseKey(fold), axes.map((axis) => grid[axis]), unitsKey);
    return Array.from({ length: Math.ceil(total / size) }, (_, part) => {
      const count = Math.min(size, total - part * size);
      const cellAt = (_: unknown, at: number) => {
        const position = positionOf(grid, axes, part * size + at);
        return { cell: part * size + at, levels: Object.fromEntries(modalities.map((modality) => [modality, position[AXIS_OF[modality]]])) };
      };
      return {
        ...task('matched', {
          key: [key, part * size, count],
          seconds: count * fitSeconds[fold]!,
          needs: tables,
          input: async (get) => ({ ...(await foldData(fold, get)), model, options, seed: seedOf(fold), units: design.units, cells: Array.from({ length: count }, cellAt) }),
        }),
        fits: count,
      };
    });
  }

  /** The tasks whose counts, added up, are this model's result under one way of training. */
  const counts = (training: Training): Step<Counts>[] =>
    setup.folds.flatMap((_, fold) => (training === 'matched' && model.fusion && !apart ? matched(fold) : [score(training, fold)]));

  return { fit, counts, predictions };
}
