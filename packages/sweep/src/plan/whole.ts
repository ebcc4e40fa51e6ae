import { InputError, perModality } from '@noisegrid/corpus';
import type { FeatureTable } from '@noisegrid/features';
import { CLEAN_VARIANT, type Compute, type Context, type Inputs, type Survey } from '@noisegrid/inputs';
import { validationSplit } from '@noisegrid/models';
import { Random } from '@noisegrid/noise';
import { designOf, foldOfMembers, keyed, unsplitUnits, type Design } from '../design/design.ts';
import { fitterOf } from '../fits/fitter.ts';
import { setupOf, type PlannedFold } from '../fits/setup.ts';
import { runsCommand, type ExportedModel } from '../models/model.ts';
import type { Checked } from './check.ts';

/** A model that was trained on a whole corpus, with what it was trained on. */
export interface WholeFit {
  onnx: Uint8Array;
  /** In the order of the ONNX model's inputs. */
  inputs: (ExportedModel['inputs'][number] &
    Pick<Inputs, 'names' | 'embedding'> & {
      table: FeatureTable;
      /** Of TF-IDF: the term that each number stands for. */
      dictionary?: string[];
      /** Of an encoder that was fine-tuned. */
      tuned?: Context['tuned'];
    })[];
  /** The class probabilities of every utterance in its clean variant, in the corpus's order. */
  predict(): Promise<Float32Array>;
}

const TRIAL = 0;
const WHOLE = 1;

/** A trial fold that sets validation groups aside, and a fold of everyone that keeps the trial's choices. */
function wholeFolds(survey: Survey, design: Design): PlannedFold[] {
  const { members } = design;
  const units = unsplitUnits(survey, design, members);
  const labels = members.map((utterance) => design.labels[utterance]!);
  const split = validationSplit([...members.keys()], units, labels, new Random(survey.study.seed, 'refit'));
  const trial = foldOfMembers(members, { ...split, test: [] });
  const whole = { fit: members, validation: [], test: [], exported: true, trial: TRIAL };
  return [keyed(survey, design, trial), keyed(survey, design, whole)];
}

/** Trains the one model of a scope on everyone, with the settings that did best on some validation groups. */
export async function fitWhole(
  { survey, scope }: Checked,
  compute: Compute,
  training: 'clean' | 'mixed',
): Promise<WholeFit> {
  const { scheduler } = compute;
  const spec = scope.models[0]!;
  if (runsCommand(spec))
    throw new InputError({
      cause: `The model "${spec.name}" cannot be exported: it runs your own command, whose model noisegrid never holds.`,
      fix: 'Save that model from your own program, or export a built-in one.',
    });
  const design = designOf(survey);
  const folds = wholeFolds(survey, design);
  const setup = await setupOf(survey, scope, compute, { design, seed: survey.study.seed, folds });
  const fitter = await fitterOf(setup, spec);
  const { model } = fitter;
  if (!model.export)
    throw new InputError({ cause: `The model "${spec.name}" cannot be exported.`, fix: 'Choose another.' });

  const step = fitter.fit(training, WHOLE);
  const [fit] = await scheduler.complete([step]);
  const data = await fitter.dataOf(WHOLE, scheduler.get);
  const exported = await model.export(data, fit, step.trainedOn);
  const inputs: WholeFit['inputs'] = [];
  for (const input of exported.inputs) {
    const { names, embedding, dictionary, tuned } = setup.inputs[input.modality]!;
    const layers = tuned?.(WHOLE);
    inputs.push({
      ...input,
      names,
      embedding,
      table: data.tables[input.modality]!,
      dictionary: dictionary && (await scheduler.get(dictionary(WHOLE))),
      tuned: layers && { name: layers.key, tensors: await scheduler.get(layers) },
    });
  }
  const clean = perModality(spec.modalities, (modality) => ({
    fit,
    trainedOn: step.trainedOn[modality]!,
    variants: [CLEAN_VARIANT],
  }));
  const everyone = { ...data, fold: { ...data.fold, test: [...survey.corpus.utterances.keys()] } };
  return { onnx: exported.onnx, inputs, predict: () => model.predict(everyone, clean) };
}
