const BRACKETED = /\[[^\]]*\]|\{[^}]*\}|<[^>]*>|\(\([^)]*\)\)|\([^)]*\)/g;
const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:'[\p{L}\p{M}\p{N}]+)*/gu;

/** A Chinese or Japanese character. */
export const CHARACTER_WORD = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/gu;

/** Text in lower case, with one form of each character and of the apostrophe. */
export function foldText(text: string): string {
  const plain = /[^ -_a-~]/.test(text) ? text.replaceAll(/[’‘ʼ`´]/g, "'").normalize('NFKC') : text;
  return plain.toLowerCase();
}

export const removeBracketed = (text: string): string => text.replaceAll(BRACKETED, ' ');

/** Drops punctuation, but not an apostrophe inside a word. Each Chinese or Japanese character is a word. */
export const findWords = (text: string): string[] =>
  text.replaceAll(CHARACTER_WORD, ' $& ').match(WORD) ?? [];

/** Words without case, punctuation or anything in brackets, and not respelled. Models of format 1 read these. */
export const wordsAsWritten = (text: string): string[] => findWords(removeBracketed(foldText(text)));

/** The words of a transcript exactly as typed. */
export const splitWords = (text: string): string[] => text.match(/\S+/g) ?? [];
