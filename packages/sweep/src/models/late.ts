import { InputError, MODALITIES, type Modality } from '@noisegrid/corpus';
import { hasFeatures } from '@noisegrid/inputs';
import { priorOf } from '@noisegrid/models';
import type { FoldData, Model, ModelChoices, ModelKind, ModelSpec, Scoring } from './model.ts';
import { countSums, predictSums, type Opinion, type Summed } from './sums.ts';

/** How the list of models finds and opens any of its members. */
interface ModelList {
  parse(name: string, choices: ModelChoices): ModelSpec;
  open(spec: ModelSpec): Promise<Model>;
}

/** Seconds to add up and count one utterance's answer in one cell. */
const CELL_SECONDS = 2e-8;

/** A part's probabilities, as its opinion. */
async function opinionOf(
  part: Model,
  data: FoldData,
  modality: Modality,
  scoring: Scoring<unknown>,
): Promise<Opinion> {
  const { fold, classes } = data;
  const rows = new Map(fold.test.map((utterance, row) => [utterance, row]));
  const answers = new Map<number, Float32Array>();
  for (const variant of scoring.variants)
    answers.set(variant, await part.predict(data, { [modality]: { ...scoring, variants: [variant] } }));
  return (utterance, variant, scores) => {
    const input = { utterance, variant };
    if (!(part.hasInput?.(scoring.fit, input) ?? hasFeatures(data.tables[modality]!, input))) return false;
    const probabilities = answers.get(variant)!;
    const start = rows.get(utterance)! * classes;
    for (let label = 0; label < classes; label++) scores[label]! += probabilities[start + label]!;
    return true;
  };
}

function toShares(scores: Float64Array): void {
  const total = scores.reduce((a, b) => a + b);
  for (const label of scores.keys()) scores[label]! /= total;
}

/** `models` follow the spec's parts, which follow its modalities. */
function lateModel({ modalities, parts = [] }: ModelSpec, models: Model[]): Model {
  const summed = (data: FoldData): Summed<unknown> => ({
    opinionOf: (modality, scoring) =>
      opinionOf(models[modalities.indexOf(modality)]!, data, modality, scoring),
    bias: Array.from({ length: data.classes }, () => 0),
    prior: priorOf(data.labels, data.fold.fit, data.classes),
    byLevel: true,
  });
  return {
    parts,
    answererOf: (modality) => parts[modalities.indexOf(modality)]!,
    costs(sizes, classes) {
      const costs = models.map((model, place) =>
        model.costs({ [modalities[place]!]: sizes[modalities[place]!] }, classes),
      );
      return {
        fit: () => CELL_SECONDS,
        score: (utterances, distinct, cells) =>
          costs.reduce(
            (sum, part, place) => sum + part.score(utterances, [distinct[place]!], distinct[place]!),
            CELL_SECONDS * utterances * cells,
          ),
      };
    },
    fit: async (_, request) => request.parts,
    predict: (data, cell) => predictSums(data, cell, summed(data), toShares),
    scoreGrid: (data, grid, countsOf) => countSums(data, grid, summed(data), countsOf),
  };
}

/** The mean of any one-modality models' probabilities, as in `late:mine+audio`. The head is the networks', so they are asked first. */
export const lateFusionsOf = (list: ModelList): ModelKind => ({
  name: 'late',
  heads: () => [],
  defaults: () => [],
  specOf({ head, inputs }, choices) {
    if (head !== 'late' || !inputs) return undefined;
    const named = inputs.map((input) => list.parse(input, choices));
    const read = named.flatMap(({ modalities }) => modalities);
    const modalities = MODALITIES.filter((modality) => read.includes(modality));
    if (named.length < 2 || read.length > named.length || modalities.length < named.length)
      throw new InputError({
        cause: `The parts of "late:${inputs.join('+')}" read ${read.join(', ')}.`,
        fix: 'Name two or three models that each read one modality, and no two the same.',
      });
    const parts = modalities.map((modality) => named[read.indexOf(modality)]!);
    return { name: `late:${parts.map(({ name }) => name).join('+')}`, kind: 'late', modalities, parts };
  },
  open: async (spec) => lateModel(spec, await Promise.all(spec.parts!.map((part) => list.open(part)))),
});
