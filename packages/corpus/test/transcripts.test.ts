import { expect, test } from 'vitest';
import { fileWith } from '../../../fixtures/files.ts';
import { loadCorpus } from '../src/index.ts';
import { ELAN, LONG_TEXTGRID, SHORT_TEXTGRID, SRT, TALK, VOICED_VTT, ZOOM_VTT } from './samples.ts';

const TIERED = [
  ['long.TextGrid', LONG_TEXTGRID],
  ['short.textgrid', SHORT_TEXTGRID],
  ['praat.TextGrid', Buffer.from(`\uFEFF${LONG_TEXTGRID}`, 'utf16le').swap16()],
  ['talk.eaf', ELAN],
];
const CAPTIONS = [
  ['voiced.vtt', VOICED_VTT],
  ['zoom.vtt', `\uFEFF${ZOOM_VTT.replaceAll('\n', '\r\n')}`],
  ['talk.srt', SRT],
];
const talkOf = ({ utterances }) =>
  utterances.map(({ speaker, span, text }) => [speaker, span.start, span.end, text]);

test.each(TIERED)("%s gives its talk, and labels only for the tier's own speaker", async (name, contents) => {
  const corpus = await loadCorpus({ utterances: fileWith(name, contents), labels: { tier: '*codes' } }, '.');
  expect(talkOf(corpus)).toEqual(TALK);
  expect(corpus.utterances.map(({ label }) => label)).toEqual(['', 'conflict', '']);
});

test.each(CAPTIONS)('%s gives its talk', async (name, contents) => {
  expect(talkOf(await loadCorpus({ utterances: fileWith(name, contents) }, '.'))).toEqual(TALK);
});

test.each([
  ['a.eaf', ELAN, { tier: 'labels' }, /no tier is named "labels"; its tiers are "talk 1", "ben", "codes"/],
  ['a.TextGrid', LONG_TEXTGRID.slice(0, 400), {}, /a.TextGrid, row \d+: the TextGrid/],
  ['a.srt', SRT.replace('00:00:01,500', 'later'), {}, /a.srt.*(cue|time)/],
])('a faulty %s is refused', async (name, contents, labels, message) => {
  await expect(loadCorpus({ utterances: fileWith(name, contents), labels }, '.')).rejects.toThrow(message);
});
