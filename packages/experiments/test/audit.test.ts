import { join } from 'node:path';
import { encodeWav } from '@noisegrid/corpus';
import { measureCorpus, observe, openCorpus } from '@noisegrid/inputs';
import { colouredNoise } from '@noisegrid/noise';
import { writeClassroom } from '@noisegrid/simulate';
import { loadStudy } from '@noisegrid/study';
import { inline, Scheduler } from '@noisegrid/tasks';
import { expect, test } from 'vitest';
import { csv, fileWith, folderWith, openFace, readCsv, silence, tone } from '../../../fixtures/files.ts';
import { auditOf, auditTable } from '../src/index.ts';

async function audit(source) {
  const survey = await openCorpus(await loadStudy(source));
  await measureCorpus(survey, new Scheduler(inline));
  survey.corpus.log.stopOnProblems();
  const observations = survey.corpus.utterances.map((_, at) => observe(survey, at));
  return {
    ...auditOf(survey, observations),
    rows: readCsv(fileWith('audit.csv', auditTable(survey, observations))),
  };
}

test.each([0, 5, 10, 20])(
  'a planted SNR of %i dB is recovered within 2 dB, and the face conditions for 99% of utterances',
  async (snr) => {
    const folder = folderWith();
    const { rows } = await audit(
      await writeClassroom(folder, { pairs: 2, utterances: 200, snr, snrSpread: 0, seed: snr }),
    );
    const truth = readCsv(join(folder, 'truth.csv'));
    const errors = rows.map((row, at) => Math.abs(row.snr - truth[at].snr)).sort((a, b) => a - b);
    expect(errors[197]).toBeLessThan(2);
    expect(
      rows.filter((row, at) => row.face_condition === truth[at].face_condition).length,
    ).toBeGreaterThanOrEqual(198);
  },
);

test('word errors are pooled by kind, with no labels needed', async () => {
  const { overall, rows } = await audit(
    fileWith('t.csv', csv('id,text,asr', 'a,Put it here!,put in', 'b,no,no no')),
  );
  expect(overall.wordErrors).toMatchObject([
    { wer: 0.75, substitutions: 1, deletions: 1, insertions: 1, words: 4 },
  ]);
  expect(rows.map(({ wer }) => wer)).toEqual(['0.666667', '1']);
});

test('a gap that one class has far more often is noted', async () => {
  const rows = Array.from({ length: 200 }, (_, at) => [
    at < 50 ? 'conflict' : 'other',
    at < 25 ? '[inaudible]' : 'yes',
  ]);
  expect((await audit(fileWith('t.csv', csv('label,text', ...rows)))).notices).toEqual([
    '50% of "conflict" has no text, against 0% of the rest: the gap itself predicts the label.',
  ]);
});

test('a track 10% shorter than its audio is noted with both lengths, and faces with no seats are pooled and counted', async () => {
  const files = {
    't.csv': csv('start,end,audio,openface', '0,2,a.wav,f.csv', '3,5,a.wav,f.csv'),
    'a.wav': encodeWav(tone(10)),
    'f.csv': openFace(90, (frame) => [{ x: -150 }, ...(frame <= 25 ? [{ x: 150 }] : [])]),
  };
  const { notices, rows } = await audit(join(folderWith(files), 't.csv'));
  expect(notices.join('\n')).toMatch(
    /cannot be told apart[^]*f.csv lasts 9.0 s, but its recording lasts 10.0 s/,
  );
  expect(rows.map((row) => [row.face_condition, row.snr])).toEqual([
    ['both', ''],
    ['one', ''],
  ]);
});

test('one misheard syllable of a Thai compound is one error, whichever side has the compound', async () => {
  const fried = 'เขาอยากกินข้าวผัดวันนี้';
  const boiled = 'เขาอยากกินข้าวต้มวันนี้';
  const { rows } = await audit(fileWith('t.csv', csv('text,asr', [fried, boiled], [boiled, fried])));
  expect(rows.map((row) => [row.substitutions, row.deletions, row.insertions])).toEqual([
    ['1', '0', '0'],
    ['1', '0', '0'],
  ]);
});

/** Eight one-second tones, each after a second's pause, under white noise at `snrAt(second)`. */
function room(snrAt, speaksAt = () => true) {
  const { samples: noise } = colouredNoise('white', [1]);
  const speech = tone(17);
  return encodeWav(
    speech.map((sample, at) => {
      const second = Math.floor(at / 16_000);
      return sample * (second % 2) * speaksAt(second) + 0.1 * 10 ** (-snrAt(second) / 20) * noise[at];
    }),
  );
}

test('the audit names the recordings that are dead, noisy or change part-way, even within one group', async () => {
  const files = {
    'fine.wav': room(() => 25),
    'noisy.wav': room(() => -10),
    'zeros.wav': encodeWav(silence(17)),
    'hiss.wav': room(
      () => 40,
      () => false,
    ),
    'dies.wav': room(
      () => 24,
      (second) => second < 10,
    ),
    'step.wav': room((second) => (second < 8 ? 30 : 10)),
  };
  const lines = Object.keys(files).flatMap((file) =>
    [1, 3, 5, 7, 9, 11, 13, 15].map((start) => ['g', file, start, start + 1]),
  );
  const folder = folderWith({ ...files, 't.csv': csv('group,audio,start,end', ...lines) });
  const { recordings, findings, rows } = await audit(join(folder, 't.csv'));
  expect(recordings.map(({ name }) => name)).toEqual(
    ['hiss', 'zeros', 'dies', 'noisy', 'step', 'fine'].map((name) => `g, ${name}.wav`),
  );
  expect(findings).toEqual([
    expect.stringMatching(/^The median SNR is 24 dB. Worst: g, noisy.wav \(-10 dB\)/),
    expect.stringMatching(/^No speech can be heard in g, hiss.wav and g, zeros.wav/),
    expect.stringMatching(
      /dies.wav \(no speech from 0:11\) and g, step.wav \(30 dB at 0:01, 10 dB at 0:\d\d\)/,
    ),
    'The SNR is unknown for 19 of 48 utterances (silent 8, no speech 11).',
  ]);
  expect(rows[16]).toMatchObject({ recording: 'g', snr: '', snr_unknown: 'silent' });
});

test('with no times, overlap is unknown; and the WER is also given without fillers', async () => {
  const { overall } = await audit(fileWith('t.csv', csv('text,asr', 'um it is red,it is red')));
  expect(overall).toMatchObject({ overlapped: null, wordErrors: [{ wer: 0.25, werWithoutFillers: 0 }] });
});
