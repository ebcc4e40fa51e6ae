import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { Sentence } from './word-noise.ts';

/** The sounds of each word, without their stress. */
export type Pronunciations = Map<string, string[]>;

/** How a line of the dictionary's module starts, for which its version is pinned. It goes on as in `word": "W ER1 D # a remark",`. */
const ENTRY = '\n  "';

const soundsIn = (rest: string): string[] => rest.replace(/#.*/, '').match(/[A-Z]+/g)!;

/** What CMUdict says of a corpus's words. Its module is read as text, since running it takes several times as long. */
export async function loadPronunciations(corpus: Sentence[]): Promise<Pronunciations> {
  const wanted = new Set<string>();
  for (const { words } of corpus) for (const word of words) wanted.add(word);
  const text = await readFile(createRequire(import.meta.url).resolve('cmu-pronouncing-dictionary'), 'utf8');
  const pronunciations: Pronunciations = new Map();
  for (let line = text.indexOf(ENTRY); line >= 0; line = text.indexOf(ENTRY, line + 1)) {
    const end = text.indexOf('"', line + ENTRY.length);
    const word = text.slice(line + ENTRY.length, end);
    if (wanted.has(word)) pronunciations.set(word, soundsIn(text.slice(end, text.indexOf('\n', end))));
  }
  return pronunciations;
}
