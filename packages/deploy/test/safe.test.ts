import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeWav, readAudio } from '@noisegrid/corpus';
import { measureCorpus, openCorpus } from '@noisegrid/inputs';
import { colouredNoise } from '@noisegrid/noise';
import { writeClassroom } from '@noisegrid/simulate';
import { loadStudy } from '@noisegrid/study';
import { checkCorpus, executeSweep, fitWhole, planSweep } from '@noisegrid/sweep';
import { inline, Scheduler } from '@noisegrid/tasks';
import { expect, test } from 'vitest';
import { csv, fileWith, fixture, folderWith, tone } from '../../../fixtures/files.ts';
import { predictCorpus, readManifest, studyFor, writeModel } from '../src/index.ts';

const compute = { scheduler: new Scheduler(inline), engine: 'onnx', device: 'cpu' };
const { scheduler } = compute;

/** A model whose every cell is safe, so that only the input can make a row unsafe. */
async function exported(models) {
  const classroom = await writeClassroom(folderWith(), { pairs: 4, utterances: 200 });
  const study = await loadStudy(classroom, {
    models,
    training: 'clean',
    wer: 0,
    snr: 'clean,15',
    floor: 0,
  });
  const { survey, scope } = await checkCorpus(
    { ...study, folds: { ...study.folds, count: 2 }, fit: { ...study.fit, epochs: 2, batch: 32 } },
    scheduler,
  );
  const run = await executeSweep(await planSweep(survey, scope, compute), scheduler);
  const folder = folderWith();
  const trained = await fitWhole({ survey, scope }, compute, 'clean');
  await writeModel(folder, survey, trained, { run, result: run.results[0] });
  return folder;
}

const model = await exported('late:text+audio');
const newPair = join(await writeClassroom(folderWith(), { pairs: 1, utterances: 40, seed: 2 }), '..');

async function predictions(folder, source) {
  const manifest = await readManifest(folder);
  const survey = await openCorpus(studyFor(manifest, folder, await loadStudy(source)));
  await measureCorpus(survey, scheduler);
  survey.corpus.log.stopOnProblems();
  return predictCorpus(folder, manifest, survey, compute, 0);
}

/** The share of the new pair's rows that each reason makes unsafe, after a change to its sound or its table. */
async function reasons({ sound = (samples) => samples, table = (text) => text }) {
  const folder = folderWith();
  cpSync(newPair, folder, { recursive: true });
  const audio = join(folder, 'audio/pair01.wav');
  writeFileSync(audio, encodeWav(sound(await readAudio(audio))));
  writeFileSync(join(folder, 'utterances.csv'), table(readFileSync(join(folder, 'utterances.csv'), 'utf8')));
  const all = await predictions(model, join(folder, 'study.yaml'));
  const shares = {};
  for (const { unsafe = 'safe' } of all) shares[unsafe] = (shares[unsafe] ?? 0) + 1 / all.length;
  return shares;
}

test('a new pair like the tested ones is safe', async () => {
  expect((await reasons({})).safe).toBeGreaterThan(0.85);
});

test.each([
  [12, 'speech louder than was tested'],
  [-20, 'speech softer than was tested'],
])('a gain of %i dB is not safe', async (gain, reason) => {
  const shares = await reasons({ sound: (samples) => samples.map((sample) => sample * 10 ** (gain / 20)) });
  expect([shares.safe, shares[reason] > 0.9]).toEqual([undefined, true]);
});

test('a tone is not safe, whether it goes on or sounds only where speech did', async () => {
  const steady = await reasons({ sound: ({ length }) => tone(length / 16_000, 0.02) });
  expect([steady.safe, steady['SNR unknown: no speech'] > 0.9]).toEqual([undefined, true]);

  const { utterances } = (await openCorpus(await loadStudy(join(newPair, 'study.yaml')))).corpus;
  const { samples: noise } = colouredNoise('pink', [1]);
  const beeps = await reasons({
    sound({ length }) {
      const samples = new Float32Array(length).map((_, at) => 0.001 * noise[at % noise.length]);
      for (const { span } of utterances)
        for (const [at, sample] of tone(span.end - span.start, 0.02, 1000).entries())
          samples[Math.round(span.start * 16_000) + at] += sample;
      return samples;
    },
  });
  expect([beeps.safe, beeps['audio unlike any that was tested'] > 0.9]).toEqual([undefined, true]);
});

test('another language is not safe, even in a row whose one word it shares', async () => {
  const phrases = ['no', 'mueve el bloque rojo', 'no entiendo por qué'];
  let row = 0;
  const shares = await reasons({
    table: (text) => text.replaceAll(/(?<=,(other|conflict|confusion),).*/g, () => phrases[row++ % 3]),
  });
  expect(Object.keys(shares)).toEqual(['words unlike those that were tested']);
});

test('a model of format 1 reads words as they are written, and knows another language from its own', async () => {
  const table = fileWith(
    't.csv',
    csv('text', 'i like that one', 'i like that 1', 'i like [it] that one', 'mueve el bloque'),
  );
  const [spelled, digit, bracketed, foreign] = await predictions(fixture('format-1/model'), table);
  expect(bracketed.probabilities).toEqual(spelled.probabilities);
  expect(digit.probabilities).not.toEqual(spelled.probabilities);
  expect([spelled.unsafe, foreign.unsafe]).toEqual([undefined, 'words unlike those that were tested']);
});

test("new recordings are measured with the sweep's detector, spellings and confidence", async () => {
  const manifest = {
    noise: { detector: 'silero' },
    corpus: { confidence: 0.8, spellings: { gonna: 'going to' } },
  };
  const given = await loadStudy({ corpus: { utterances: 't.csv', confidence: 0.1 } });
  expect(studyFor({ ...manifest, revisions: {} }, model, given)).toMatchObject(manifest);
});

test('OpenFace files that lack a column which the model reads are refused', async () => {
  const folder = folderWith();
  cpSync(newPair, folder, { recursive: true });
  const track = join(folder, 'openface/pair01.csv');
  writeFileSync(track, readFileSync(track, 'utf8').replace('AU04_r', 'other'));
  await expect(predictions(await exported('face'), join(folder, 'study.yaml'))).rejects.toThrow(
    /pair01.csv: it lacks the columns "AU04_r", which the model reads/,
  );
});
