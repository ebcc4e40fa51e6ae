import { perModality } from '@noisegrid/corpus';
import { CLEAN_VARIANT, levelVariant } from '@noisegrid/inputs';
import { argmax } from '@noisegrid/metrics';
import { Random } from '@noisegrid/noise';
import { resolveStudy } from '@noisegrid/study';
import { describe, expect, test } from 'vitest';
import { csv, fixture } from '../../../fixtures/files.ts';
import { fitterOf } from '../src/fits/fitter.ts';
import { fitWithParts } from '../src/fits/jobs.ts';
import { chooseModels } from '../src/index.ts';
import { cellsOf, gridSize, scoreByCell } from '../src/models/by-cell.ts';
import { MODEL_KINDS, openModel } from '../src/models/list.ts';
import { plan, talk } from './corpora.ts';

const USABLE = ['text', 'face'];
const WERS = [0, 0.5, 1];

const command = [process.execPath, fixture('nearest-mean.mjs')];
const external = {
  mine: { reads: 'text', command, trains: true },
  yours: { reads: 'face', command, trains: true },
};
const { externals } = await resolveStudy({ grid: {}, external }, fixture('.'));
const choices = { usable: USABLE, externals };

/** Every model that any kind offers, of one modality and of two. */
const SPECS = MODEL_KINDS.flatMap((kind) => {
  const heads = kind.heads(choices).filter((head) => head !== 'audio');
  return chooseModels([...heads, ...kind.defaults(choices)], choices);
}).concat(chooseModels(['late:mine+face', 'late:mine+yours', 'late:linear:text+face'], choices));

/** One fold of a corpus whose label shows in a word and in a face feature. Its first test utterance has no input at all. */
async function foldOfTalk() {
  const random = new Random('faces');
  const rows = talk(180).map((row, place) => (place < 6 ? { ...row, text: '' } : row));
  const faces = rows
    .slice(6)
    .map(({ id, label }) => [id, random.normal() + 6 * (label === 'other'), random.normal()]);
  const settings = {
    models: 'late',
    corpus: { faces: { speaker: 'f.csv' } },
    grid: { wer: WERS, face: 'both,neither' },
  };
  const { setups, scheduler } = await plan(rows, settings, { 'f.csv': csv('id,a,b', ...faces) });
  const fitter = await fitterOf(setups[0], chooseModels(['late'], { usable: USABLE })[0]);
  const { inputs, design } = setups[0];
  const signals = {
    text: await scheduler.get(inputs.text.signals.of(0)),
    face: await scheduler.get(inputs.face.signals.of(0)),
  };
  return { data: await fitter.dataOf(0, scheduler.get), signals, design };
}

const { data, signals, design } = await foldOfTalk();
const LEVELS = { text: WERS.length, face: 2 };

describe.each(SPECS)('$name', async (spec) => {
  const model = await openModel(spec);
  const variants = perModality(spec.modalities, () => [CLEAN_VARIANT]);
  const levelsOf = (modality) => Array.from({ length: LEVELS[modality] }, (_, level) => levelVariant(level));
  const answerers = spec.modalities.map((modality) => model.answererOf?.(modality) ?? spec);
  /** The fit that answers for each modality. */
  async function fitOn(given) {
    const fits = new Map();
    for (const answerer of new Set(answerers)) {
      const [modality] = answerer.modalities;
      const questions = { classes: design.classes, signals: signals[modality], variants: levelsOf(modality) };
      fits.set(answerer, await fitWithParts(answerer, given, { variants, seed: [1, 0], questions }));
    }
    return answerers.map((answerer) => fits.get(answerer));
  }
  const fit = await fitOn(data);
  const grid = perModality(spec.modalities, (modality, place) => [
    { fit: fit[place], trainedOn: [CLEAN_VARIANT], variants: levelsOf(modality) },
  ]);
  const [cleanest] = cellsOf(grid);
  const { fold, labels, classes } = data;
  const rowsOf = (probabilities) =>
    Array.from({ length: probabilities.length / classes }, (_, row) => [
      ...probabilities.subarray(row * classes, (row + 1) * classes),
    ]);

  test('gives probabilities, and learns a plain signal', async () => {
    const rows = rowsOf(await model.predict(data, cleanest));
    expect(rows.map((row) => row.reduce((a, b) => a + b))).toEqual(rows.map(() => expect.closeTo(1, 4)));
    const right = fold.test.filter((utterance, row) => argmax(rows[row]) === labels[utterance]);
    expect(right.length / fold.test.length).toBeGreaterThan(0.9);
  });

  test('answers with the commonest class where there is no input', async () => {
    const rows = rowsOf(await model.predict(data, cleanest));
    const empty = rows.filter((_, row) => fold.test[row] < 6);
    expect(new Set(empty.map((row) => argmax(row)))).toEqual(new Set([1]));
  });

  test('has a fit that is plain data, and that no test label changes', async () => {
    const flipped = labels.map((label, utterance) => (fold.test.includes(utterance) ? 1 - label : label));
    expect(await fitOn({ ...data, labels: flipped })).toEqual(structuredClone(fit));
  });

  test('gives an utterance the same answer whoever else is tested', async () => {
    const alone = await model.predict({ ...data, fold: { ...fold, test: fold.test.slice(-1) } }, cleanest);
    expect(rowsOf(alone)).toEqual(rowsOf(await model.predict(data, cleanest)).slice(-1));
  });

  test.runIf('scoreGrid' in model)('counts a grid as it does each cell alone', async () => {
    const [fast, plain] = [0, 1].map(() => new Uint32Array(gridSize(grid) * classes ** 2));
    await model.scoreGrid(data, grid, () => fast);
    await scoreByCell(model, data, grid, () => plain);
    expect(fast).toEqual(plain);
  });

  test('estimates more time for more work', () => {
    const costs = model.costs(
      perModality(spec.modalities, () => ({ width: 50, isSparse: false })),
      classes,
    );
    const distinct = spec.modalities.map(() => 4);
    expect(costs.score(1000, distinct, 100)).toBeGreaterThan(costs.score(10, distinct, 100));
    expect(costs.fit([900, 100], 1, data.options)).toBeGreaterThan(0);
  });
});

test('models default to all that the modalities support, and a fusion may name its own', () => {
  const names = (given, usable) => chooseModels(given, { usable }).map(({ name }) => name);
  expect(names(undefined, ['text'])).toEqual(['linear:text', 'text']);
  expect(names(undefined, ['text', 'face'])).toEqual([
    'linear:text',
    'linear:face',
    'linear',
    'text',
    'face',
    'early',
    'late',
    'tensor',
    'cross-attention',
    'adaptive',
  ]);
  expect(names(['Tensor:audio+text'], ['text', 'audio', 'face'])).toEqual(['tensor:text+audio']);
  expect(() => names(['late'], ['text'])).toThrow(/has only text/);
  expect(() => names(['middle'], ['text'])).toThrow(/no model "middle"/);
});
