import { hash } from 'node:crypto';
import { statSync } from 'node:fs';
import { basename, dirname, relative } from 'node:path';
import { hashFile, InputError, resolvePath } from '@noisegrid/corpus';
import { firstPosition, parseConfig, readJson, type Config } from './config.ts';
import { readFromHub } from './hub.ts';
import { firstPresent, folderRepository, type Repository } from './repository.ts';
import type { DownloadOptions } from './request.ts';
import { fetchWeights, ONNX_FILES, SAFETENSORS_FILES } from './weights.ts';

/** The paper's three encoders. */
const NAMED_MODELS: Record<string, string> = {
  bert: 'google-bert/bert-base-uncased',
  roberta: 'FacebookAI/xlm-roberta-base',
  wav2vec: 'facebook/wav2vec2-base-960h',
};

const FAMILIES = { text: ['bert', 'distilbert', 'roberta', 'xlm-roberta'], audio: ['wav2vec2'] };

const BUILT_IN = { text: 'tfidf, bert, roberta', audio: 'acoustic, wav2vec' };

const SETTINGS_FILES = { text: 'tokenizer_config.json', audio: 'preprocessor_config.json' };

/** The ONNX files of such models want the tokens that they have generated so far. */
const GENERATOR = /ForCausalLM|LMHeadModel|ForConditionalGeneration/;

/** A pretrained model whose files are on this machine. Plain data, so that it can cross to a worker. */
export interface Pretrained {
  name: string;
  /** The hub's commit, or a hash of the local files. */
  revision: string;
  /** A safetensors file or the index of its shards if there is a `config`, else an ONNX file. */
  weights: string;
  /** The size of all the files that hold its weights. */
  bytes: number;
  config?: Config;
  /** Of text. */
  tokenizer?: { file: string; settings: object; longest: number };
  /** Of audio: whether each clip is brought to zero mean and unit variance. */
  normalise?: boolean;
}

interface Wanted {
  name: string;
  modality: 'text' | 'audio';
  /** The repository's file that the study names, if it names one. */
  onnx?: string;
}

function refuse({ name, modality }: Wanted, cause: string): never {
  throw new InputError({
    cause: `The model "${name}" ${cause}`,
    fix: `features.${modality} takes ${BUILT_IN[modality]}, or a hub id or folder with model.onnx, or with safetensors of the type ${FAMILIES[modality].join(', ')}.`,
  });
}

/** Which file holds the weights. Our own transformer runs the model if it can, else its ONNX file does. */
async function chooseWeights(
  repository: Repository,
  wanted: Wanted,
  given: Record<string, unknown>,
): Promise<string> {
  const { modality, onnx } = wanted;
  if (onnx) return onnx;
  const type = String(given.model_type);
  const runnable = FAMILIES[modality].includes(type) && parseConfig(given);
  const checkpoint = runnable && (await firstPresent(repository, SAFETENSORS_FILES));
  if (checkpoint) return checkpoint;

  const otherModality = FAMILIES[modality === 'text' ? 'audio' : 'text'].includes(type);
  // A folder's ONNX file costs nothing to try, and may be a generator's encoder alone.
  const generator = repository.revision && GENERATOR.test(String(given.architectures));
  const exported = !otherModality && !generator && (await firstPresent(repository, ONNX_FILES));
  if (exported) return exported;
  if (runnable) refuse(wanted, 'has no weights as safetensors or ONNX.');
  if (given.model_type) refuse(wanted, `is no ${modality} encoder that can be run (its type is ${type}).`);
  return refuse(wanted, 'was not found, or has neither config.json nor an ONNX file.');
}

/** The weights come last, so that a model which cannot be used costs only its small files. */
async function readModel(repository: Repository, wanted: Wanted): Promise<Pretrained> {
  const { name, modality } = wanted;
  const configFile = await repository.file('config.json');
  const given = await readJson(configFile);
  const config = parseConfig(given);
  const weightsName = await chooseWeights(repository, wanted, given);

  const settingsFile = await repository.file(SETTINGS_FILES[modality]);
  const settings = await readJson(settingsFile);
  let tokenizer: Pretrained['tokenizer'];
  if (modality === 'text') {
    const file = (await repository.file('tokenizer.json')) ?? refuse(wanted, 'has no tokenizer.json.');
    const positions = config ? config.max_position_embeddings - firstPosition(config) : 512;
    tokenizer = {
      file,
      settings,
      longest: Math.min(positions, Number(settings.model_max_length ?? Infinity)),
    };
  } else {
    if ((settings.sampling_rate ?? 16_000) !== 16_000) refuse(wanted, 'does not take 16 kHz audio.');
    if ((settings.feature_size ?? 1) !== 1) refuse(wanted, 'takes a spectrogram, not a waveform.');
  }

  const weights = await fetchWeights(repository, weightsName);
  const files = [...weights, configFile, settingsFile, tokenizer?.file].filter((file) => file !== undefined);
  return {
    name,
    revision: repository.revision ?? hash('sha256', (await Promise.all(files.map(hashFile))).join()),
    weights: weights[0]!,
    bytes: weights.reduce((sum, file) => sum + statSync(file).size, 0),
    config: !wanted.onnx && SAFETENSORS_FILES.includes(weightsName) ? config : undefined,
    tokenizer,
    normalise: modality === 'audio' ? settings.do_normalize !== false : undefined,
  };
}

/** Finds a model by one of our names, by a path from `folder`, or on the hub. */
export async function findModel(
  given: string,
  modality: 'text' | 'audio',
  folder: string,
  options?: DownloadOptions,
): Promise<Pretrained> {
  const name = Object.hasOwn(NAMED_MODELS, given) ? NAMED_MODELS[given]! : given;
  const path = resolvePath(folder, name);
  const local = statSync(path, { throwIfNoEntry: false });
  if (!local) return readFromHub(name, (repository) => readModel(repository, { name, modality }), options);
  if (!local.isFile()) return readModel(folderRepository(path), { name, modality });
  const parent = dirname(path);
  const root = basename(parent) === 'onnx' ? dirname(parent) : parent;
  return readModel(folderRepository(root), { name, modality, onnx: relative(root, path) });
}
