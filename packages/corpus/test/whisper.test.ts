import { join } from 'node:path';
import { expect, test } from 'vitest';
import { csv, fileWith, folderWith } from '../../../fixtures/files.ts';
import { loadCorpus, normaliseWords } from '../src/index.ts';
import { isRecogniserOutput } from '../src/transcripts/whisper.ts';

const SAID = ['Add 2.5 cups.', 'Why that much?'];
const TABLE = csv('recording,start,end,text', `r1,10,13,${SAID[0]}`, `r1,20,23,${SAID[1]}`);
const STARTS = [10, 20];
const WORDS = [
  [
    [' Add', 10, 11],
    [' 2', 11, 11.5],
    ['.5', 11.5, 12],
    [' cups.', 12, 13],
  ],
  [
    [' Why', 20, 21],
    [' that', 21, 22],
    [' much?', 22, 23],
  ],
];
const segments = (wordOf) =>
  SAID.map((text, place) => ({
    start: STARTS[place],
    end: STARTS[place] + 3,
    text: ` ${text}`,
    words: wordOf && WORDS[place].map(wordOf),
  }));
const whisperWord = ([word, start, end]) => ({ word, start, end });
const apiWords = WORDS.flat().map(([word, start, end]) => ({ word: word.replaceAll(/\W/g, ''), start, end }));

const LAYOUTS = Object.entries({
  whisper: { segments: segments(whisperWord) },
  'a bare list': segments(whisperWord),
  'the API': { segments: segments(), words: apiWords },
  "the API's words alone": { text: SAID.join(' '), segments: null, words: apiWords },
  'whisper-timestamped': { segments: segments(([text, start, end]) => ({ text, start, end })) },
  WhisperX: { segments: segments((word) => (/\d/.test(word[0]) ? { word: word[0] } : whisperWord(word))) },
  'whisper.cpp': {
    transcription: segments().map(({ start, end, text }) => ({
      offsets: { from: 1000 * start, to: 1000 * end },
      text,
      tokens: [{ text: '[_BEG_]' }],
    })),
  },
  transformers: {
    chunks: [
      { text: SAID[0], timestamp: [10, 13] },
      { text: SAID[1], timestamp: [20, null] },
    ],
  },
  "transformers' words": { chunks: WORDS.flat().map(([text, ...timestamp]) => ({ text, timestamp })) },
}).map(([name, json]) => [name, JSON.stringify(json)]);

async function hear(name, contents, table = TABLE) {
  const folder = folderWith({ 'u.csv': table, [name]: contents });
  const { utterances, log } = await loadCorpus({ utterances: 'u.csv', asr: { w: name } }, folder);
  log.stopOnProblems();
  return utterances.map(({ heard }) => heard[0]);
}

test.each(LAYOUTS)('%s serves as a transcript and as a recogniser', async (_, json) => {
  const file = fileWith('r1.json', json);
  expect(await isRecogniserOutput(file)).toBe(true);
  const { utterances } = await loadCorpus({ utterances: file }, '.');
  expect(utterances.map(({ text }) => text)).toEqual(SAID);
  expect(utterances.map(({ span }) => span.start)).toEqual(STARTS);
  expect((await hear('r1.json', json)).map((text) => normaliseWords(text))).toEqual(
    SAID.map((text) => normaliseWords(text)),
  );
});

test('wrong words go by their own times, not those of their segment', async () => {
  const words = [whisperWord(['x', 20, 21]), whisperWord(['y', 21, 22])];
  const segment = { start: 0, end: 23, text: 'x y' };
  for (const json of [{ segments: [{ ...segment, words }] }, { segments: [segment], words }])
    expect(await hear('r1.json', JSON.stringify(json))).toEqual(['', 'x y']);
});

test("segments keep their speakers, beside Python's NaN", async () => {
  const json = JSON.stringify({
    segments: segments(whisperWord).map((segment, place) => ({ ...segment, speaker: `S${place}`, score: 0 })),
  }).replaceAll('"score":0', '"score": NaN');
  const { utterances } = await loadCorpus({ utterances: fileWith('r1.json', json) }, '.');
  expect(utterances.map(({ speaker }) => speaker)).toEqual(['s0', 's1']);
});

test("Whisper's .tsv is in milliseconds and has no quoting", async () => {
  const tsv = 'start\tend\ttext\n10000\t13000\t"Add 2.5 cups.\n20000\t23000\tWhy that much?\n';
  expect(await hear('r1.tsv', tsv)).toEqual([`"${SAID[0]}`, SAID[1]]);
});

test.each([
  ['u1.json', '{"text": "hello"}'],
  ['u1.txt', 'hello'],
])('%s, with no times, serves one utterance', async (name, contents) => {
  expect(await hear(name, contents, csv('id,text', 'u1,hi'))).toEqual(['hello']);
});

test.each([
  ['r1.txt', SAID.join('\n'), /no times by which to share its words/],
  ['r1.tsv', 'start\tend\ttext\n10\t13\tadd\n', /has times but no ids/],
  ['r1.json', '{"segments": [{"start": 1, "text": "a"}]}', /segments\[0\]\.end/],
  [
    'r1.json',
    '{"chunks": [{"text": "a b", "timestamp": [25, 29]}, {"text": "c d", "timestamp": [0, 2]}]}',
    /times start again/,
  ],
])('%s is refused with the cause', async (name, contents, message) => {
  await expect(hear(name, contents)).rejects.toThrow(message);
});

test('other files are no output of a recogniser', async () => {
  const files = { 'a.json': '{"words": ["a"]}', 'b.json': '[]', 'c.json': '{', 'd.tsv': 'id\ttext\n1\ta\n' };
  const folder = folderWith(files);
  for (const name of Object.keys(files)) expect(await isRecogniserOutput(join(folder, name))).toBe(false);
});
