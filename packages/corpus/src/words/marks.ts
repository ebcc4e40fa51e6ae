import type { CorpusSettings } from '../settings.ts';
import { foldText, removeBracketed, splitWords } from './split.ts';
import { findUnknownBrackets, removeBrackets, removeTags } from './tags.ts';

/** Signs of overlap, pace, pitch, volume and length. Both conventions put them inside words too. */
const DELIVERY = /[[\]<>⌈⌉⌊⌋‹›↑↓^°◦∆∇☺]|(?<!\d):|:(?!\d)/g;

/** Jefferson's signs for talk. Only ((comments)), pauses and breaths are not words. */
function readJefferson(text: string): string {
  // Typists use º for the degree sign, and folding would make it a letter.
  const talk = foldText(text.replaceAll('º', '°'))
    .replaceAll(/\(\(.*?\)\)/gs, ' ')
    .replaceAll(/\(h+\)/g, '')
    .replaceAll(/\([\d.,:\s]*\)/g, ' ');
  return removeTags(talk, /\([^()]*\)|\{[^{}]*\}/g)
    .replaceAll(/\]\[|><|\)\(/g, ' ')
    .replaceAll(DELIVERY, '')
    .replaceAll(/[()_*#~]|[£$](?!\d)/g, '')
    .replaceAll(/(?<![\p{L}\d'])(?:[.·∙•](?:h+|pt|tch)|hh+)(?![\p{L}\d'])/gu, ' ');
}

/** What was said in a CHAT main line: retraced words, fillers and fragments were; glosses and omitted parts were not. */
function readChat(text: string): string {
  return (
    foldText(text)
      // oxlint-disable-next-line no-control-regex -- CHAT puts this character around a link to the media.
      .replaceAll(/\u0015[^\u0015]*\u0015|•[\d_]+•/g, ' ')
      .replaceAll(/(<[^<>]*>|(?<!\S)[^\s<>]+) \[x (\d\d?)\]/g, (_, said, times) => `${said} `.repeat(times))
      .replaceAll(/\[[^[\]]*\]/g, ' ')
      .replaceAll(/&[=*{}][^\s>]*/g, ' ')
      .replaceAll(/\([^()]*\)/g, '')
      .replaceAll(/@[^\s>,]*/g, '')
      .replaceAll(DELIVERY, '')
      .replaceAll(/[ˈˌ]/g, '')
      .replaceAll(/(?<!\S)(?:0[\p{L}']*|xxx|yyy|www)(?![\p{L}\d]|\.\d)/gu, ' ')
  );
}

const READERS = {
  jefferson: readJefferson,
  chat: readChat,
  remove: (text: string) => removeBracketed(foldText(text)),
};

/** What was spoken in a transcript, folded. With no convention, only the known tags go. */
export const spokenText = (text: string, marks: CorpusSettings['marks']): string =>
  marks ? READERS[marks](text) : removeTags(foldText(text));

/** What a recogniser heard, folded. It follows no transcriber's convention: its brackets and @tags@ name sounds. */
export const recognisedText = (text: string): string =>
  removeBrackets(foldText(text)).replaceAll(/(?<!\S)@\w+@(?!\S)/g, ' ');

/** The first brackets in a recogniser's output that are no known tag. */
export const findUnknownTag = (text: string): string | undefined => findUnknownBrackets(foldText(text));

/** wro:ng, thi[rty, &=laughs, &-um and doggie@c. */
const CODE = /[a-z](?::+|[[\]])[a-z]|^&[=+~*-]\p{L}|\p{L}@[a-z]{1,2}(?![\w-]|\.\w)/u;

/** The first mark in a transcript that cannot be read without knowing its convention. */
export function findUnknownMark(text: string): string | undefined {
  const folded = foldText(text);
  return findUnknownBrackets(folded) ?? splitWords(removeTags(folded)).find((word) => CODE.test(word));
}
