import { perModality, type Modality, type PerModality } from '@noisegrid/corpus';
import { CLEAN_VARIANT, DRAW_VARIANTS, levelVariant } from '@noisegrid/inputs';
import { CLEANEST, type Position } from '@noisegrid/metrics';
import { FACE_CORNERS } from '@noisegrid/noise';
import { AXIS_OF, type Grid, type Training } from '@noisegrid/study';
import { keyOf, task, type Get, type Step } from '@noisegrid/tasks';
import { classSizesOf } from '../design/design.ts';
import { openModel } from '../models/list.ts';
import type { FitRequest, FoldData, Model, ModelCosts, ModelSpec } from '../models/model.ts';
import { fitJob } from './jobs.ts';
import { foldDataOf, type Setup } from './setup.ts';
import { standardisingOf } from './standardising.ts';

/** A fit, and the variants of each modality that it is trained on. */
export type FitStep = Step<unknown> & { trainedOn: PerModality<number[]> };

/** Plans the fits of one model in one seed. */
export interface Fitter {
  model: Model;
  costs: ModelCosts;
  /** Stands for the model and all that it is given in a fold, apart from the variants. */
  keyOf(fold: number): string;
  /** The steps that `dataOf` gets. */
  needsOf(fold: number): Step<unknown>[];
  dataOf(fold: number, get: Get): Promise<FoldData>;
  /** The time of one fit on one copy of the corpus, with its parts. */
  secondsOf(fold: number): number;
  /** `position` matters only to `matched` training. */
  fit(training: Training, fold: number, position?: Position): FitStep;
}

const CLEAN_LEVELS = { text: 0, audio: Infinity, face: FACE_CORNERS.both };

/** What a fit is trained on in one modality: its variants, and a name for them that does not depend on the grid. */
function trainingSetOf(
  grid: Grid,
  modality: Modality,
  training: Training,
  position: Position,
): { name: unknown; variants: number[] } {
  if (training === 'mixed') return { name: 'mixed', variants: DRAW_VARIANTS };
  if (training === 'clean') return { name: CLEAN_LEVELS[modality], variants: [CLEAN_VARIANT] };
  const axis = AXIS_OF[modality];
  return { name: grid[axis][position[axis]], variants: [levelVariant(position[axis])] };
}

export async function fitterOf(setup: Setup, spec: ModelSpec): Promise<Fitter> {
  const { design, options, folds, inputs, seed } = setup;
  const { modalities } = spec;
  const classes = design.classes.length;
  const model = await openModel(spec);
  const parts = await Promise.all(model.parts.map((part) => fitterOf(setup, part)));
  const costs = model.costs(
    perModality(modalities, (modality) => inputs[modality]!.width),
    classes,
  );
  const identity = { ...spec, name: undefined, module: spec.module?.hash };
  const inputKeys = modalities.map((modality) => inputs[modality]!.key);
  const keys = folds.map(({ key }, fold) =>
    keyOf(setup.runtime, identity, inputKeys, key, design.speakersKey, options, seed, fold),
  );
  const tables = folds.map((_, fold) => modalities.map((modality) => inputs[modality]!.table(fold)));
  const classSizes = folds.map((fold) => classSizesOf(design, fold.fit));

  const choices = folds.map((_, fold) =>
    modalities.map((modality) => standardisingOf(setup, modality, fold)),
  );
  const needsOf = (fold: number): Step<unknown>[] => [...tables[fold]!, ...choices[fold]!];

  async function dataOf(fold: number, get: Get): Promise<FoldData> {
    const filled = await Promise.all(tables[fold]!.map(get));
    const chosen = await Promise.all(choices[fold]!.map(get));
    const withinSpeakers = perModality(modalities, (_, place) => chosen[place]!.withinSpeakers);
    return foldDataOf(
      setup,
      fold,
      perModality(modalities, (_, place) => filled[place]!),
      withinSpeakers,
    );
  }

  function fit(training: Training, fold: number, position = CLEANEST): FitStep {
    const sets = modalities.map((modality) => trainingSetOf(setup.grid, modality, training, position));
    const variants = perModality(modalities, (_, place) => sets[place]!.variants);
    const partFits = parts.map((part) => part.fit(training, fold, position));
    const trialFold = folds[fold]!.trial;
    const trials = trialFold === undefined ? [] : [fit(training, trialFold, position)];
    const step = task(fitJob, {
      key: [keys[fold], sets.map(({ name }) => name), trials.map(({ key }) => key)],
      seconds: costs.fit(classSizes[fold]!, sets[0]!.variants.length, options),
      fits: 1,
      needs: [...needsOf(fold), ...partFits, ...trials],
      async input(get) {
        const [trial] = await Promise.all(trials.map(get));
        const fitted = await Promise.all(partFits.map(get));
        const request: FitRequest<unknown> = { variants, seed: [seed, fold], parts: fitted, trial };
        return { spec, data: await dataOf(fold, get), request };
      },
    });
    return { ...step, trainedOn: variants };
  }

  return {
    model,
    costs,
    keyOf: (fold) => keys[fold]!,
    needsOf,
    dataOf,
    secondsOf: (fold) =>
      parts.reduce((sum, part) => sum + part.secondsOf(fold), costs.fit(classSizes[fold]!, 1, options)),
    fit,
  };
}
