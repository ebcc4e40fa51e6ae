import type { Modality } from '@noisegrid/corpus';
import {
  addScores,
  networkFor,
  onnxOf,
  rowReader,
  softmax,
  trainLinear,
  type Fusion,
  type LinearFit,
} from '@noisegrid/models';
import { linearCosts } from './linear-costs.ts';
import { linearFusion, linearScores } from './linear-fusion.ts';
import {
  modalitiesOf,
  type FoldData,
  type Model,
  type ModelKind,
  type ModelSpec,
  type Scoring,
} from './model.ts';
import { linearTrainingSet } from './sources.ts';
import { countSums, predictSums, type Opinion, type Summed } from './sums.ts';

const singleLinear = (modality: Modality): ModelSpec => ({
  name: `linear:${modality}`,
  kind: 'linear',
  modalities: [modality],
});

function opinionOf(data: FoldData, modality: Modality, { fit, trainedOn }: Scoring<LinearFit>): Opinion {
  const { source } = linearTrainingSet(data, modality, trainedOn);
  const { index, variants } = source.table;
  const reader = rowReader(source);
  return (utterance, variant, scores) => {
    const count = reader.read(index[utterance * variants + variant]!);
    if (count > 0) addScores(reader, count, fit.weights, scores);
    return count > 0;
  };
}

/** Logistic regression on one modality. */
function linearModel(modality: Modality): Model<LinearFit> {
  const summed = (data: FoldData, { prior }: LinearFit): Summed<LinearFit> => ({
    opinionOf: (_, scoring) => opinionOf(data, modality, scoring),
    bias: prior.map(() => 0),
    prior,
  });
  return {
    parts: [],
    costs: linearCosts,
    fit: async (data, { variants, seed }) =>
      trainLinear(linearTrainingSet(data, modality, variants[modality]!), [...seed, modality]),
    predict: (data, cell) => predictSums(data, cell, summed(data, cell[modality]!.fit), softmax),
    scoreGrid: (data, grid, countsOf) =>
      countSums(data, grid, summed(data, grid[modality]![0]!.fit), countsOf),
    async export(data, fit, trainedOn) {
      const { source } = linearTrainingSet(data, modality, trainedOn[modality]!);
      const classifier: Fusion = {
        branch: (input) => [linearScores(input.features, fit)],
        join: (branches) => branches[0]![0]!,
      };
      const network = networkFor(classifier, [modality], [source], data.classes);
      return {
        onnx: onnxOf(network, { weights: {}, prior: fit.prior }),
        inputs: [{ modality, scaling: source.scaling }],
      };
    },
  };
}

/** Logistic regression on one modality, and on two or three with each weighed by its quality. */
export const linearModels: ModelKind = {
  name: 'linear',
  heads: () => ['linear'],
  defaults: ({ usable }) => [
    ...usable.map((modality) => `linear:${modality}`),
    ...(usable.length > 1 ? ['linear'] : []),
  ],
  specOf(name, choices) {
    const modalities = modalitiesOf(name, choices);
    if (!modalities?.[0]) return undefined;
    if (modalities.length === 1) return singleLinear(modalities[0]);
    return { name: name.inputs ? `linear:${modalities.join('+')}` : 'linear', kind: 'linear', modalities };
  },
  open: ({ modalities }) =>
    modalities.length === 1 ? linearModel(modalities[0]!) : linearFusion(modalities.map(singleLinear)),
};
