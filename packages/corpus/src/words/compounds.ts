import { UNSPACED } from './scripts.ts';

const UNSPACED_WORD = new RegExp(UNSPACED, 'u');

/** The words, with each compound that `others` lack split in two where one part is a word that only `others` have. */
function splitCompounds(words: string[], others: string[]): string[] {
  const parts = others.filter((other) => UNSPACED_WORD.test(other) && !words.includes(other));
  if (parts.length === 0) return words;
  return words.flatMap((word) => {
    if (others.includes(word)) return word;
    const first = parts.find((part) => word.startsWith(part) && /^\p{L}./u.test(word.slice(part.length)));
    if (first) return [first, word.slice(first.length)];
    const last = parts.find((part) => word.endsWith(part) && word.length > part.length + 1);
    return last ? [word.slice(0, -last.length), last] : word;
  });
}

/**
 * A transcript and a recogniser's output, split alike. A dictionary may take "boiled rice" as one word and "fried
 * rice" as two, and one misheard syllable would then count as two errors.
 */
export const splitAlike = (said: string[], heard: string[]): { said: string[]; heard: string[] } => ({
  said: splitCompounds(said, heard),
  heard: splitCompounds(heard, said),
});
