import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { widthOf } from '@noisegrid/features';
import { inputsOf, levelVariant } from '@noisegrid/inputs';
import { rowOf } from '@noisegrid/models';
import { writeClassroom } from '@noisegrid/simulate';
import { loadStudy, resolveStudy } from '@noisegrid/study';
import { checkCorpus, executeSweep, fitWhole, planSweep } from '@noisegrid/sweep';
import { inline, Scheduler } from '@noisegrid/tasks';
import { expect, test } from 'vitest';
import { fixture, folderWith } from '../../../fixtures/files.ts';
import { predictCorpus, readManifest, studyFor, writeModel, writeNoisyCorpus } from '../src/index.ts';
import { unsafety } from '../src/safety.ts';

const classroom = await writeClassroom(folderWith(), { pairs: 4, utterances: 100 });
const compute = { scheduler: new Scheduler(inline, { folder: folderWith() }), engine: 'onnx', device: 'cpu' };
const { scheduler } = compute;

async function open(source, changes = {}) {
  const study = await loadStudy(source, { wer: [0, 0.3], snr: 'clean,5', face: 'both,0.7/0' });
  return checkCorpus(
    await resolveStudy(
      {
        ...study,
        fit: { ...study.fit, epochs: 2, patience: 2, batch: 32 },
        folds: { ...study.folds, count: 2 },
        training: ['mixed'],
        ...changes,
      },
      study.folder,
    ),
    scheduler,
  );
}

const tiny = {
  text: { model: fixture('encoders/bert'), tune: 1, epochs: 1 },
  audio: fixture('encoders/wav2vec'),
  face: ['pose'],
};

test.each([
  ['linear', {}],
  ['linear:text', {}],
  ['late', {}],
  ['tensor', {}],
  ['cross-attention:text+face', {}],
  ['adaptive', {}],
  ['mine', { fusions: { mine: fixture('../docs/examples/low-rank.mjs') } }],
  ['early', { features: tiny, training: ['clean'] }],
])('an exported %s model predicts what the model in memory does', async (model, changes) => {
  const { survey, scope } = await open(classroom, { models: [model], ...changes });
  const run = await executeSweep(await planSweep(survey, scope, compute), scheduler);
  const folder = folderWith();
  const trained = await fitWhole({ survey, scope }, compute, survey.study.training[0]);
  await writeModel(folder, survey, trained, { run, result: run.results[0] });
  expect(readFileSync(join(folder, 'README.md'), 'utf8')).toMatch(/synthetic[^]*WER limit/);

  const expected = await trained.predict();
  const predictions = await predictCorpus(folder, await readManifest(folder), survey, compute, 0);
  expect(predictions.flatMap(({ probabilities }) => probabilities)).toEqual(
    Array.from(expected, (value) => expect.closeTo(value, 5)),
  );
});

test('an export records its precision, and one that records none keeps its float32 features', async () => {
  async function exported(precision) {
    const features = { ...tiny, text: { model: fixture('encoders/bert'), precision } };
    const { survey, scope } = await open(classroom, {
      models: ['linear:text'],
      training: ['clean'],
      features,
    });
    const run = await executeSweep(await planSweep(survey, scope, compute), scheduler);
    const folder = folderWith();
    await writeModel(folder, survey, await fitWhole({ survey, scope }, compute, 'clean'), {
      run,
      result: run.results[0],
    });
    return { folder, manifest: await readManifest(folder), swept: run.summary.features.text.precision };
  }
  async function probabilities({ folder, manifest }, text = manifest.features.text) {
    const changed = { ...manifest, features: { ...manifest.features, text } };
    const { survey } = await checkCorpus(studyFor(changed, folder, await loadStudy(classroom)), scheduler);
    return (await predictCorpus(folder, changed, survey, compute, 0)).map((row) => row.probabilities);
  }
  const byDefault = await exported();
  expect([byDefault.swept, byDefault.manifest.features.text.precision]).toEqual(['int8', 'int8']);

  const exact = await exported('float32');
  const { model } = exact.manifest.features.text;
  const expected = await probabilities(exact);
  expect(await probabilities(exact, model)).toEqual(expected);
  expect(await probabilities(exact, { model, layer: 2 })).toEqual(expected);
  expect(await probabilities(exact, { model, precision: 'int8' })).not.toEqual(expected);
});

test("a corrupted corpus, read as clean, has the very features of the sweep's cell", async () => {
  const [{ survey, scope }, folder] = [await open(classroom), folderWith()];
  await writeNoisyCorpus(folder, survey, { wer: 0.3, snr: 5, face: scope.grid.face[1] }, scheduler);
  const copy = await open(join(folder, 'study.yaml'));

  async function featuresOf(own, modality, variant) {
    const inputs = await inputsOf(own, modality, scope.grid, { ...compute, seed: 1, draws: false });
    const [table, words] = [
      await scheduler.get(inputs.table(0)),
      inputs.dictionary && (await scheduler.get(inputs.dictionary(0))),
    ];
    const { rows } = table;
    return own.corpus.utterances.flatMap((_, at) => {
      const row = rowOf({ table, variants: [variant] }, at, 0);
      if (words)
        return Array.from(
          rows.terms.subarray(rows.offsets[row], rows.offsets[row + 1]),
          (term) => words[term],
        );
      const width = widthOf(rows);
      return [...rows.values.subarray(row * width, (row + 1) * width)];
    });
  }
  const pairOf = async (modality) => [
    await featuresOf(copy.survey, modality, 0),
    await featuresOf(survey, modality, levelVariant(1)),
  ];
  for (const modality of ['text', 'face']) {
    const [written, tested] = await pairOf(modality);
    expect(written).toEqual(tested);
  }
  // Float32 samples round the mixture, which can tip a voicing decision in the odd frame.
  const [written, tested] = await pairOf('audio');
  expect(
    written.filter((value, at) => Math.abs(value - tested[at]) > 1e-3 * (1 + Math.abs(value))).length /
      written.length,
  ).toBeLessThan(0.005);
});

test('noise is rounded up to the grid to judge the safe region', () => {
  const face = [
    [1, 1],
    [1, 0],
    [0, 1],
    [0, 0],
  ].map(([speaker, listener]) => ({ speaker, listener }));
  const levels = {
    wer: [{ level: 0 }, { level: 0.2 }],
    snr: [
      { level: null, measured: 25 },
      { level: 10, measured: 9.9 },
    ],
    face,
  };
  const safe = { axes: ['wer', 'snr', 'face'], levels, cells: '1110' + '1000' + '1100' + '0000' };
  const judge = (changes) =>
    unsafety(
      { safe, tested: { novelty: { audio: [2, 4] } } },
      { wer: 0, snr: 30, tracked: { speaker: 1, listener: 0.6 }, doubts: {}, novelty: {}, ...changes },
    );
  expect([{}, { snr: 15 }, { wer: 0.1 }].map(judge)).toEqual([undefined, undefined, undefined]);
  expect(
    [
      { wer: 0.1, snr: 15 },
      { tracked: { speaker: 0.4, listener: 0 } },
      { snr: 5 },
      { novelty: { audio: 3 } },
      { novelty: { audio: 3 }, snr: 15 },
      { doubts: { text: 'no words' } },
    ].map(judge),
  ).toEqual([
    'the noises together',
    'face tracking',
    'SNR beyond the tested grid',
    'audio unlike any that was tested',
    undefined,
    'no words',
  ]);
});

test('a face that is seen for part of the time is judged at the finer level under it', () => {
  const face = [1, 0.75, 0.5, 0].map((share) => ({ speaker: share, listener: share }));
  const judge = (share) =>
    unsafety(
      {
        safe: { axes: ['face'], levels: { wer: [], snr: [], face }, cells: '1100' },
        tested: { novelty: {} },
      },
      { tracked: { speaker: share, listener: 1 }, doubts: {}, novelty: {} },
    );
  expect([0.97, 0.8, 0.55].map(judge)).toEqual([undefined, undefined, 'face tracking']);
});
