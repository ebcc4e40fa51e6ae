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
    { fit: survey.order, validation: [], test: [], exported: true },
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

  const parts = fusion.trainedApart ? model.modalities.map(core.singleModel) : [model];
  const fitOf = async (part: core.ModelSpec, fold: number, epochs = setup.options.epochs) =>
    (await core.modelPlanner({ ...setup, options: { ...setup.options, epochs } }, part)).fit(training, fold);
  const first = planner.fit(training, 0);
  // The fits on everyone only stand in for the real ones here, whose epochs are not known yet.
  scheduler.expect([first, ...(await Promise.all(parts.map((part) => fitOf(part, WHOLE))))]);
  const [gated, ...trials] = await scheduler.all([
    first,
    ...(await Promise.all(parts.map((part) => fitOf(part, 0)))),
  ]);
  const wholes = await scheduler.all(
    await Promise.all(parts.map((part, at) => fitOf(part, WHOLE, trials[at]!.epoch))),
  );
  const fit = {
    weights: Object.assign({}, gated!.weights, ...wholes.map(({ weights }) => weights)) as Fit['weights'],
    prior: wholes[0]!.prior,
  };

  const [data, modalities] = [await planner.foldData(WHOLE, scheduler.get), core.ordered(model)];
  const sources = modalities.map((modality) =>
    core.sourceOf(data, fusion, modality, first.variants[modality]!),
  );
  return {
    fit,
    data,
    scalings: sources.map(({ scaling }) => scaling),
    inputs: setup.inputs,
    network: networkFor(fusion, modalities, sources, design.classes.length),
  };
}
