import type { Modality } from '@noisegrid/corpus';
import { networkFor, partition, type Fit, type Network, type Scaling } from '@noisegrid/models';
import { Random } from '@noisegrid/noise';
import * as core from '@noisegrid/sweep';

/** A model that was trained on a whole corpus. */
export interface Refit {
  network: Network;
  fit: Fit;
  inputs: Partial<Record<Modality, core.Inputs>>;
  /** In the order of the network's modalities. */
  scalings: Scaling[];
  data: core.FoldData;
}

/** The number of the fold that holds everyone, in the inputs of a refit. */
export const WHOLE = 1;

/**
 * Trains on all but some validation groups, to learn how many epochs are right and any gate, and then on everyone
 * for that many epochs.
 */
export async function refit(
  survey: core.Survey,
  scope: core.Scope,
  machinery: core.Machinery,
  training: 'clean' | 'mixed',
): Promise<Refit> {
  const { scheduler } = machinery;
  const { seed, folds: settings } = survey.study;
  const [model] = scope.models as [core.ModelSpec];
  const design = core.designOf(survey, [survey.order]);
  const units = settings.grouped ? design.groups : [...design.groups.keys()];
  const [validation = [], ...others] = partition(
    survey.order,
    units,
    design.labels,
    Math.min(6, new Set(units).size),
    new Random(seed, 'refit'),
  );
  const folds = [
    { fit: others.flat(), validation, test: [] },
    { fit: survey.order, validation: [], test: [] },
  ].map((fold) => ({
    ...fold,
    key: core.keyOf(
      design.classes,
      [fold.fit, fold.validation].map((rows) =>
        rows.map((at) => [survey.corpus.utterances[at]!.id, design.labels[at]]),
      ),
    ),
  }));
  const setup = await core.setupOf(survey, scope, machinery, design, seed, folds);
  const [planner, fusion] = [await core.modelPlanner(setup, model), await core.fusionOf(model)];

  const run = async (step: core.Step<Fit & { epoch?: number }>): Promise<Fit & { epoch?: number }> => (
    scheduler.expect([step]),
    (await scheduler.all([step]))[0]!
  );
  const first = planner.fit(training, 0);
  const fit = { ...(await run(first)) };
  for (const part of fusion.trainedApart ? model.modalities.map(core.singleModel) : [model]) {
    const { epoch } = await run((await core.modelPlanner(setup, part)).fit(training, 0));
    const whole = await run(
      (await core.modelPlanner({ ...setup, options: { ...setup.options, epochs: epoch! } }, part)).fit(
        training,
        WHOLE,
      ),
    );
    [fit.weights, fit.prior] = [{ ...fit.weights, ...whole.weights }, whole.prior];
  }

  const [data, modalities] = [await planner.foldData(WHOLE, scheduler.get), core.ordered(model)];
  const sources = modalities.map((modality) =>
    core.sourceOf(data, fusion, modality, first.variants[modality]!),
  );
  const scalings = modalities.map((modality) =>
    core.scalingOf(data, fusion, modality, first.variants[modality]!),
  );
  return {
    fit,
    data,
    scalings,
    inputs: setup.inputs,
    network: networkFor(fusion, modalities, sources, design.classes.length),
  };
}
