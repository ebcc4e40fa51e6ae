import { z } from 'zod';
import type { ModelFiles } from '../recogniser.ts';

/** The encoder gives one state for each 20 ms of its 30 s. A timestamp counts the same steps. */
export const POSITIONS = 1500;
export const POSITION_SECONDS = 0.02;

const size = z.int().positive();

const configSchema = z.object({
  d_model: size,
  num_mel_bins: size,
  vocab_size: size,
  encoder_layers: size,
  encoder_attention_heads: size,
  decoder_layers: size,
  decoder_attention_heads: size,
  max_source_positions: z.literal(POSITIONS),
  max_target_positions: size,
  activation_function: z.literal('gelu').optional(),
  scale_embedding: z.literal(false).optional(),
});

const generationSchema = z.object({
  decoder_start_token_id: z.int(),
  eos_token_id: z.int(),
  no_timestamps_token_id: z.int(),
  suppress_tokens: z.array(z.int()).nullish(),
  is_multilingual: z.boolean().optional(),
  lang_to_id: z.record(z.string(), z.int()).optional(),
  task_to_id: z.object({ transcribe: z.int() }).optional(),
});

/** The ids that steer decoding. Text lies under `end`, and timestamps run from `firstTime` up. */
export interface Tokens {
  prompt: number[];
  end: number;
  firstTime: number;
  /** Symbols that the makers keep it from writing, such as the brackets of "[music]". */
  suppressed: number[];
}

export interface Settings {
  config: z.infer<typeof configSchema>;
  tokens: Tokens;
  /** The path of tokenizer.json. */
  tokenizer: string;
}

function promptOf(
  generation: z.infer<typeof generationSchema>,
  language: string,
  files: ModelFiles,
): number[] {
  const { decoder_start_token_id: start, lang_to_id: languages, task_to_id: tasks } = generation;
  if (generation.is_multilingual === false) {
    if (language === 'en') return [start];
    files.refuse(`knows only English, not "${language}".`, 'Name a multilingual one, such as whisper-base.');
  }
  if (!languages || !tasks) files.refuse('lists no languages in its generation_config.json.');
  const token = languages[`<|${language}|>`];
  if (token === undefined) {
    const codes = Object.keys(languages).map((name) => name.slice(2, -2));
    files.refuse(`has no language "${language}".`, `Give one of ${codes.sort().join(', ')}.`);
  }
  return [start, token, tasks.transcribe];
}

export async function readSettings(files: ModelFiles, language: string): Promise<Settings> {
  const config =
    configSchema.safeParse(await files.json('config.json')).data ??
    files.refuse('is a kind of Whisper that cannot be run.');
  const generation =
    generationSchema.safeParse(await files.json('generation_config.json')).data ??
    files.refuse('does not name its timestamp tokens in generation_config.json.');
  const tokens = {
    prompt: promptOf(generation, language, files),
    end: generation.eos_token_id,
    firstTime: generation.no_timestamps_token_id + 1,
    suppressed: generation.suppress_tokens ?? [],
  };
  if (config.vocab_size <= tokens.firstTime + POSITIONS) files.refuse('has no timestamp tokens.');
  return { config, tokens, tokenizer: await files.path('tokenizer.json') };
}
