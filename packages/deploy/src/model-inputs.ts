import { FACE_COLUMNS, InputError, quoteSome } from '@noisegrid/corpus';
import { tfidf, widthOf } from '@noisegrid/features';
import {
  CLEAN_VARIANT,
  inputsOf,
  isGiven,
  lackingColumns,
  speakersOf,
  type Context,
  type Survey,
} from '@noisegrid/inputs';
import { rowOf, scalerOf, type Scaling, type Source } from '@noisegrid/models';
import type { Manifest, ModelInput } from './format.ts';
import { noveltyMeter } from './novelty.ts';

/** One modality of a new corpus, ready for an exported model. */
export interface PreparedInput {
  source: Source;
  /** Of TF-IDF: the share of an utterance's terms that the model knows. */
  knownTerms?: (utterance: number) => number;
  /** Of dense features. */
  novelty?: (utterance: number) => number;
}

/** The model reads each of OpenFace's columns that varied in training. A column's mean is the first feature of its kind. */
function checkFaceColumns(survey: Survey, { scale }: Scaling): void {
  const columns = survey.study.features.face.flatMap((block) => FACE_COLUMNS[block]);
  const read = new Set(columns.filter((_, column) => scale[column] !== 0));
  const problems = lackingColumns(survey, (column) => read.has(column), 'the model reads');
  if (problems.length > 0) throw new InputError(problems);
}

/** The model's own scaling on a new corpus's clean features. */
export async function prepareInput(
  { modality, columns, scaling, terms }: ModelInput,
  manifest: Manifest,
  survey: Survey,
  context: Context,
): Promise<PreparedInput> {
  const { scheduler } = context;
  const needs = (cause: string): InputError =>
    new InputError({
      cause: `The model needs ${modality} ${cause}`,
      fix: 'Give the study the same kinds of input as the one that the model was trained on.',
    });
  if (!survey.order.some((row) => isGiven(survey, modality, row))) throw needs('input, which no row has.');
  const inputs = await inputsOf(survey, modality, { wer: [], snr: [], face: [] }, context);
  if (inputs.names?.join() !== columns?.join())
    throw needs(
      columns
        ? `features that are ready-made, with the columns ${quoteSome(columns)}.`
        : 'input that is not ready-made.',
    );
  if (modality === 'face' && !columns) checkFaceColumns(survey, scaling);
  if (inputs.embedding?.model.revision !== manifest.revisions[modality])
    throw needs(`features from revision ${manifest.revisions[modality]} of its encoder.`);

  const table = (await scheduler.complete([inputs.table(0)]))[0]!;
  const { rows } = table;
  if (rows.kind === 'dense') {
    if (rows.parts.join() !== scaling.parts.map(({ width }) => width).join())
      throw needs(`features ${scaling.mean.length} wide, not ${widthOf(rows)}.`);
    const scaler = scalerOf(table, scaling, { speakers: speakersOf(survey) });
    const noveltyOf = noveltyMeter(table, scaling);
    const source = { table, variants: [CLEAN_VARIANT], scaler };
    return { source, novelty: (utterance) => noveltyOf(utterance, CLEAN_VARIANT) };
  }

  const dictionary = await scheduler.get(inputs.dictionary!(0));
  const numbers = new Map(dictionary.map((term, number) => [term, number]));
  const vocabulary = { ...scaling.vocabulary!, terms: terms!.map((term) => numbers.get(term) ?? -1) };
  const source = { table, variants: [CLEAN_VARIANT], scaler: scalerOf(table, { ...scaling, vocabulary }) };
  const { weigh, values } = tfidf(rows, vocabulary);
  return { source, knownTerms: (utterance) => values[weigh(rowOf(source, utterance, 0)) - 1]! };
}
