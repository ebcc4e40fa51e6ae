import { expect, test } from 'vitest';
import { csv, folderWith } from '../../../fixtures/files.ts';
import { loadCorpus } from '../src/index.ts';
import { elan, textGrid } from './samples.ts';

async function load(files, settings) {
  const corpus = await loadCorpus({ utterances: Object.keys(files)[0], ...settings }, folderWith(files));
  corpus.log.stopOnProblems();
  return corpus;
}
const talkOf = ({ utterances }) =>
  utterances.map(({ speaker, span, text }) => [speaker, span.start, span.end, text]);
const labelsOf = ({ utterances }) => utterances.map(({ label }) => label);

const IDA = [{ id: 'ida', items: [[1, 2, 'turn it over']] }];
const sound = (origin) => ['mic.wav', 'audio/x-wav', origin];
const camera = (name, origin) => [`${name}.mp4`, 'video/mp4', origin];
const linked = (media, recording, files, settings) =>
  load(
    { 'r.eaf': elan(IDA, media), 'mic.wav': '', 'side view.csv': '', ...files },
    {
      recordings: [{ recording: 'r', audio: 'mic.wav', openface: 'side view.csv', ...recording }],
      ...settings,
    },
  );

test.each([
  ['each its own', [camera('cam', 5000), sound(2000)], {}, 3, 6],
  ['sound taken from the video', [camera('cam', 5000)], {}, 6, 6],
  ['a video that is not linked', [sound(2000)], {}, 3, 3],
  [
    'the camera that the track is named after',
    [camera('front', 9000), camera('side%20view', 4000), sound()],
    {},
    1,
    5,
  ],
  ["the study's offset in place of the video's", [camera('cam', 5000), sound(2000)], { offset: 0.5 }, 3, 3.5],
])('media offsets: %s', async (_, media, recording, audio, face) => {
  const [utterance] = (await linked(media, recording)).utterances;
  expect([utterance.audio.span.start, utterance.face.span.start]).toEqual([audio, face]);
});

test('a track that could be of either camera is refused', async () => {
  await expect(linked([camera('a', 1000), camera('b', 2000), sound()])).rejects.toThrow(
    /"a.mp4", "b.mp4" different offsets/,
  );
});

test("a recogniser keeps the audio's clock, and a table of labels the transcript's", async () => {
  const files = {
    'r.json': JSON.stringify({ segments: [{ start: 21, end: 22, text: 'turn it off' }] }),
    'codes.csv': csv('start,end,label', '1,2,order'),
  };
  const { utterances } = await linked([sound(20_000)], {}, files, {
    asr: { mine: 'r.json' },
    labels: { table: 'codes.csv' },
  });
  expect(utterances).toMatchObject([{ heard: ['turn it off'], label: 'order' }]);
});

const segments = (first, second) => ({
  id: 'ref',
  who: 'Ida',
  items: [
    [0, 2, first],
    [3, 5, second],
  ],
});
const below = (id, items, more) => ({ id, parent: 'ref', items, ...more });
const beside = (id, first, second, more) =>
  below(
    id,
    [
      { of: 'ref:0', text: first },
      { of: 'ref:1', text: second },
    ],
    more,
  );
const SAID = [
  ['ida', 0, 2, 'turn it over'],
  ['ida', 3, 5, 'why'],
];

test.each([
  ['an association', [beside('ft', 'dreh es um', 'warum'), beside('said', 'turn it over', 'why')]],
  [
    'symbolic words',
    [
      below('w', [
        { of: 'ref:0', text: 'over', after: 'w:2' },
        { of: 'ref:0', text: 'turn' },
        { of: 'ref:0', text: 'it', after: 'w:1' },
        { of: 'ref:1', text: 'why' },
      ]),
    ],
  ],
  [
    'words with and without times',
    [
      below('w', [
        [0, 'x', 'turn'],
        ['x', 1.5, 'it'],
        [1.5, 2, 'over'],
        [3, 5, 'why'],
      ]),
    ],
  ],
  [
    'the tier that has no vocabulary',
    [beside('one', 'order', 'query', { vocabulary: true }), beside('two', 'turn it over', 'why')],
  ],
])('under numbered or empty segments, the talk is %s', async (_, tiers) => {
  for (const top of [segments('s 1', 's 2'), segments('', '')])
    expect(talkOf(await load({ 'r.eaf': elan([top, ...tiers]) }))).toEqual(SAID);
});

test('where two dependent tiers could be the talk, "where" chooses, and labels beside it serve it', async () => {
  const files = {
    'r.eaf': elan([
      segments('1', '2'),
      beside('one', 'dreh es um', 'warum'),
      beside('two', 'turn it over', 'why'),
      beside('move', 'order', 'query'),
    ]),
  };
  const labels = { tier: 'move' };
  await expect(load(files, { labels })).rejects.toThrow(/could be on "one", "two".*where/);
  const corpus = await load(files, { labels, where: { tier: 'two' } });
  expect([talkOf(corpus), labelsOf(corpus)]).toEqual([SAID, ['order', 'query']]);
});

test('a speaker who only says a number is still heard, and a translation is not', async () => {
  const tiers = [
    segments('turn it over', 'why'),
    beside('x', 'dreh es um', 'warum'),
    { id: 'jo', items: [[6, 7, '12']] },
  ];
  expect(talkOf(await load({ 'r.eaf': elan(tiers) }))).toEqual([...SAID, ['jo', 6, 7, '12']]);
});

test('a point labels the utterance that holds it, or that starts at it', async () => {
  const grid = textGrid({
    ida: [
      [0, 2, 'one thing'],
      [2, 4, 'and more'],
      [6, 8, 'the last'],
    ],
    moves: [
      [2, 'a'],
      [5, 'b'],
      [6.5, 'b'],
      [7, 'c'],
    ],
  });
  const corpus = await load({ 'r.TextGrid': grid }, { labels: { tier: 'moves', prefer: ['c'] } });
  expect(labelsOf(corpus)).toEqual(['', 'a', 'c']);
  expect(corpus.log.notices.join()).toMatch(/1 of the labels on tiers belong to no utterance/);
});

const tabs = (...lines) => `${lines.join('\n').replaceAll('|', '\t')}\n`;
const EXPORTED = [
  ['ida', 1.5, 4, '"no" she said'],
  ['jo', 61, 62.2, '12'],
];

test.each([
  [
    'every time',
    tabs(
      't1|Ida|00:00:01.500|1.5|1500|00:00:04.000|4.0|4000|00:00:02.500|2.5|2500|"no" she said',
      'jo||00:01:01.000|61.0|61000|00:01:02.200|62.2|62200|00:00:01.200|1.2|1200|12',
    ),
  ],
  [
    'milliseconds and media lines',
    tabs('"#file:///a.wav -- offset: 0"', '', 'ida|1500|4000|"no" she said', 'jo|61000|62200|12'),
  ],
  ['durations', tabs('jo|61.0|1.2|12', 'ida|1.5|2.5|"no" she said')],
  ['commas', csv('"ida","",1.5,4.0,"""no"" she said"', '"jo","",61.0,62.2,"12"')],
  ['columns', tabs('Begin Time - msec|Duration - msec|ida|jo', '1500|2500|"no" she said|', '61000|1200||12')],
  [
    'columns in another order',
    tabs('jo|ida|End Time - msec|Begin Time - msec', '|"no" she said|4000|1500', '12||62200|61000'),
  ],
  [
    'frames',
    tabs(
      'End Time - PAL-50|Duration - PAL-50|ida|jo',
      '00:00:04:00|00:00:02:25|"no" she said|',
      '00:01:02:10|00:00:01:10||12',
    ),
  ],
  [
    'French headings',
    tabs(
      'Temps de départ - ss.msec|Temps de fin - ss.msec|ida|jo',
      '1.5|4.0|"no" she said|',
      '61.0|62.2||12',
    ),
  ],
])("ELAN's export with %s", async (_, text) => {
  expect(talkOf(await load({ 'r.txt': text }))).toEqual(EXPORTED);
});

test('an export of several files keeps their recordings apart', async () => {
  const text = tabs(
    'ida||0.0|1.0|yes|p1.eaf',
    'codes||0.0|1.0|a|p1.eaf',
    'ida||0.0|1.0|no|p2.eaf',
    'codes||0.0|1.0|b|p2.eaf',
  );
  const { utterances } = await load({ 'all.txt': text }, { labels: { tier: 'codes' } });
  expect(utterances).toMatchObject([
    { id: '1', group: 'p1', label: 'a' },
    { id: '2', group: 'p2', label: 'b' },
  ]);
});

test('an export whose columns the study names is a table with times', async () => {
  const text = tabs('Begin Time - msec|End Time - msec|Said|Move', '1500|4000|go on|order');
  const { utterances } = await load({ 'r.txt': text }, { columns: { text: 'said', label: 'move' } });
  expect(utterances).toMatchObject([{ text: 'go on', label: 'order', span: { start: 1.5, end: 4 } }]);
});

test.each([
  [tabs('ida|00:00:01:12|00:00:04:00|go on'), /in frames/],
  [tabs('Begin Time - msec|ida', '1500|go on'), /only one time/],
  [tabs('ida|1.0|2.0|a', 'ida|3.0|4.0|b', 'ida|5.0|soon|c'), /row 3: .*"soon"/],
])('an export without usable times is refused', async (text, message) => {
  await expect(load({ 'r.txt': text })).rejects.toThrow(message);
});
