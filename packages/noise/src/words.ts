const MARKS = /\[[^\]]*\]|\{[^}]*\}|<[^>]*>|\(\([^)]*\)\)|\([^)]*\)/g;
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/gu;
const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:'[\p{L}\p{M}\p{N}]+)*/gu;

/**
 * The words of a transcript, in lower case and without punctuation or marks in brackets of any kind.
 * Apostrophes inside a word stay. Each Chinese or Japanese character counts as a word.
 */
export function normaliseWords(text: string): string[] {
  const plain = text
    .replaceAll(/[’‘ʼ`´]/g, "'")
    .normalize('NFKC')
    .toLowerCase();
  return plain.replaceAll(MARKS, ' ').replaceAll(UNSPACED, ' $& ').match(WORD) ?? [];
}

/** The words of a transcript exactly as typed. */
export const splitWords = (text: string): string[] => text.match(/\S+/g) ?? [];
