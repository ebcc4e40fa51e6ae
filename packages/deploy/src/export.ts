import { existsSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import { resolvePath } from '@noisegrid/corpus';
import { levelVariant, type Survey } from '@noisegrid/inputs';
import { analyser, metricInterval, type Levels, type ModelResult, type Run } from '@noisegrid/metrics';
import { AXIS_OF, type Study } from '@noisegrid/study';
import type { WholeFit } from '@noisegrid/sweep';
import { saveFile, saveTask, VERSION } from '@noisegrid/tasks';
import { modelCard } from './card.ts';
import { familiarWordsOf } from './familiar-words.ts';
import { DETECTOR_FILE, MODEL_FORMAT, type Manifest, type ModelInput } from './format.ts';
import { noveltyLimits } from './novelty.ts';
import { testedSpeakersOf } from './speakers.ts';
import { speechLevelOf } from './speech-level.ts';

/** The study's features, with each pretrained model pinned: a local one by its full path, and one from the hub by its commit, and both in their precision. */
function pinnedFeatures({ study }: Survey, { inputs }: WholeFit): Manifest['features'] {
  const features = { ...study.features };
  for (const { modality, embedding } of inputs) {
    if (!embedding || modality === 'face') continue;
    const { name, revision } = embedding.model;
    const path = resolvePath(study.folder, name);
    const isLocal = isAbsolute(name) || existsSync(path);
    const model = isLocal ? path : `${name.split('@')[0]}@${revision}`;
    const given = features[modality];
    const { precision } = embedding;
    features[modality] = typeof given === 'string' ? { model, precision } : { ...given, model, precision };
  }
  return features;
}

/** What the input of the model's sweep was like, so that `predict` can tell when new input is not. */
function testedOn(survey: Survey, { inputs }: WholeFit, levels: Levels): Manifest['tested'] {
  const tested: Manifest['tested'] = { novelty: {} };
  for (const { modality, table, scaling } of inputs) {
    if (modality === 'text' && !survey.corpus.vectors.text) tested.words = familiarWordsOf(survey);
    if (modality === 'audio') tested.level = speechLevelOf(survey);
    if (table.rows.kind !== 'dense') continue;
    const variants = levels[AXIS_OF[modality]].map((_, level) => levelVariant(level));
    tested.novelty[modality] = noveltyLimits(table, scaling, variants);
    if (scaling.withinSpeakers) tested.speakers = testedSpeakersOf(survey);
  }
  return tested;
}

/** An input as model.json holds it: with words in place of term numbers. */
function describeInput({ modality, names, scaling, dictionary }: WholeFit['inputs'][number]): ModelInput {
  const { vocabulary } = scaling;
  return {
    modality,
    columns: names,
    scaling: { ...scaling, vocabulary: vocabulary && { ...vocabulary, terms: [] } },
    terms: vocabulary?.terms.map((term) => dictionary![term]!),
  };
}

/** The name of the study's speech detector. One that is a file is copied into the model's folder. */
async function keepDetector(
  { noise: { detector }, folder: studyFolder }: Study,
  folder: string,
): Promise<string> {
  if (detector === 'built-in' || detector === 'silero') return detector;
  await copyFile(resolvePath(studyFolder, detector), join(folder, DETECTOR_FILE));
  return DETECTOR_FILE;
}

/** Writes model.onnx, model.json, the model card and any fine-tuned layers. */
export async function writeModel(
  folder: string,
  survey: Survey,
  trained: WholeFit,
  { run, result }: { run: Run; result: ModelResult },
): Promise<void> {
  const { summary } = run;
  const { model, training, axes, surface } = result;
  const analysis = analyser(run)(summary.study);
  const revisions = trained.inputs.flatMap(({ modality, embedding }) =>
    embedding ? [[modality, embedding.model.revision] as const] : [],
  );
  const cells = Array.from(surface.values, (_, cell) =>
    Number(metricInterval(surface, surface.lead, cell).low >= analysis.floor.value),
  ).join('');
  const manifest: Manifest = {
    format: MODEL_FORMAT,
    noisegrid: VERSION,
    origin: summary.origin,
    model,
    training,
    classes: summary.corpus.classes,
    synthetic: summary.corpus.synthetic,
    features: pinnedFeatures(survey, trained),
    noise: { normalise: survey.study.noise.normalise, detector: await keepDetector(survey.study, folder) },
    corpus: { spellings: survey.study.corpus.spellings, confidence: survey.study.corpus.confidence },
    revisions: Object.fromEntries(revisions),
    inputs: trained.inputs.map(describeInput),
    tested: testedOn(survey, trained, summary.levels),
    safe: { floor: analysis.floor.value, axes, levels: summary.levels, cells },
  };
  for (const { tuned } of trained.inputs)
    if (tuned) await saveTask(join(folder, 'tuned.cbor.gz'), tuned, false);
  await saveFile(join(folder, 'model.onnx'), trained.onnx);
  await saveFile(join(folder, 'README.md'), modelCard(manifest, summary, analysis));
  await saveFile(join(folder, 'model.json'), `${JSON.stringify(manifest)}\n`);
}
