import { existsSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import { resolvePath } from '@noisegrid/corpus';
import { ANY_BATCH, encodeModel, trace } from '@noisegrid/engine';
import {
  analyser,
  estimateAt,
  scoreInterval,
  type Levels,
  type ModelResult,
  type Run,
} from '@noisegrid/metrics';
import { scalerOf } from '@noisegrid/models';
import * as core from '@noisegrid/sweep';
import * as tf from '@tensorflow/tfjs';
import { modelCard } from './card.ts';
import { familiarWordsOf } from './familiar-words.ts';
import { DETECTOR_FILE, MODEL_FORMAT, type Manifest } from './format.ts';
import { noveltyLimits } from './novelty.ts';
import { speechLevelOf } from './speech-level.ts';
import { WHOLE, type Refit } from './refit.ts';

/** The network as an ONNX model for any number of rows. A fusion that weighs its modalities gives those weights too. */
function onnxOf({ network, fit }: Pick<Refit, 'network' | 'fit'>): Uint8Array {
  const { modalities, fusion } = network;
  const graph = trace(
    (inputs, weights) => [
      network.probabilities(inputs, network.bind(weights), tf.tensor(fit.prior)),
      ...(fusion.weighs ? network.branches(inputs, network.bind(weights)).map(([, weight]) => weight!) : []),
    ],
    network.inputShapes(ANY_BATCH),
    network.constants(fit.weights),
  );
  return encodeModel(graph, [
    ...modalities.flatMap((modality) => [modality, `${modality}_present`]),
    'probabilities',
    ...(fusion.weighs ? modalities.map((modality) => `${modality}_weight`) : []),
  ]);
}

/** The study's features, with each pretrained model pinned: a local one by its full path, and one from the hub by its commit. */
function pinnedFeatures({ study }: core.Survey, { inputs }: Refit): Manifest['features'] {
  const features = { ...study.features };
  for (const modality of ['text', 'audio'] as const) {
    const [given, pretrained] = [features[modality], inputs[modality]?.embedding?.model];
    if (!pretrained) continue;
    const path = resolvePath(study.folder, pretrained.name);
    const model =
      isAbsolute(pretrained.name) || existsSync(path)
        ? path
        : `${pretrained.name.split('@')[0]}@${pretrained.revision}`;
    features[modality] = typeof given === 'string' ? model : { ...given, model };
  }
  return features;
}

/** What the input of the model's sweep was like, so that `predict` can tell when new input is not. */
function testedOn(
  survey: core.Survey,
  { network, data, scalings }: Refit,
  levels: Levels,
): Manifest['tested'] {
  const tested: Manifest['tested'] = { novelty: {} };
  for (const [at, modality] of network.modalities.entries()) {
    const table = data.tables[modality]!;
    if (modality === 'text' && !survey.corpus.vectors.text) tested.words = familiarWordsOf(survey);
    if (modality === 'audio') tested.level = speechLevelOf(survey);
    if (table.rows.kind !== 'dense') continue;
    const variants = levels[core.AXIS_OF[modality]].map((_, level) => core.FIRST_LEVEL + level);
    const source = { table, variants, scaler: scalerOf(table.rows, scalings[at]!) };
    tested.novelty[modality] = noveltyLimits(source, survey.corpus.utterances.length);
  }
  return tested;
}

/** The name of the study's speech detector. One that is a file is copied into the model's folder. */
async function keepDetector(
  { noise: { detector }, folder: studyFolder }: core.Study,
  folder: string,
): Promise<string> {
  if (detector === 'built-in' || detector === 'silero') return detector;
  await copyFile(resolvePath(studyFolder, detector), join(folder, DETECTOR_FILE));
  return DETECTOR_FILE;
}

/** Writes model.onnx, model.json, the model card and any fine-tuned layers. */
export async function writeModel(
  folder: string,
  survey: core.Survey,
  refit: Refit,
  run: Run,
  { model, training, axes, surface }: ModelResult,
  { get }: core.Scheduler,
): Promise<void> {
  const { summary } = run;
  const analysis = analyser(run)(summary.study);
  const inputs = await Promise.all(
    refit.network.modalities.map(async (modality, at) => {
      const [{ dictionary, names }, scaling] = [refit.inputs[modality]!, refit.scalings[at]!];
      const words = dictionary && (await get(dictionary(WHOLE)));
      const vocabulary = scaling.vocabulary && { ...scaling.vocabulary, terms: [] };
      return {
        modality,
        columns: names,
        scaling: { ...scaling, vocabulary },
        terms: scaling.vocabulary?.terms.map((term) => words![term]!),
      };
    }),
  );
  const cells = Array.from(surface.values, (_, cell) =>
    Number(scoreInterval(estimateAt(surface, cell)).low >= analysis.floor.value),
  ).join('');
  const manifest: Manifest = {
    format: MODEL_FORMAT,
    noisegrid: core.VERSION,
    origin: summary.origin,
    model,
    training,
    classes: summary.corpus.classes,
    synthetic: summary.corpus.synthetic,
    features: pinnedFeatures(survey, refit),
    noise: { normalise: survey.study.noise.normalise, detector: await keepDetector(survey.study, folder) },
    corpus: { spellings: survey.study.corpus.spellings, confidence: survey.study.corpus.confidence },
    revisions: Object.fromEntries(
      Object.entries(refit.inputs).flatMap(([modality, { embedding }]) =>
        embedding ? [[modality, embedding.model.revision]] : [],
      ),
    ),
    inputs,
    tested: testedOn(survey, refit, summary.levels),
    safe: { floor: analysis.floor.value, axes, levels: summary.levels, cells },
  };
  const tuned = refit.inputs.text?.tuned?.(WHOLE);
  if (tuned)
    await core.saveTask(join(folder, 'tuned.cbor.gz'), { name: tuned.key, tensors: await get(tuned) }, false);
  await core.saveFile(join(folder, 'model.onnx'), onnxOf(refit));
  await core.saveFile(join(folder, 'README.md'), modelCard(manifest, summary, analysis));
  await core.saveFile(join(folder, 'model.json'), `${JSON.stringify(manifest)}\n`);
}
