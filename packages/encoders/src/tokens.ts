import { Tokenizer } from '@huggingface/tokenizers';
import { readJson } from './config.ts';
import type { Pretrained } from './model.ts';

let loaded: { file: string; tokenizer: Tokenizer } | undefined;

/** Returns a function from a sentence to its token ids. A sentence that is too long is cut, and keeps its closing token. */
export async function tokeniser({ tokenizer: source }: Pretrained): Promise<(sentence: string) => number[]> {
  const { file, settings, longest } = source!;
  if (loaded?.file !== file) loaded = { file, tokenizer: new Tokenizer(await readJson(file), settings) };
  const { tokenizer } = loaded;
  return (sentence) => {
    const { ids } = tokenizer.encode(sentence);
    return ids.length > longest ? [...ids.slice(0, longest - 1), ids.at(-1)!] : ids;
  };
}
