import { perModality, type Modality, type PerModality } from '@noisegrid/corpus';
import { CLEAN_VARIANTS, DRAW_VARIANTS, type NamedVariant } from '@noisegrid/inputs';
import type { Training } from '@noisegrid/study';
import { keyOf, task, type Get, type Step } from '@noisegrid/tasks';
import { classSizesOf } from '../design/design.ts';
import { openModel } from '../models/list.ts';
import {
  featuredModalities,
  identityOf,
  sizeOfInputs,
  type FitRequest,
  type FoldData,
  type Model,
  type ModelCosts,
  type ModelSpec,
} from '../models/model.ts';
import { externalFit } from './external-fit.ts';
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
  /** `matched` training needs the variants that it is to match. */
  fit(training: Training, fold: number, matched?: PerModality<NamedVariant>): FitStep;
}

/** What a fit is trained on in one modality: its variants, and a key for them that does not depend on the grid. */
function trainingSetOf(
  { inputs }: Setup,
  modality: Modality,
  training: Training,
  matched?: NamedVariant,
): { key: unknown; variants: number[] } {
  const { key, cleanKey } = inputs[modality]!;
  if (training === 'mixed') return { key: [key, 'mixed'], variants: DRAW_VARIANTS };
  const clean = CLEAN_VARIANTS[modality];
  const { name, variant } = training === 'matched' ? matched! : clean;
  // A clean fit knows nothing of the noise that it will be tested on.
  return { key: keyOf(name) === keyOf(clean.name) ? cleanKey : [key, name], variants: [variant] };
}

export async function fitterOf(setup: Setup, spec: ModelSpec): Promise<Fitter> {
  const { design, options, folds, inputs, seed } = setup;
  const { modalities } = spec;
  const classes = design.classes.length;
  const model = await openModel(spec);
  const parts = await Promise.all(model.parts.map((part) => fitterOf(setup, part)));
  const costs = model.costs(
    perModality(modalities, (modality) => sizeOfInputs(inputs[modality]!)),
    classes,
  );
  const identity = identityOf(spec);
  const inputKeys = modalities.map((modality) => inputs[modality]!.key);
  const keys = folds.map(({ key }, fold) =>
    keyOf(setup.runtime, identity, key, design.speakersKey, options, seed, fold),
  );
  const featured = featuredModalities(spec);
  const tables = folds.map((_, fold) => featured.map((modality) => inputs[modality]!.table(fold)));
  const classSizes = folds.map((fold) => classSizesOf(design, fold.fit));

  const choices = folds.map((_, fold) => featured.map((modality) => standardisingOf(setup, modality, fold)));
  const needsOf = (fold: number): Step<unknown>[] => [...tables[fold]!, ...choices[fold]!];

  async function dataOf(fold: number, get: Get): Promise<FoldData> {
    const filled = await Promise.all(tables[fold]!.map(get));
    const chosen = await Promise.all(choices[fold]!.map(get));
    const withinSpeakers = perModality(featured, (_, place) => chosen[place]!.withinSpeakers);
    return foldDataOf(
      setup,
      fold,
      perModality(featured, (_, place) => filled[place]!),
      withinSpeakers,
    );
  }

  function fit(training: Training, fold: number, matched?: PerModality<NamedVariant>): FitStep {
    const sets = modalities.map((modality) => trainingSetOf(setup, modality, training, matched?.[modality]));
    const variants = perModality(modalities, (_, place) => sets[place]!.variants);
    const partFits = parts.map((part) => part.fit(training, fold, matched));
    const trialFold = folds[fold]!.trial;
    const trials = trialFold === undefined ? [] : [fit(training, trialFold, matched)];
    const key = [keys[fold], sets.map((set) => set.key), trials.map((trial) => trial.key)];
    const seconds = costs.fit(classSizes[fold]!, sets[0]!.variants.length, options);
    if (spec.external) {
      const planned = { training, fold, key, seconds, trainedOn: sets[0]!.variants };
      return {
        ...externalFit(setup, spec, { ...planned, dataOf: (get) => dataOf(fold, get) }),
        trainedOn: variants,
      };
    }
    const step = task(fitJob, {
      key,
      seconds,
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
    keyOf: (fold) => keyOf(keys[fold], inputKeys),
    needsOf,
    dataOf,
    secondsOf: (fold) =>
      parts.reduce((sum, part) => sum + part.secondsOf(fold), costs.fit(classSizes[fold]!, 1, options)),
    fit,
  };
}
