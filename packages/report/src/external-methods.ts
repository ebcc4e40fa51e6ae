import { partsOf, type RunSummary } from '@noisegrid/metrics';

const AXIS_OF: Record<string, string> = { text: 'wer', audio: 'snr', face: 'face' };

const SIGNALS: Record<string, string> = { text: 'the noisy sentences', audio: 'the noisy audio' };

const isExternal = ({ study }: RunSummary, model: string): boolean =>
  Object.hasOwn(study.external ?? {}, model);

/** The run's models that are not external, nor made only of external ones. */
export function builtInModels(summary: RunSummary): string[] {
  const names = [...new Set(summary.models.map(({ model }) => model))];
  return names.filter((model) => partsOf(model).some((part) => !isExternal(summary, part)));
}

/** Whether any model read a modality's features, as one that is given the signal itself does not. */
export function usesFeatures(summary: RunSummary, modality: string): boolean {
  const { study, models, features } = summary;
  if (!SIGNALS[modality] || features[modality]!.readyMade) return true;
  return models.some(
    ({ model, axes }) =>
      axes.some((axis) => axis === AXIS_OF[modality]) &&
      !partsOf(model).some((part) => study.external?.[part]?.reads === modality),
  );
}

/** The run's models, less the external ones that need no training. */
export function trainedModels({ study, models }: RunSummary): string[] {
  const names = [...new Set(models.map(({ model }) => model))];
  return names.filter((model) => study.external?.[model]?.trains !== false);
}

/** A sentence for each external model of the run. */
export function externalSentences({ study, models, features }: RunSummary): string[] {
  const used = new Set(models.flatMap(({ model }) => partsOf(model)));
  return Object.entries(study.external ?? {})
    .filter(([name]) => used.has(name))
    .map(([name, { reads, trains }]) => {
      const signal = features[reads]!.readyMade ? undefined : SIGNALS[reads];
      const training = trains ? 'was trained on each fold’s training data' : 'was not trained on this corpus';
      return `The model “${name}” was our own program, which read ${signal ?? `the ${reads} features`} and ${training}.`;
    });
}
