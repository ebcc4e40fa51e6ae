import { hash } from 'node:crypto';
import { statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { hashFile, InputError, readText, resolvePath } from '@noisegrid/corpus';
import { z } from 'zod';
import { folderRepository, hubRepository, type DownloadOptions } from './hub.ts';

/** The paper's three encoders. */
const NAMED_MODELS: Record<string, string> = {
  bert: 'google-bert/bert-base-uncased',
  roberta: 'FacebookAI/xlm-roberta-base',
  wav2vec: 'facebook/wav2vec2-base-960h',
};

const FAMILIES = { text: ['bert', 'roberta', 'xlm-roberta'], audio: ['wav2vec2'] };

const configSchema = z.object({
  model_type: z.string(),
  hidden_size: z.int(),
  intermediate_size: z.int(),
  num_hidden_layers: z.int(),
  num_attention_heads: z.int(),
  hidden_act: z.literal('gelu').default('gelu'),
  layer_norm_eps: z.number().default(1e-12),
  position_embedding_type: z.literal('absolute').optional(),
  is_decoder: z.literal(false).optional(),
  max_position_embeddings: z.int().default(512),
  pad_token_id: z.int().nullish(),
  conv_kernel: z.array(z.int()).default([]),
  conv_stride: z.array(z.int()).default([]),
  feat_extract_norm: z.enum(['group', 'layer']).default('group'),
  feat_extract_activation: z.literal('gelu').optional(),
  do_stable_layer_norm: z.boolean().default(false),
  add_adapter: z.literal(false).optional(),
});
export type Config = z.infer<typeof configSchema>;

/** A pretrained model whose files are on this machine. Plain data, so that it can cross to a worker. */
export interface Pretrained {
  name: string;
  /** The hub's commit, or a hash of the local files. */
  revision: string;
  /** A safetensors file if there is a `config`, else an ONNX file. */
  weights: string;
  config?: Config;
  /** Of text. */
  tokenizer?: { file: string; settings: object; longest: number };
  /** Of audio: whether each clip is brought to zero mean and unit variance. */
  normalise?: boolean;
}

export async function readJson(file: string | undefined): Promise<Record<string, unknown>> {
  const text = file ? await readText(file) : '{}';
  try {
    return JSON.parse(text) as Record<string, unknown>;
  } catch {
    throw new InputError({ file, cause: 'it is not valid JSON.', fix: 'Download the model again.' });
  }
}

/** Finds a model by one of our names, by a path from `folder`, or on the hub. Our own transformer runs it if it can, else its ONNX file does. */
export async function findModel(
  given: string,
  modality: 'text' | 'audio',
  folder: string,
  options?: DownloadOptions,
): Promise<Pretrained> {
  const name = Object.hasOwn(NAMED_MODELS, given) ? NAMED_MODELS[given]! : given;
  const path = resolvePath(folder, name);
  const local = statSync(path, { throwIfNoEntry: false });
  const base = local?.isFile() ? dirname(path) : path;
  const repository = local
    ? folderRepository(local.isFile() && basename(base) === 'onnx' ? dirname(base) : base)
    : await hubRepository(name, options);
  const refuse = (cause: string): never => {
    const fix = `features.${modality} takes ${modality === 'text' ? 'tfidf, bert, roberta' : 'acoustic, wav2vec'}, or a hub id or folder with model.onnx, or with model.safetensors of the type ${FAMILIES[modality].join(', ')}.`;
    throw new InputError({ cause: `The model "${name}" ${cause}`, fix });
  };

  const configFile = await repository.file('config.json');
  const { data: config } = configSchema.safeParse(await readJson(configFile));
  const checkpoint =
    !local?.isFile() && config && FAMILIES[modality].includes(config.model_type)
      ? await repository.file('model.safetensors')
      : undefined;
  const weights =
    checkpoint ??
    (local?.isFile()
      ? path
      : ((await repository.file('onnx/model.onnx')) ?? (await repository.file('model.onnx'))));
  if (!weights)
    return refuse(
      configFile
        ? `is no ${modality} encoder that can be run.`
        : 'was not found, or has neither config.json nor an ONNX file.',
    );

  const settingsFile = await repository.file(
    modality === 'text' ? 'tokenizer_config.json' : 'preprocessor_config.json',
  );
  const settings = await readJson(settingsFile);
  if (modality === 'audio' && (settings.sampling_rate ?? 16_000) !== 16_000)
    refuse('does not take 16 kHz audio.');
  const tokenizer =
    modality === 'text'
      ? ((await repository.file('tokenizer.json')) ?? refuse('has no tokenizer.json.'))
      : undefined;
  const positions = config ? config.max_position_embeddings - firstPosition(config) : 512;
  const files = [weights, configFile, settingsFile, tokenizer].filter((file) => file !== undefined);
  return {
    name,
    revision: repository.revision ?? hash('sha256', (await Promise.all(files.map(hashFile))).join()),
    weights,
    config: checkpoint ? config : undefined,
    tokenizer:
      tokenizer === undefined
        ? undefined
        : {
            file: tokenizer,
            settings,
            longest: Math.min(positions, Number(settings.model_max_length ?? Infinity)),
          },
    normalise: modality === 'audio' ? settings.do_normalize !== false : undefined,
  };
}

/** RoBERTa numbers its positions from just after the padding token. */
export const firstPosition = ({ model_type: type, pad_token_id: padding }: Config): number =>
  type.endsWith('roberta') ? (padding ?? 1) + 1 : 0;

/** The weights of one transformer layer. */
export const layerSize = ({ hidden_size: width, intermediate_size: inner }: Config): number =>
  4 * width * width + 2 * width * inner;
