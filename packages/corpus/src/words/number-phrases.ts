import { ordinalOf, SCALES, SMALL, TENS } from './numerals.ts';

const anyOf = (names: string[]): string => `(?:${names.join('|')})`;

const DIGIT = anyOf(SMALL.slice(0, 10));
const UNIT = anyOf(SMALL.slice(1, 10));
const TEEN = anyOf(SMALL.slice(11));
const TEN = anyOf(TENS);
const TWO_DIGITS = anyOf([...SMALL.slice(10), ...TENS]);
const BELOW_100 = anyOf([...SMALL.slice(1), ...TENS]);
const ORDINAL = anyOf([...SMALL.slice(1), ...TENS].map(ordinalOf));
const SCALE = anyOf(SCALES.map(({ name }) => name));

/** Not the end of a larger number, as "one thousand" is in "twenty one thousand". */
const FIRST = `(?<!(?:${TEN}|${SCALE}) )`;
/** Not the start of another number, as "two" is in "between one hundred and two hundred". */
const LAST = `(?!(?: ${UNIT})? ${SCALE}(?!\\S))`;

type Rewrite = (phrase: string, ...parts: string[]) => string;

function rule(pattern: string, rewrite: Rewrite): (words: string) => string {
  const wholeWords = new RegExp(`(?<!\\S)${pattern}(?!\\S)`, 'g');
  return (words) => words.replaceAll(wholeWords, rewrite);
}

const RULES = [
  rule(`a (${SCALE}|dollar|euro)`, (_, noun) => `one ${noun}`),
  rule(`(${SCALE}) and (${BELOW_100}${LAST}|${ORDINAL})`, (_, scale, rest) => `${scale} ${rest}`),
  rule(`hundred and (${BELOW_100}(?: ${UNIT})? (?!hundred)${SCALE})`, (_, rest) => `hundred ${rest}`),
  rule(
    `(dollars?|euros?|pounds?) and (${BELOW_100}(?: ${UNIT})? (?:cents?|pence|penny))`,
    (_, unit, change) => `${unit} ${change}`,
  ),
  // A numeral does not show whether it was said as a year, so every way to say it becomes the year's.
  rule(`${FIRST}one thousand (${UNIT}) hundred`, (_, unit) => `${SMALL[10 + SMALL.indexOf(unit)]} hundred`),
  rule(`(${TEEN}) hundred (${TWO_DIGITS})${LAST}`, (_, century, year) => `${century} ${year}`),
  rule(`(${TEEN}) hundred (${UNIT})${LAST}`, (_, century, year) => `${century} zero ${year}`),
  rule(`${FIRST}two thousand (${TWO_DIGITS})${LAST}`, (_, year) => `twenty ${year}`),
  rule(
    `${FIRST}(${TEN}) (${UNIT}) hundred`,
    (_, ten, unit) => `${SMALL[2 + TENS.indexOf(ten)]} thousand ${unit} hundred`,
  ),
  rule(
    `(${BELOW_100}|zero|point)((?: oh?)+) (?=${DIGIT}(?!\\S))(\\S+)`,
    (_, before, zeros, after) => `${before}${zeros.replaceAll(/oh?/g, 'zero')} ${after}`,
  ),
  rule(`(?:zero|nought) point (${DIGIT})`, (_, digit) => `point ${digit}`),
];

const TRIGGER = new RegExp(`${SCALE}|dollar|euro|pound|point| oh? `);

/** Gives one form to the ways of saying a number: "a hundred and five" becomes "one hundred five". */
export const settleNumberPhrases = (words: string): string =>
  TRIGGER.test(words) ? RULES.reduce((text, rewrite) => rewrite(text), words) : words;
