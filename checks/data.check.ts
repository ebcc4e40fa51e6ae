import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { FACE_COLUMNS, loadCorpus, readAudio, readTrack, wordsAsWritten } from '@noisegrid/corpus';
import { sileroDetector, speechProbabilities, speechSpans } from '@noisegrid/encoders';
import { countWordErrors, detectSpeech, poolWordErrors, wordErrorRate } from '@noisegrid/noise';
import { describe, expect, test } from 'vitest';
import { read, succeed, summaryOf } from '../apps/bench/test/cli.ts';
import { fileWith, folderWith, readCsv, reference } from '../fixtures/files.ts';
import { data } from './data.ts';

test.each([
  ['captions_with_bom.vtt', {}, 4, { text: 'Caption text #1', span: { start: 0.5, end: 7 } }],
  ['webvttpy_sample.srt', {}, 5, { text: 'Caption text #1', span: { start: 0.5, end: 7 } }],
  [
    'mary_short.TextGrid',
    { tier: 'word' },
    4,
    { text: 'mary', span: { start: 0.3154201182247563, end: 0.6755499913498981 } },
  ],
  [
    'primock57_doctor.TextGrid',
    {},
    53,
    { speaker: 'doctor', span: { start: 2.5334561157322537, end: 12.499861706065632 } },
  ],
  [
    'speach_test.eaf',
    { speaker: 'p001' },
    8,
    { text: 'How do you read this?', span: { start: 1.04, end: 2.33 } },
  ],
])('the real transcript %s is read', async (name, where, count, first) => {
  const { utterances, log } = await loadCorpus({ utterances: data(`transcripts/${name}`), where }, '.');
  expect([log.problems, utterances.length, utterances[0]]).toMatchObject([[], count, first]);
});

test.each(readdirSync(data('openface')))(
  'the real OpenFace file %s is read as a plain split reads it',
  async (name) => {
    const rows = readCsv(fileWith(name, read(data('openface'), name).replaceAll(/[ \r]/g, ''))).filter(
      ({ success, AU45_c }) => success === '1' && AU45_c,
    );
    const { values, times } = await readTrack(data(`openface/${name}`), ['gaze', 'pose', 'action-units']);
    const columns = [...FACE_COLUMNS.gaze, ...FACE_COLUMNS.pose, ...FACE_COLUMNS['action-units']];
    expect([[...times], values]).toEqual([
      rows.map(({ timestamp }) => Number(timestamp)),
      Float32Array.from(rows.flatMap((row) => columns.map((column) => row[column] ?? 0))),
    ]);
  },
);

test('every FLAC clip decodes to the checksum in its header', async () => {
  const wrong = [];
  for (const name of readdirSync(data('ravdess/audio'))) {
    const [samples, stated] = [
      await readAudio(data(`ravdess/audio/${name}`)),
      readFileSync(data(`ravdess/audio/${name}`)).toString('hex', 26, 42),
    ];
    if (
      ![32_767, 32_768].some(
        (scale) =>
          hash('md5', new Int16Array(samples.map((sample) => Math.round(sample * scale)))) === stated,
      )
    )
      wrong.push(name);
  }
  expect(wrong).toEqual([]);
});

const ISOLATED_ICSI = {
  utterances: data('icsi/utterances.csv'),
  columns: { group: 'meeting', asr: 'asr_text' },
  where: { isolated: 1 },
};

test("the WER of ICSI's isolated rows, as written, is jiwer's", async () => {
  const { utterances } = await loadCorpus(ISOLATED_ICSI, '.');
  const errors = utterances.map(({ text = '', heard }) =>
    countWordErrors(wordsAsWritten(text), wordsAsWritten(heard[0] ?? '')),
  );
  expect(wordErrorRate(poolWordErrors(errors))).toBeCloseTo(reference('icsi').wer, 12);
});

test("the audit's WER of those rows is a little lower, since spellings are no errors", async () => {
  const out = folderWith();
  await succeed(['audit', fileWith('s.yaml', JSON.stringify({ corpus: ISOLATED_ICSI })), '--out', out]);
  const saved = reference('icsi').wer - JSON.parse(read(out, 'audit.json')).overall.wordErrors[0].wer;
  expect(saved).toBeGreaterThan(0.02);
  expect(saved).toBeLessThan(0.05);
});

/** The share of frames in both meeting excerpts on which a detector agrees with the annotators. */
async function agreement(detector) {
  const turns = read(data('meeting-audio/debug.development.rttm'))
    .trim()
    .split('\n')
    .map((line) => line.split(' '));
  const agreed = [];
  for (const name of ['dev00', 'dev01']) {
    const flags = await detector(await readAudio(data(`meeting-audio/${name}.wav`)));
    const spoken = (time) =>
      turns.some(
        ([, file, , start, length]) =>
          file === name && time >= Number(start) && time < Number(start) + Number(length),
      );
    agreed.push(
      ...Array.from(flags, (flag, frame) => Number(Boolean(flag) === spoken((frame + 0.5) * 0.016))),
    );
  }
  return agreed.reduce((a, b) => a + b) / agreed.length;
}

test('the built-in detector agrees with the annotators of real meetings', async ({ annotate }) => {
  const share = await agreement(detectSpeech);
  await annotate(`built-in ${share}`);
  expect(share).toBeGreaterThan(0.75);
});

describe.skipIf(!process.env.NOISEGRID_SILERO)('Silero', () => {
  const model = process.env.NOISEGRID_SILERO;

  test.each(Object.entries(reference('silero').meetings))(
    "on %s gives what its makers' package does, whatever it heard before",
    async (name, { spans, everyTenth }) => {
      const [file, gain] = name.split(' ');
      const samples = (await readAudio(data(`meeting-audio/${file}.wav`))).map((sample) => sample * gain);
      const probabilities = await speechProbabilities(model, samples);
      expect([...probabilities.filter((_, step) => step % 10 === 0)]).toEqual(
        everyTenth.map((value) => expect.closeTo(value, 3)),
      );
      expect(speechSpans(probabilities, samples.length)).toEqual(spans);
    },
  );

  test('agrees with the annotators of real meetings', async ({ annotate }) => {
    const share = await agreement(sileroDetector(model));
    await annotate(`Silero ${share}`);
    expect(share).toBeGreaterThan(0.75);
  });

  test('gives the same audit on one worker and on four', async () => {
    const clips = readdirSync(data('ravdess/audio'))
      .slice(0, 130)
      .map((name) => data(`ravdess/audio/${name}`));
    const study = fileWith(
      's.yaml',
      JSON.stringify({
        corpus: { utterances: fileWith('t.csv', ['audio', ...clips].join('\n')) },
        noise: { detector: model },
      }),
    );
    const outs = [folderWith(), folderWith()];
    for (const [at, workers] of ['1', '4'].entries())
      await succeed(['audit', study, '--out', outs[at], '--workers', workers]);
    expect(read(outs[1], 'audit.csv')).toBe(read(outs[0], 'audit.csv'));
  });
});

async function sweep(study, ...flags) {
  const out = folderWith();
  await succeed(['sweep', data(study), '--out', out, '--training', 'clean', ...flags]);
  const rows = readCsv(join(out, 'results.csv'));
  return { ...summaryOf(out), first: (name) => rows.find(({ model }) => model === name) };
}

test('on ICSI, text reaches macro-F1 0.56 and every WER level is what it says', async () => {
  const { first, levels } = await sweep('icsi/paper-scale.csv');
  expect(Number(first('text').macro_f1)).toBeGreaterThanOrEqual(0.56);
  expect(Math.max(...levels.wer.map(({ level, measured }) => Math.abs(level - measured)))).toBeLessThan(
    0.005,
  );
});

test('on RAVDESS, text is at chance while audio and faces are well above it', async () => {
  const { first } = await sweep(
    'ravdess/study.yaml',
    '--models',
    'text,audio,face',
    '--wer',
    '0',
    '--snr',
    'clean',
  );
  expect([
    first('text').accuracy < 0.16,
    first('audio').accuracy > 0.4,
    first('face').accuracy > 0.4,
  ]).toEqual([true, true, true]);
});

test('on the composite corpus, every fusion beats every single modality', async () => {
  const { first } = await sweep('composite/study.yaml', '--wer', '0', '--snr', 'clean');
  const scores = (...names) => names.map((name) => Number(first(name).macro_f1));
  expect(Math.min(...scores('early', 'late', 'tensor', 'cross-attention', 'adaptive'))).toBeGreaterThan(
    Math.max(...scores('text', 'audio', 'face')),
  );
});
