import { decodeHTMLStrict } from 'entities/decode';

/** What one speaker says in a cue. */
export interface Turn {
  speaker?: string;
  text: string;
}

/** The markup of WebVTT and SRT. Any other "<" is text, as in "x < 5" or a transcriber's "<laughs>". */
const MARKUP = new RegExp(
  [
    /<\/?(?:[bciu]|ruby|rt)(?:\.[^\s<>]*)?>/, // Styles, with their classes
    /<\/?(?:v|lang|font|span)(?:[.\s][^<>]*)?>/, // Tags that take a value
    /<\d+:[\d:.,]+>/, // The time of the next word
    /\{\\[^{}]*\}/, // SubStation's overrides, such as {\an8}
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
);

/** The pronunciation that is printed over a word, which would say it twice. */
const RUBY_TEXT = /<rt(?:\.[^\s<>]*)?>[^<]*/g;

const VOICE = /<v(?:\.[^\s<>]*)?\s([^<>]*)>/;

/** A cue's text as a viewer sees it. */
export function plainText(marked: string): string {
  const text = marked
    .replaceAll(RUBY_TEXT, '')
    .replaceAll(/<br ?\/?>/gi, '\n')
    .replaceAll(MARKUP, '');
  return decodeHTMLStrict(text)
    .replaceAll(/[\u200E\u200F]/g, '')
    .replaceAll(/[^\S\n]+/g, ' ');
}

/** A cue's text, cut wherever `<v Name>` names another speaker. */
export function turnsOf(marked: string): Turn[] {
  const [opening = '', ...voiced] = marked.split(VOICE);
  const unvoiced = plainText(opening);
  if (voiced.length === 0) return [{ text: unvoiced }];
  // A dash before the first voice is no turn.
  const turns: Turn[] = /[\p{L}\p{N}]/u.test(unvoiced) ? [{ text: unvoiced }] : [];
  for (let index = 0; index < voiced.length; index += 2) {
    const speaker = decodeHTMLStrict(voiced[index]!).trim() || undefined;
    const text = plainText(voiced[index + 1]!);
    const previous = turns.at(-1);
    if (previous && previous.speaker === speaker) previous.text += ` ${text}`;
    else turns.push({ speaker, text });
  }
  return turns;
}
