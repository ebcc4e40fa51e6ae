import { hash } from 'node:crypto';
import { statSync } from 'node:fs';
import { hashFile, InputError, resolvePath, SAMPLE_RATE } from '@noisegrid/corpus';
import {
  fetchWeights,
  firstPresent,
  folderRepository,
  readFromHub,
  readJson,
  SAFETENSORS_FILES,
  type DownloadOptions,
  type Precision,
  type Repository,
} from '@noisegrid/encoders';
import { openEngine, type Device } from '@noisegrid/engine';
import { RECOGNISERS } from './list.ts';
import type { ModelFiles, SpeechModel } from './recogniser.ts';

/** Raised whenever a change to this package changes a cue, so that cached ones are not used. */
const FORMAT = 2;

const NAMES = new Map(RECOGNISERS.flatMap(({ names }) => Object.entries(names)));

export interface RecogniserSettings {
  /** One of our names, a hub id or a folder. */
  model: string;
  /** A code such as `en`, the default. */
  language?: string;
  /** By default the fastest that the model has on the device. */
  precision?: Precision;
}

/** The weights come last, so that a model which cannot be used costs only its small files. */
async function readModel(
  repository: Repository,
  settings: RecogniserSettings,
  device: Device,
): Promise<SpeechModel> {
  const { model: name, language = 'en' } = settings;
  const types = RECOGNISERS.map(({ type }) => type).join(' or ');
  const anotherModel = `Name ${[...NAMES.keys()].join(', ')}, or a hub id or folder with safetensors of the type ${types}.`;
  function refuse(cause: string, fix = anotherModel): never {
    throw new InputError({ cause: `The recogniser "${name}" ${cause}`, fix });
  }
  const smallFiles = new Set<string>();
  async function path(file: string): Promise<string> {
    const found = (await repository.file(file)) ?? refuse(`has no ${file}.`);
    smallFiles.add(found);
    return found;
  }
  const files: ModelFiles = { name, path, json: async (file) => readJson(await path(file)), refuse };

  if (!(await repository.has('config.json'))) refuse('was not found, or has no config.json.');
  const { model_type: type } = await files.json('config.json');
  const recogniser =
    RECOGNISERS.find((candidate) => candidate.type === type) ??
    refuse(`cannot be run (its type is ${String(type)}).`);
  const { precisions } = recogniser;
  // The runtime would send a GPU's 8-bit products back to the CPU.
  const precision = settings.precision ?? (device === 'gpu' ? 'float32' : precisions[0]!);
  if (!precisions.includes(precision))
    refuse(`does not run in ${precision}.`, `Leave out the precision, or give ${precisions.join(' or ')}.`);
  const { sampling_rate: rate = SAMPLE_RATE } = await files.json('preprocessor_config.json');
  if (rate !== SAMPLE_RATE) refuse('does not take 16 kHz audio.');
  const details = await recogniser.describe(files, language);
  const { runtime } = await openEngine('onnx', device);

  const weightsName = (await firstPresent(repository, SAFETENSORS_FILES)) ?? refuse('has no safetensors.');
  const weights = await fetchWeights(repository, weightsName);
  const revision =
    repository.revision ??
    hash('sha256', (await Promise.all([...weights, ...smallFiles].map(hashFile))).join());
  const key = hash('sha256', JSON.stringify([FORMAT, revision, language, precision, device, runtime]));
  return {
    name,
    revision,
    key: key.slice(0, 24),
    language,
    precision,
    device,
    memory: recogniser.memory(details, precision),
    type: recogniser.type,
    weights: weights[0]!,
    details,
  };
}

/** Finds a recogniser by one of our names, by a path from `folder`, or on the hub. */
export async function findRecogniser(
  settings: RecogniserSettings,
  { folder, device, downloads }: { folder: string; device: Device; downloads?: DownloadOptions },
): Promise<SpeechModel> {
  const name = NAMES.get(settings.model) ?? settings.model;
  const read = (repository: Repository): Promise<SpeechModel> =>
    readModel(repository, { ...settings, model: name }, device);
  const path = resolvePath(folder, name);
  const isLocal = statSync(path, { throwIfNoEntry: false });
  return isLocal ? read(folderRepository(path)) : readFromHub(name, read, downloads);
}
