import { join } from 'node:path';
import { inline, loadStudy, measureCorpus, observe, openCorpus, Scheduler } from '@noisegrid/sweep';
import { expect, test } from 'vitest';
import { csv, fileWith, folderWith, openFace, readCsv, tone } from '../../../fixtures/files.ts';
import { encodeWav } from '../../corpus/src/index.ts';
import { writeClassroom } from '../../simulate/src/index.ts';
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
