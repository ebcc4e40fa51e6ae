import { expect, test } from 'vitest';
import { fileWith } from '../../../fixtures/files.ts';
import { loadCorpus } from '../src/index.ts';

const clock = (seconds) => `00:00:${seconds.toFixed(3).padStart(6, '0')}`;
const cue = ([start, end, text]) => `${clock(start)} --> ${clock(end)}\n${text}\n`;
const vtt = (...cues) => ['a.vtt', ['WEBVTT\n', ...cues.map(cue)].join('\n')];
const srt = (...cues) => [
  'a.srt',
  cues.map((shown, place) => `${place + 1}\n${cue(shown).replaceAll(/(:\d\d)\./g, '$1,')}`).join('\n'),
];
const load = async ([name, text]) => (await loadCorpus({ utterances: fileWith(name, text) }, '.')).utterances;
const texts = async (file) => (await load(file)).map(({ text }) => text);
const timed = async (file) => (await load(file)).map(({ span, text }) => [span.start, span.end, text]);
const spoken = async (file) => (await load(file)).map(({ speaker, text }) => [speaker, text]);

test.each([
  ['when n < 3 and m > 4 stop', 'when n < 3 and m > 4 stop'],
  ['na&#239;ve &#x26; Q&A&nbsp;&lt;i&gt;', 'naïve & Q&A <i>'],
  ['{\\an8}<font color="red"><I>up</I></font><br>here', 'up here'],
  ['<c.loud.red>go</c> <00:00:01.500><lang en>on</lang>', 'go on'],
  ['<ruby>猫<rt>ねこ</rt></ruby>', '猫'],
  [' \nfirst\n \nsecond', 'first second'],
  ['left --> right', 'left --> right'],
  ['NOTE this down\n42', 'NOTE this down 42'],
])('the cue %j reads %j', async (marked, text) => {
  for (const format of [vtt, srt])
    expect(await texts(format([1, 2, marked], [3, 4, 'end']))).toEqual([text, 'end']);
});

test('each voice in a cue is an utterance', async () => {
  const file = vtt([1, 2, '<v.loud Zo&euml;>mine</v>\n<v Zoë>now</v>\n<v Kim>no mine']);
  expect(await spoken(file)).toEqual([
    ['zoë', 'mine now'],
    ['kim', 'no mine'],
  ]);
});

test('names in front of lines are speakers', async () => {
  const file = srt([1, 2, '[S_0]: look\n[S_1]: where'], [3, 4, '[S_1]: the rule is\nthis: wait']);
  expect(await spoken(file)).toEqual([
    ['s_0', 'look'],
    ['s_1', 'where'],
    ['s_1', 'the rule is this: wait'],
  ]);
});

test('settings, names, notes and styles are not talk', async () => {
  const text = `WEBVTT\n\nSTYLE\n::cue {}\n\nintro\n00:01.000 --> 00:02.000 align:middle size:1.5%\nhi\n\nNOTE\nchecked\n\nlast\n00:03.000-->00:04.000\nbye`;
  expect(await texts(['a.vtt', text])).toEqual(['hi', 'bye']);
});

test('a cue of no length is read, and an empty one is left out', async () => {
  expect(await texts(srt([1, 1, 'oh'], [2, 2, ''], [3, 4, '7']))).toEqual(['oh', '7']);
});

test('rolling captions give each line once, and a line that was said twice, twice', async () => {
  const file = vtt(
    [1, 2, ' \ntry<00:00:01.500><c> it</c>'],
    [2, 2.01, 'try it\n '],
    [2.01, 3, 'try it\nyeah'],
    [3, 3.01, 'yeah\n '],
    [3.01, 4, 'yeah\nyeah'],
  );
  expect(await timed(file)).toEqual([
    [1, 2, 'try it'],
    [2.01, 3, 'yeah'],
    [3.01, 4, 'yeah'],
  ]);
  const rolled = srt([1, 2, 'a'], [2, 3, 'a\nb'], [3, 4, 'a\nb\nc'], [4, 5, 'b\nc\nd']);
  expect(await texts(rolled)).toEqual(['a', 'b', 'c', 'd']);
});

test('highlighted words give each line once, and a line that was said twice, twice', async () => {
  const file = srt(
    [1, 2, '<u>go</u> on'],
    [2, 3, 'go&nbsp;on'],
    [3, 4, 'go <u>on</u>'],
    [4, 5, '<u>go</u> on'],
    [5, 6, 'go <u>on</u>'],
    [6, 7, '<u>yeah</u>'],
    [7, 8, '<u>yeah</u>'],
  );
  expect(await timed(file)).toEqual([
    [1, 4, 'go on'],
    [4, 6, 'go on'],
    [6, 7, 'yeah'],
    [7, 8, 'yeah'],
  ]);
});

test('plain captions keep their repeats', async () => {
  const file = srt([1, 2, 'yeah'], [2, 3, 'yeah'], [3, 4, 'yeah\nright']);
  expect(await texts(file)).toEqual(['yeah', 'yeah', 'yeah right']);
});

test.each([
  ['00:00:03,000 -> 00:00:04,000\nlost', /row 5: the times in/],
  ['lost', /row 5: this text belongs to no cue/],
])('talk outside a cue is refused: %j', async (rest, message) => {
  await expect(load(['a.srt', `${srt([1, 2, 'hi'])[1]}\n${rest}\n`])).rejects.toThrow(message);
});
