import { InputError, MODALITIES, perModality, type Modality } from '@noisegrid/corpus';
import { openEngine, type EngineName } from '@noisegrid/engine';
import { checkFusion, DEFAULT_FUSIONS, fusions, loadFusion, type FusionFailure } from '@noisegrid/fusion';
import {
  assemble,
  BRANCH_ORDER,
  classifier,
  everyCopy,
  networkFor,
  onnxOf,
  predict,
  RECIPES,
  scoreGrid,
  train,
  type Fit,
  type Fusion,
  type GridAxis,
  type Network,
  type ScaledSource,
  type Source,
  type Weights,
} from '@noisegrid/models';
import { strideOf } from './by-cell.ts';
import {
  modalitiesOf,
  type CellRequest,
  type FitRequest,
  type FoldData,
  type GridRequest,
  type Model,
  type ModelKind,
  type ModelSpec,
} from './model.ts';
import { networkCosts } from './network-costs.ts';
import { sourceOf } from './sources.ts';

/** `epoch` is the one that was kept; a network that is put together from parts has none. */
type NetworkFit = Fit & { epoch?: number };

const singleNetwork = (modality: Modality): ModelSpec => ({
  name: modality,
  kind: 'network',
  modalities: [modality],
});

export async function fusionOf({ fusion, module }: ModelSpec): Promise<Fusion> {
  if (module) return loadFusion(module.file, module.hash);
  return fusion ? fusions[fusion]! : classifier;
}

const mergedWeights = (fits: Fit[]): Weights =>
  Object.assign({}, ...fits.map(({ weights }) => weights)) as Weights;

async function checkOwnFusion(spec: ModelSpec, fusion: Fusion, engine: EngineName): Promise<string[]> {
  const failures = await checkFusion(fusion, spec.modalities, engine);
  const describe = ({ check, message }: FusionFailure): string =>
    `the fusion "${spec.name}" fails the check that ${check}: ${message.replace(/\.$/, '')}.`;
  const refusal = failures.find(({ fatal }) => fatal);
  if (!refusal) return failures.map((failure) => `Careful: ${describe(failure)}`);
  throw new InputError({
    file: spec.module!.file,
    cause: describe(refusal),
    fix: 'See "Your own fusion" in docs/models.md.',
  });
}

function networkModel(spec: ModelSpec, fusion: Fusion): Model<NetworkFit> {
  const branches = BRANCH_ORDER.filter((modality) => spec.modalities.includes(modality));
  const networkOn = (sources: Source[], { classes }: FoldData): Network =>
    networkFor(fusion, branches, sources, classes);

  function scaled(data: FoldData, modality: Modality, trainedOn: number[], remembered = 0): ScaledSource {
    const zScoreTerms = fusion.zScoreTerms && RECIPES[data.options.recipe].zScoreTerms;
    return sourceOf(data, modality, { trainedOn, terms: zScoreTerms ? 'z-scores' : 'centred', remembered });
  }

  async function fit(data: FoldData, request: FitRequest<NetworkFit>): Promise<NetworkFit> {
    const { fold, labels, options } = data;
    const { variants, trial } = request;
    const parts = request.parts as NetworkFit[];
    // A gate learns on validation groups, so a fold that has none keeps its trial's.
    if (trial && parts.length > 0)
      return { weights: mergedWeights([trial, ...parts]), prior: parts[0]!.prior };

    const engine = await openEngine(data.engine);
    const seed = [...request.seed, spec.fusion ?? '', ...spec.modalities];
    const sources = branches.map((modality) => {
      const trainedOn = variants[modality]!;
      // A dense row is scaled about as fast as it is copied, unless SMOTE has to blend two.
      const remembers = data.tables[modality]!.rows.kind === 'terms' || RECIPES[options.recipe].smote;
      const rows = (fold.fit.length + fold.validation.length) * trainedOn.length;
      return scaled(data, modality, trainedOn, remembers ? rows : 0);
    });
    const network = networkOn(sources, data);
    const trainingSet = { ...fold, sources, labels };
    if (parts.length > 0)
      return assemble(engine, network, trainingSet, { parts, recipe: options.recipe }, seed);
    return train(engine, network, trainingSet, { ...options, epochs: trial?.epoch ?? options.epochs }, seed);
  }

  async function predictCell(data: FoldData, cell: CellRequest<NetworkFit>): Promise<Float32Array> {
    const sources = branches.map((modality) => {
      const { trainedOn, variants } = cell[modality]!;
      return { ...scaled(data, modality, trainedOn), variants };
    });
    const fits = branches.map((modality) => cell[modality]!.fit);
    const merged = { prior: fits[0]!.prior, weights: mergedWeights(fits) };
    const engine = await openEngine(data.engine);
    return predict(engine, networkOn(sources, data), merged, sources, everyCopy(data.fold.test, sources));
  }

  function gridAxes(data: FoldData, grid: GridRequest<NetworkFit>): GridAxis[] {
    const sources = branches.map((modality) =>
      grid[modality]!.map(({ trainedOn }) => scaled(data, modality, trainedOn)),
    );
    const firsts = sources.map(([first]) => first!);
    return branches.map((modality, axis) => ({
      stride: strideOf(grid, modality),
      segments: grid[modality]!.map(({ fit: { weights }, variants }, segment) => {
        const source = sources[axis]![segment]!;
        return { ...source, variants, weights, network: networkOn(firsts.with(axis, source), data) };
      }),
    }));
  }

  return {
    parts: fusion.trainedApart ? spec.modalities.map(singleNetwork) : [],
    answererOf: fusion.sumsProbabilities ? singleNetwork : undefined,
    costs: (sizes, classes) => networkCosts(fusion, sizes, classes),
    check: spec.module && ((engine) => checkOwnFusion(spec, fusion, engine)),
    fit,
    predict: predictCell,
    async scoreGrid(data, grid, countsOf) {
      const engine = await openEngine(data.engine);
      const axes = gridAxes(data, grid);
      const { prior } = grid[branches[0]!]![0]!.fit;
      const sums = await scoreGrid(engine, axes, data.fold.test, { labels: data.labels, prior, countsOf });
      return fusion.weighs ? perModality(branches, (_, axis) => sums[axis]!) : undefined;
    },
    async export(data, trained, trainedOn) {
      const sources = branches.map((modality) => scaled(data, modality, trainedOn[modality]!));
      return {
        onnx: onnxOf(networkOn(sources, data), trained),
        inputs: branches.map((modality, input) => ({ modality, scaling: sources[input]!.scaling })),
      };
    },
  };
}

/** The paper's classifier on one modality, and the networks that fuse several. */
export const networks: ModelKind = {
  name: 'network',
  heads: ({ modules = {} }) => [...MODALITIES, ...Object.keys(fusions), ...Object.keys(modules)],
  defaults: ({ usable, modules = {} }) =>
    usable.length > 1 ? [...usable, ...DEFAULT_FUSIONS, ...Object.keys(modules)] : usable,
  specOf(name, choices) {
    const { head, inputs } = name;
    const single = MODALITIES.find((modality) => modality === head);
    if (single) return inputs ? undefined : singleNetwork(single);
    const modalities = modalitiesOf(name, choices);
    if (!modalities) return undefined;
    const fullName = inputs ? `${head}:${modalities.join('+')}` : head;
    if (modalities.length < 2)
      throw new InputError({
        cause: `The model "${fullName}" fuses two or three modalities, but has only ${modalities.join() || 'none'}.`,
        fix: 'Leave it out, or add a modality.',
      });
    return { name: fullName, kind: 'network', modalities, fusion: head, module: choices.modules?.[head] };
  },
  open: async (spec) => networkModel(spec, await fusionOf(spec)),
};
