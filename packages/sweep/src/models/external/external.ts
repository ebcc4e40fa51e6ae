import type { Signal } from '@noisegrid/inputs';
import { priorOf } from '@noisegrid/models';
import type { Model, ModelKind, ModelSpec } from '../model.ts';
import { askCommand } from './exchange.ts';
import { distinctInputs } from './input-files.ts';

/** A command trains and answers in one run, so what is kept of it is its answers. */
interface Answers {
  /** Each tested utterance's row in `places`. */
  rows: Int32Array;
  variants: number[];
  /** For each tested utterance, the place of its answer in each of `variants`: −1 if its input is missing. */
  places: Int32Array;
  probabilities: Float32Array;
}

/** A guess: nothing tells how long a user's command takes. */
const RUN_SECONDS = 5;

const LOOKUP_SECONDS = 2e-7;

function placeOf({ rows, variants, places }: Answers, { utterance, variant }: Signal): number {
  const column = variants.indexOf(variant);
  const row = rows[utterance]!;
  if (row < 0 || column < 0) throw new Error(`The command was not asked about ${utterance} in ${variant}.`);
  return places[row * variants.length + column]!;
}

function externalModel(spec: ModelSpec): Model<Answers> {
  const modality = spec.modalities[0]!;
  return {
    parts: [],
    costs: () => ({
      fit: (_, copies) => RUN_SECONDS * Math.sqrt(copies),
      score: (utterances, _, cells) => LOOKUP_SECONDS * utterances * cells,
    }),
    async fit(data, request) {
      const { signals, variants } = request.questions!;
      const { inputs, places } = distinctInputs(signals, data.fold.test, variants);
      const rows = new Int32Array(data.labels.length).fill(-1);
      for (const [row, utterance] of data.fold.test.entries()) rows[utterance] = row;
      return { rows, variants, places, probabilities: await askCommand(spec, data, request, inputs) };
    },
    async predict({ fold, labels, classes }, cell) {
      const { fit, variants } = cell[modality]!;
      const prior = priorOf(labels, fold.fit, classes);
      const probabilities = new Float32Array(fold.test.length * classes);
      for (const [row, utterance] of fold.test.entries()) {
        const start = classes * placeOf(fit, { utterance, variant: variants[0]! });
        const answer = start < 0 ? prior : fit.probabilities.subarray(start, start + classes);
        probabilities.set(answer, row * classes);
      }
      return probabilities;
    },
    hasInput: (fit, input) => placeOf(fit, input) >= 0,
  };
}

/** The user's own models, each run by a command. */
export const externals: ModelKind = {
  name: 'external',
  heads: ({ externals: models = {} }) => Object.keys(models),
  defaults: ({ externals: models = {}, usable }) =>
    Object.keys(models).filter((name) => usable.includes(models[name]!.reads)),
  specOf({ head, inputs }, choices) {
    const external = choices.externals![head]!;
    return inputs ? undefined : { name: head, kind: 'external', modalities: [external.reads], external };
  },
  open: externalModel,
};
