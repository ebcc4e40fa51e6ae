import { InputError, readText } from '@noisegrid/corpus';
import { z } from 'zod';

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
export type Config = z.infer<typeof configSchema> & {
  /** Ours: attention in one node, which takes far less memory on long inputs, but has no mask or gradient. */
  fusedAttention?: boolean;
};

/** The settings of a transformer that we can run ourselves, under BERT's names. */
export function parseConfig(given: Record<string, unknown>): Config | undefined {
  const renamed = given.model_type === 'distilbert' && {
    hidden_size: given.dim,
    intermediate_size: given.hidden_dim,
    num_hidden_layers: given.n_layers,
    num_attention_heads: given.n_heads,
    hidden_act: given.activation,
  };
  return configSchema.safeParse({ ...given, ...renamed }).data;
}

/** One of a model's JSON files. A file that it does not have is empty. */
export async function readJson(file: string | undefined): Promise<Record<string, unknown>> {
  const text = file ? await readText(file) : '{}';
  try {
    return z.looseObject({}).parse(JSON.parse(text));
  } catch {
    throw new InputError({ file, cause: 'it is not valid JSON.', fix: 'Download the model again.' });
  }
}

/** RoBERTa numbers its positions from just after the padding token. */
export const firstPosition = ({ model_type: type, pad_token_id: padding }: Config): number =>
  type.endsWith('roberta') ? (padding ?? 1) + 1 : 0;

/** The weights of one transformer layer. */
export const layerSize = ({ hidden_size: width, intermediate_size: inner }: Config): number =>
  4 * width * width + 2 * width * inner;
