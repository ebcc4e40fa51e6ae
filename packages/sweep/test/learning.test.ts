import { encodeWav } from '@noisegrid/corpus';
import { analyser, cellScorer, findingsOf } from '@noisegrid/metrics';
import { Random } from '@noisegrid/noise';
import { expect, test } from 'vitest';
import { csv, fixture, joined, silence, tone } from '../../../fixtures/files.ts';
import { plan, resultsText, run, talk } from './corpora.ts';

const scores = ({ results }, at = 0) => [...results[at].surface.values];

test('a planted word is learned and lost with WER, and every utterance is scored in every cell, even with no words left', async () => {
  const own = await run(talk(), { grid: { wer: [0, 0.5, 1] } });
  const [clean, half, whole] = scores(own);
  expect([clean > 0.98, half < clean, whole < half]).toEqual([true, true, true]);
  expect([0, 1, 2].map((cell) => cellScorer(own.results[0].surface)(cell).count)).toEqual([240, 240, 240]);
  expect(findingsOf(own.summary, analyser(own)({ tolerance: 0.2 })).trainings[0].sentences[0]).toMatch(
    /^The text network loses 20% of its own margin at WER 0\.\d\d \(0\.\d\d to /,
  );
});

test('results depend neither on the order of the rows nor on the other cells, and matched training in the clean cell is clean training', async () => {
  const settings = { training: ['clean', 'mixed', 'matched'], fit: { epochs: 3 } };
  const wide = (await resultsText(await run(talk(), { ...settings, grid: { wer: [0, 0.1, 0.3] } }))).split(
    '\n',
  );
  expect(wide).toEqual(
    expect.arrayContaining(
      (await resultsText(await run(talk().reverse(), { ...settings, grid: { wer: 0.3 } }))).split('\n'),
    ),
  );
  expect(wide[7].replace('matched', 'clean')).toBe(wide[1]);
});

test('mixed training helps under noise, where clean training has learned to trust the words alone', async () => {
  const random = new Random('mixed');
  const rows = talk(300);
  const faces = rows.map(({ id, label }) => [id, random.normal() + 3 * Number(label === 'other')]);
  const settings = {
    corpus: { faces: { speaker: 'f.csv' } },
    models: 'early',
    training: ['clean', 'mixed'],
    folds: { count: 2 },
    fit: { epochs: 30, batch: 32 },
    grid: { wer: [0, 0.8], face: 'both' },
  };
  const swept = await run(rows, settings, { 'f.csv': csv('id,a', ...faces) });
  const [cleanWithoutNoise, cleanWithNoise] = scores(swept, 0);
  const [mixedWithoutNoise, mixedWithNoise] = scores(swept, 1);
  expect(swept.results.map(({ training }) => training)).toEqual(['clean', 'mixed']);
  expect(mixedWithNoise).toBeGreaterThan(cleanWithNoise + 0.04);
  expect(mixedWithoutNoise).toBeGreaterThan(cleanWithoutNoise - 0.05);
});

test('a word that only one group uses, with labels that follow the group, scores at chance', async () => {
  const rows = talk(400).map((row, at) => ({
    ...row,
    group: `g${at % 20}`,
    label: at % 2 ? 'a' : 'b',
    text: `word${at % 20} here`,
  }));
  expect(scores(await run(rows, { grid: { wer: 0 } }))[0]).toBeLessThan(0.65);
  expect(scores(await run(rows, { grid: { wer: 0 }, folds: { grouped: false } }))[0]).toBeGreaterThan(0.95);
});

test('a question mark does not give the label away', async () => {
  const rows = talk().map((row, at) => ({
    ...row,
    text: `word${at % 5}${row.label === 'other' ? '' : '?'}`,
  }));
  expect(scores(await run(rows, { grid: { wer: 0 } }))[0]).toBeLessThan(0.6);
  expect(scores(await run(rows, { grid: { wer: 0 }, noise: { normalise: false } }))[0]).toBeGreaterThan(0.95);
});

test('loud clips of one class and quiet ones of another are told apart, but not once they are drowned', async () => {
  const random = new Random('clips');
  const rows = talk(150).map(({ id, group, label }) => ({ id, group, label, audio: `${id}.wav` }));
  const files = Object.fromEntries(
    rows.map(({ audio, label }) => [
      audio,
      encodeWav(joined(tone(0.3, label === 'other' ? 0.03 : 0.2, random.uniform(150, 300)), silence(0.1))),
    ]),
  );
  const [clean, drowned] = scores(
    await run(
      rows,
      { models: 'audio', grid: { snr: 'clean,-50' }, noise: { audio: 'white' }, training: 'matched' },
      files,
    ),
  );
  expect([clean > 0.95, drowned < 0.6]).toEqual([true, true]);
});

test.each([
  [
    'no groups',
    (rows) => rows.map(({ id, label, text }) => ({ id, label, text })),
    /names no groups.*--group/,
  ],
  ['two groups', (rows) => rows.map((row, at) => ({ ...row, group: at % 2 })), /2 of the 3 groups/],
  [
    'a label with a slip',
    (rows) => rows.with(7, { ...rows[7], label: 'Other.' }),
    /row 9: the label "other\." differs from "other"/,
  ],
  ['one class', (rows) => rows.map((row) => ({ ...row, label: 'other' })), /every row has the label "other"/],
  [
    'mostly blank labels',
    (rows) => rows.map((row) => ({ ...row, label: row.label.replace('other', '') })),
    /blank here and on \d+ more.*labels.blank/,
  ],
  [
    'no modality',
    (rows) => rows.map(({ text, ...row }) => ({ ...row, words: text })),
    /too few rows have text, audio or faces.*"words"/,
  ],
])('a corpus with %s says what to change', async (_, change, message) => {
  await expect(plan(change(talk()), { models: undefined })).rejects.toThrow(message);
});

test('few groups, a tiny class, shared speakers and little audio are each noted', async () => {
  const rows = talk(60).map((row, at) => ({
    ...row,
    group: at % 3,
    speaker: 'ana',
    label: [0, 1, 3, 6, 9].includes(at) ? 'rare' : row.label,
    audio: at < 2 ? `${at}.wav` : '',
  }));
  const { summary } = await run(
    rows,
    { models: undefined, grid: { wer: 0 } },
    { '0.wav': encodeWav(tone(0.3)), '1.wav': encodeWav(silence(0.3)) },
  );
  for (const notice of [
    /only 3 groups/,
    /"rare" has \d training rows/,
    /1 speaker names/,
    /Only 2 of 60 rows have audio, so it is skipped/,
    /1 audio clips are silent/,
  ])
    expect(summary.notices.join('\n')).toMatch(notice);
  expect(summary.models.map(({ model }) => model)).toContain('text');
  expect(new Set(summary.models.flatMap(({ axes }) => axes))).toEqual(new Set(['wer']));
});

test('three missing WAVs and one broken CSV are all listed, with row, path and cause', async () => {
  const rows = talk(30).map((row, at) => ({
    ...row,
    audio: at < 3 ? `gone${at}.wav` : '',
    openface: at === 5 ? 'broken.csv' : '',
  }));
  const { problems, message } = await plan(
    rows,
    {},
    { 'broken.csv': 'frame, timestamp, success, AU04_r\n1, 0, 1\n' },
  ).catch((error) => error);
  expect(problems).toHaveLength(4);
  for (const line of [
    /table.csv, row 2: the audio file .*gone0.wav does not exist/,
    /row 4: .*gone2.wav/,
    /broken.csv, row 2: it has 3 cells .*table.csv, row 7/,
  ])
    expect(message).toMatch(line);
});

test('ready-made text features have only the levels that were supplied, and the run says so', async () => {
  const rows = talk();
  const features = (signal) =>
    csv(
      'id,a,b',
      ...rows.map(({ id, label }, at) => [id, signal * Number(label === 'other') + (at % 7) / 10, at % 5]),
    );
  const own = await run(
    rows,
    { corpus: { vectors: { text: { clean: 'a.csv', 0.3: 'b.csv' } } } },
    { 'a.csv': features(3), 'b.csv': features(0) },
  );
  expect(own.summary.levels.wer).toEqual([
    { level: 0, measured: null },
    { level: 0.3, measured: null },
  ]);
  expect([scores(own)[0] > 0.95, scores(own)[1] < 0.6, own.summary.notices.join()]).toEqual([
    true,
    true,
    expect.stringMatching(/only the levels with files \(0, 0.3\)/),
  ]);
});

test('each recogniser is a point with its own WER and score, and errors can be learned from one', async () => {
  const rows = talk().map((row, at) => ({
    ...row,
    asr: row.text.replace(at % 2 ? /no|yes/ : /loop/, 'uh'),
    perfect: row.text,
  }));
  const own = await run(rows, {
    corpus: { asr: { good: 'perfect' } },
    noise: { text: 'learned' },
    grid: { wer: [0, 0.2] },
  });
  const [poor, good] = own.summary.recognisers;
  expect([good.wer, good.scores[0].score.value]).toEqual([0, scores(own)[0]]);
  expect(Math.abs(poor.wer - own.summary.levels.wer[1].measured)).toBeLessThan(0.05);
  expect([
    poor.scores[0].score.value < 0.9,
    Math.abs(poor.scores[0].score.value - scores(own)[1]) < 0.1,
  ]).toEqual([true, true]);
});

test('scores split by a column, or are trained within its bins, and a small bin says so', async () => {
  const rows = talk(400).map((row, at) => {
    const dialect = at < 10 ? 'rare' : at % 7 < 1 ? 'contrary' : 'plain';
    return {
      ...row,
      dialect,
      text:
        dialect === 'contrary'
          ? row.text.replace(/\b(no|yes)\b/, (word) => (word === 'no' ? 'yes' : 'no'))
          : row.text,
    };
  });
  const binsOf = async (settings) =>
    (await run(rows, { grid: { wer: 0 }, ...settings })).summary.bins.map(
      ({ value, tooSmall, scores: [first] }) => ({ value, tooSmall, score: first?.score.value }),
    );
  const high = expect.toSatisfy((score) => score > 0.8);
  const low = expect.toSatisfy((score) => score < 0.2);
  expect(await binsOf({ by: 'dialect' })).toEqual([
    { value: 'contrary', tooSmall: false, score: low },
    { value: 'plain', tooSmall: false, score: high },
    { value: 'rare', tooSmall: true, score: high },
  ]);
  expect(await binsOf({ within: 'dialect' })).toEqual([
    { value: 'contrary', tooSmall: false, score: high },
    { value: 'plain', tooSmall: false, score: high },
    { value: 'rare', tooSmall: true, score: undefined },
  ]);
  await expect(binsOf({ by: 'text' })).rejects.toThrow(/cannot be split by "text"/);
});

test('a text encoder, frozen or fine-tuned, runs in a sweep and records its revision', async () => {
  const model = fixture('encoders/bert');
  const [frozen, tuned] = [
    await run(talk(), { features: { text: model }, grid: { wer: [0, 0.5] } }),
    await run(talk(), {
      features: { text: { model, tune: 'all', epochs: 20, rate: 3e-3 } },
      grid: { wer: [0, 0.5] },
    }),
  ];
  expect(frozen.summary.versions.bert).toMatch(/^[0-9a-f]{64}$/);
  expect([
    scores(frozen)[0] > 0.55,
    scores(tuned)[0] > scores(frozen)[0],
    scores(tuned)[1] < scores(tuned)[0],
  ]).toEqual([true, true, true]);
});

test("fine-tuning sees only a fold's own training rows", async () => {
  const {
    setups: [{ folds, inputs }],
    survey,
    scheduler,
  } = await plan(
    talk().map((row) => ({ ...row, text: `${row.text} ${row.id}` })),
    { features: { text: { model: fixture('encoders/bert'), tune: 1 } }, grid: { wer: 0 } },
  );
  for (const [fold, { fit }] of folds.entries()) {
    const { sentences } = await inputs.text.tuned(fold).make(scheduler.get);
    expect(sentences.map((sentence) => sentence.split(' ').at(-1))).toEqual(
      fit.map((at) => survey.corpus.utterances[at].id),
    );
  }
});

test('every model learns a small corpus in which one word among many gives the label', async () => {
  const random = new Random('small');
  const filler = () => `w${'abcdefghi'[random.below(9)]}${'jklmnopqr'[random.below(9)]}`;
  const rows = Array.from({ length: 288 }, (_, at) => {
    const label = Math.floor(at / 16) % 2 ? 'agree' : 'doubt';
    return {
      id: `u${at}`,
      group: `g${at % 16}`,
      label,
      text: `${Array.from({ length: 5 }, filler).join(' ')} ${label}`,
    };
  });
  const files = { 'f.csv': csv('id,a,b', ...rows.map(({ id }) => [id, random.normal(), random.normal()])) };
  const models = ['text', 'early', 'late', 'tensor', 'cross-attention', 'adaptive'];
  const settings = {
    corpus: { faces: { speaker: 'f.csv' } },
    models,
    folds: { count: 2 },
    fit: { epochs: 25 },
    grid: { wer: 0, face: 'both' },
  };
  const { results } = await run(rows, settings, files);
  expect(Object.fromEntries(results.map(({ model, surface }) => [model, surface.values[0]]))).toEqual(
    Object.fromEntries(models.map((model) => [model, expect.toSatisfy((score) => score > 0.95)])),
  );
});

test('every model is scored on a recogniser whose SNR is not on the grid, as it would be if it were', async () => {
  const random = new Random('heard');
  const rows = talk(60).map((row) => ({ ...row, heard: row.text, audio: `${row.id}.wav` }));
  const clip = ({ label }) =>
    encodeWav(joined(tone(0.2, label === 'other' ? 0.05 : 0.1, random.uniform(150, 300)), silence(0.1)));
  const files = Object.fromEntries(rows.map((row) => [row.audio, clip(row)]));
  const settings = {
    corpus: { asr: { mine: { clean: 'heard', 0: 'heard' } } },
    models: ['text', 'early'],
    folds: { count: 2 },
    fit: { epochs: 3, batch: 32 },
    noise: { audio: 'white' },
  };
  const pointsOn = async (snr) =>
    (await run(rows, { ...settings, grid: { wer: 0, snr } }, files)).summary.recognisers;
  const offGrid = await pointsOn('20,10');
  expect(offGrid.map(({ scores }) => scores.length)).toEqual([2, 2]);
  expect(offGrid).toEqual(await pointsOn('clean,0'));
});
