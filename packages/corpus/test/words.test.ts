import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findUnknownMark, normaliser, normaliseWords, wordsAsWritten } from '../src/index.ts';
import { VARIANTS } from '../src/words/variants.ts';
import { RESPELLINGS } from './respellings.ts';

const said = (text, settings = {}) => normaliser(settings).said(text).join(' ');

test.each([
  ['Hello!', 'hello'],
  ['I don’t know…', "i don't know"],
  ['[laughs] So {vocalsound} <UNIN/> (sighs) “yes”', 'so yes'],
  ['<UNSURE>Maybe</UNSURE> <i>not</i> [both laugh] [inaudible 00:01:02] (.) [BLANK_AUDIO]', 'maybe not'],
  ["'Cause it's re-run", "cause it's re run"],
  ['CAFE\u0301 नमस्ते 你好', 'café नमस्ते 你 好'],
  ['one two three, the other one, an mp3', 'one two three the other one an mp3'],
  ['between one hundred and two hundred', 'between one hundred and two hundred'],
  ['21,500 on May 20, 1998', 'twenty one thousand five hundred on may twenty nineteen ninety eight'],
  ['if x < 5 and y > 3', 'if x five and y three'],
  ["press the 's' key", 'press the s key'],
  ['[so we] go', 'so we go'],
  ['เขาทำงานที่บ้าน', 'เขา ทำงาน ที่ บ้าน'],
])('%s is normalised to %s', (text, expected) => {
  expect(said(text)).toBe(expected);
});

test.each(RESPELLINGS)('%s is the same as %s', (...spellings) => {
  expect(spellings.map((text) => said(text))).toEqual(spellings.map(() => said(spellings[0])));
});

test.each([
  ['15', 'fifty'],
  ['3.5', '35'],
  ['-4', '4'],
  ['1 2 3', '123'],
  ['2nd', 'two'],
  ['$5', '£5'],
  ['mhm', 'mm'],
  ['gonna', 'going to'],
  ['four', 'for'],
  ['côte', 'cote'],
  ['má', 'mà'],
  ['कम', 'काम'],
  ['ไม้', 'ไม่'],
  ['سأل', 'سال'],
])('%s is not %s', (a, b) => {
  expect(said(a)).not.toBe(said(b));
});

test('no listed respelling changes the words of a sentence, and so its WER', () => {
  const spellings = fc.oneof(fc.constantFrom(...RESPELLINGS), fc.constantFrom(...VARIANTS));
  fc.assert(
    fc.property(fc.array(fc.tuple(spellings, fc.nat()), { minLength: 1 }), (choices) => {
      const usual = choices.map(([forms]) => forms[0]).join(' then ');
      const respelled = choices.map(([forms, choice]) => forms[choice % forms.length]).join(' then ');
      expect(normaliser({}).heard(respelled)).toEqual(normaliseWords(usual));
    }),
  );
});

test('normalised text is normalised to itself', () => {
  const part = fc.oneof(
    fc.constantFrom(...RESPELLINGS.flat().flatMap((text) => text.split(' '))),
    fc.string({ unit: 'grapheme', maxLength: 3 }),
    fc.string({ maxLength: 3 }),
    fc.nat().map(String),
  );
  fc.assert(
    fc.property(fc.array(part), fc.constantFrom(' ', ''), (parts, space) => {
      const once = said(parts.join(space));
      expect(said(once)).toBe(once);
    }),
  );
});

test.each([
  ['jefferson', 'we [could try] tha::t (0.4) ((points)) o[ne', 'we could try that one'],
  ['jefferson', '.hhh ºye(h)sº= >go on< (maybe) ( ) ↑rea↓lly (inaudible) hh', 'yes go on maybe really'],
  ['jefferson', '[music] at 3:30 (2)', 'music at three thirty'],
  ['chat', '<can we> [//] &-um &+sh shall we go ? \u001510_950\u0015', 'can we um sh shall we go'],
  ['chat', '&=coughs (be)cause he goed [: went] [*] 0to xxx (..) ho:me@f +...', 'cause he goed home'],
  ['chat', 'no [x 3] <not me> [x 2] &*MOT:yes ice+cream [= dessert]', 'no no no not me not me ice cream'],
  ['remove', 'so [points at the screen] 2 (of them)', 'so two'],
])('with marks: %s, %s is read as %s', (marks, text, expected) => {
  expect(said(text, { marks })).toBe(expected);
});

test.each([
  ['we [could try] it', '[could try]'],
  ['[laughs] (not that)', '(not that)'],
  ['[stop the music]', '[stop the music]'],
  ['take [5]', '[5]'],
  ['<can we> [/] can we', '<can we>'],
  ['so lo:ng', 'lo:ng'],
  ['&=coughs yes', '&=coughs'],
  ['a wug@n', 'wug@n'],
  ['[laughs] at 3:30 (0.5) write: ana@uni.edu, R&D, x < 5 or y > 3', undefined],
  ['他说：好', undefined],
])('in %s, the mark that needs a convention is %s', (text, mark) => {
  expect(findUnknownMark(text)).toBe(mark);
});

test("a recogniser's brackets name sounds, whatever the transcriber's mean", () => {
  const { heard } = normaliser({ marks: 'jefferson' });
  expect(heard('[door creaks] Go (birds singing) on @reject@')).toEqual(['go', 'on']);
});

test.each([
  [{ 'uh-huh': 'mm-hmm' }, 'Uh huh, mhm', 'mhm mhm'],
  [{ 'going to': 'gonna', gunna: 'going to' }, 'going gunna going to', 'going gonna gonna'],
  [{ york: 'New York' }, 'york, new york', 'new york new york'],
  [{ 5: 'cinco', okay: 'OK' }, '5 cinco ok', 'cinco cinco okay'],
])('the spellings %j turn %s into %s', (spellings, text, expected) => {
  expect(said(text, { spellings })).toBe(expected);
});

test.each([
  [{ yep: 'yup', yup: 'yep' }, /"yep" round in a circle/],
  [{ like: '' }, /no word on one side/],
  [{ Yep: 'yes', yep: 'yeah' }, /both "yes" and "yeah"/],
])('the spellings %j are refused', (spellings, message) => {
  expect(() => normaliser({ spellings })).toThrow(message);
});

test('words as written lose every bracket and keep their spelling', () => {
  expect(wordsAsWritten('OK [so we] 3.5 colours, wro:ng').join(' ')).toBe('ok 3 5 colours wro ng');
});
