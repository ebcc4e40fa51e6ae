import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { Sentence } from './word-noise.ts';

/** The sounds of each word, without their stress. */
export type Pronunciations = Map<string, string[]>;

/** A line of the dictionary's module: a word and its sounds, which a remark may follow. */
const ENTRY = /^ {2}"([^"]+)": "([^"#]*[^"# ])/gm;

/** What CMUdict says of a corpus's words. Its module is read as text, since running it takes five times as long. */
export async function loadPronunciations(corpus: Sentence[]): Promise<Pronunciations> {
  const wanted = new Set<string>();
  for (const { words } of corpus) for (const word of words) wanted.add(word);
  const text = await readFile(createRequire(import.meta.url).resolve('cmu-pronouncing-dictionary'), 'utf8');
  const pronunciations: Pronunciations = new Map();
  for (let entry = ENTRY.exec(text); entry; entry = ENTRY.exec(text))
    if (wanted.has(entry[1]!)) pronunciations.set(entry[1]!, entry[2]!.match(/[A-Z]+/g)!);
  return pronunciations;
}
