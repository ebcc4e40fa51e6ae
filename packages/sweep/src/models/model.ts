import { MODALITIES, type Modality, type PerModality } from '@noisegrid/corpus';
import type { EngineName } from '@noisegrid/engine';
import type { FeatureTable } from '@noisegrid/features';
import type { Inputs, Signal, Signals } from '@noisegrid/inputs';
import type { AxisName, CellCounts } from '@noisegrid/metrics';
import type { Fold, Scaling, TrainingOptions } from '@noisegrid/models';
import { AXIS_OF, type ExternalModel, type FusionModule } from '@noisegrid/study';

/** A model as plain data, so that it can cross to a worker and go into a key. */
export interface ModelSpec {
  name: string;
  /** The name of its kind in the list of models. */
  kind: string;
  /** In the order text, audio, face. */
  modalities: Modality[];
  /** Of a network that fuses modalities. */
  fusion?: string;
  /** Where the fusion is the user's own. */
  module?: FusionModule;
  /** Where the whole model is the user's own. It reads signals, not features. */
  external?: ExternalModel;
  /** Of a late fusion that names its parts, in the order of their modalities. */
  parts?: ModelSpec[];
}

/** What every job of one model in one fold works on. Arrays follow the corpus's utterances. */
export interface FoldData {
  engine: EngineName;
  tables: PerModality<FeatureTable>;
  labels: Int32Array;
  groups: Int32Array;
  /** Each speaker's utterances. */
  speakers: number[][];
  /** The modalities whose features are standardised within each speaker. */
  withinSpeakers: PerModality<boolean>;
  classes: number;
  fold: Fold;
  options: TrainingOptions;
}

/** What an external model needs to answer, as it is fitted, all that it will be asked about the fold's test utterances. */
export interface Questions {
  signals: Signals;
  /** Of signals that are files: the size of each of an utterance's. */
  bytesOf?: (utterance: number) => number;
  variants: number[];
  classes: string[];
  signal?: AbortSignal;
}

export interface FitRequest<Fit> {
  /** The variants of each modality to train on, one for each copy of the corpus. */
  variants: PerModality<number[]>;
  /** The repeat's seed and the fold's number. */
  seed: [number, number];
  /** The fits of the model's parts. */
  parts: unknown[];
  /** For a fold that holds everyone: a fit with validation groups, whose choices are kept. */
  trial?: Fit;
  questions?: Questions;
}

/** Some variants of one modality, and the fit that answers for them. */
export interface Scoring<Fit> {
  fit: Fit;
  trainedOn: number[];
  variants: number[];
}

/** For each modality, the scorings that make up its axis. Only `matched` training gives an axis more than one. */
export type GridRequest<Fit> = PerModality<Scoring<Fit>[]>;

/** For each modality, a scoring of one variant. */
export type CellRequest<Fit> = PerModality<Scoring<Fit>>;

/** The confusion counts to which an utterance adds its answers: a confusion for each cell, with text outermost and faces innermost. */
export type CountsOf = (utterance: number) => CellCounts;

/** Of a model that weighs its modalities: the sum of each one's weight over the utterances, at each of its levels. */
export type WeightSums = PerModality<number[]>;

/** What the cost of reading a modality's features depends on. */
export interface InputSize {
  width: number;
  isSparse: boolean;
}

export const sizeOfInputs = ({ width, dictionary }: Inputs): InputSize => ({
  width,
  isSparse: dictionary !== undefined,
});

/** Seconds on one core of machine A in docs/speed.md. They order tasks, balance shards and give the time left. */
export interface ModelCosts {
  fit(classSizes: number[], copies: number, options: TrainingOptions): number;
  /** `distinct` counts an utterance's distinct inputs on each axis, and `cells` all of the grid's. */
  score(utterances: number, distinct: number[], cells: number): number;
}

/** A model that any ONNX runtime can run, and how each of its inputs is prepared, in their order. */
export interface ExportedModel {
  onnx: Uint8Array;
  inputs: { modality: Modality; scaling: Scaling }[];
}

/** Something that learns from a fold and labels its test utterances. `test/models.test.ts` holds every kind to the same rules. */
export interface Model<Fit = unknown> {
  /** Models that are fitted first, each on its own. Their fits serve their own results too. */
  parts: ModelSpec[];
  /** The model whose fit answers for a modality, if that is not this one: a part, where the parts' answers are merely combined. */
  answererOf?(modality: Modality): ModelSpec;
  costs(sizes: PerModality<InputSize>, classes: number): ModelCosts;
  /** Before a sweep: refuses a model that would give wrong numbers, and returns notices about lesser faults. */
  check?(engine: EngineName): Promise<string[]>;
  /** A fit is plain data. It must depend on no test utterance's label. */
  fit(data: FoldData, request: FitRequest<Fit>): Promise<Fit>;
  /** The class probabilities of the fold's test utterances in one cell, row by row. */
  predict(data: FoldData, cell: CellRequest<Fit>): Promise<Float32Array>;
  /** Of a model that reads no table of features: whether it had anything to go by. */
  hasInput?(fit: Fit, input: Signal): boolean;
  /** Counts the same answers in every cell, faster than one `predict` for each. Utterances that share counts come together. */
  scoreGrid?(data: FoldData, grid: GridRequest<Fit>, countsOf: CountsOf): Promise<WeightSums | undefined>;
  export?(data: FoldData, fit: Fit, trainedOn: PerModality<number[]>): Promise<ExportedModel>;
}

/** A model's name as a study gives it: `tensor:text+audio` has the head "tensor" and two inputs. */
export interface ModelName {
  head: string;
  inputs?: string[];
}

/** What a study offers its models. */
export interface ModelChoices {
  /** The modalities that a name with no inputs reads. */
  usable: Modality[];
  modules?: Record<string, FusionModule>;
  externals?: Record<string, ExternalModel>;
}

/** A family of models: a member of the list in `list.ts`. */
export interface ModelKind {
  name: string;
  /** The heads of its models' names. */
  heads(choices: ModelChoices): string[];
  /** Those of its models that run unless the study names others. */
  defaults(choices: ModelChoices): string[];
  /** The model of a name with one of its heads, or undefined if there is none. */
  specOf(name: ModelName, choices: ModelChoices): ModelSpec | undefined;
  open(spec: ModelSpec): Model | Promise<Model>;
}

/** The modalities among a name's inputs, in their usual order. Undefined if any input is not one. */
export function modalitiesOf({ inputs }: ModelName, { usable }: ModelChoices): Modality[] | undefined {
  const named: string[] = inputs ?? usable;
  const modalities = MODALITIES.filter((modality) => named.includes(modality));
  return modalities.length === named.length ? modalities : undefined;
}

export const axesOf = ({ modalities }: ModelSpec): AxisName[] =>
  modalities.map((modality) => AXIS_OF[modality]);

/** Whether a model is external, or has such a part. */
export const runsCommand = ({ external, parts = [] }: ModelSpec): boolean =>
  Boolean(external) || parts.some(runsCommand);

/** The modalities whose features a model reads. */
export function featuredModalities({ external, parts, modalities }: ModelSpec): Modality[] {
  if (external) return [];
  return parts?.flatMap(featuredModalities) ?? modalities;
}

/** What a model's results depend on: not its name, nor where its files lie. */
export const identityOf = (spec: ModelSpec): unknown => ({
  ...spec,
  name: undefined,
  module: spec.module?.hash,
  external: spec.external?.hash,
  parts: spec.parts?.map(identityOf),
});
