import { perModality } from '@noisegrid/corpus';
import { sizeOf } from '@noisegrid/engine';
import { PAPER_TRAINING } from '@noisegrid/models';
import { fitWithParts, openModel, type FoldData, type ModelSpec } from '@noisegrid/sweep';
import { randomSource, type Sizes, type Workload } from './workloads.ts';

/** A fit is timed on this many utterances, in so many groups. */
const TRAINING_UTTERANCES = 512;
const GROUPS = 8;

/** A fold of random features, whose test utterances come first. */
function randomFold({ modalities }: ModelSpec, sizes: Sizes, tested: number): FoldData {
  const utterances = Array.from(
    { length: Math.max(tested, TRAINING_UTTERANCES) },
    (_, utterance) => utterance,
  );
  return {
    engine: 'onnx',
    tables: perModality(modalities, (modality) => randomSource(modality, sizes, utterances.length).table),
    labels: Int32Array.from(utterances, (utterance) => Math.floor(utterance / GROUPS) % sizes.classes),
    groups: Int32Array.from(utterances, (utterance) => utterance % GROUPS),
    speakers: [utterances],
    withinSpeakers: {},
    classes: sizes.classes,
    fold: { fit: utterances, validation: [], test: utterances.slice(0, tested) },
    options: { ...PAPER_TRAINING, recipe: 'steady' },
  };
}

/** The work of a model that is not a network, as a sweep asks for it. A fit includes its search and its parts. */
export async function modelWorkloads(
  spec: ModelSpec,
  sizes: Sizes,
  tested: number,
): Promise<Record<'prediction' | 'fit' | 'grid', Workload>> {
  const { modalities } = spec;
  const model = await openModel(spec);
  const data = randomFold(spec, sizes, tested);
  const variants = perModality(modalities, () => [0]);
  const train = (): Promise<unknown> => fitWithParts(spec, data, { variants, seed: [1, 0] });
  const fit = await train();
  const cell = perModality(modalities, () => ({ fit, trainedOn: [0], variants: [0] }));
  const grid = perModality(modalities, (modality) => {
    const levels = Array.from({ length: sizes.levels[modality]! }, (_, level) => level);
    return [{ fit, trainedOn: [0], variants: levels }];
  });
  const everyone = { ...data, fold: { ...data.fold, test: data.fold.fit } };
  const cells = sizeOf(Object.values(sizes.levels));
  const counts = new Uint32Array(cells * sizes.classes ** 2);
  return {
    prediction: { units: everyone.fold.test.length, run: () => model.predict(everyone, cell) },
    fit: { units: data.fold.fit.length, run: train },
    grid: { units: cells * tested, run: () => model.scoreGrid!(data, grid, () => counts) },
  };
}
