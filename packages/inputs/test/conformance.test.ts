import { join } from 'node:path';
import { encodeWav } from '@noisegrid/corpus';
import { widthOf } from '@noisegrid/features';
import { colouredNoise, Random } from '@noisegrid/noise';
import { resolveStudy, studySchema } from '@noisegrid/study';
import { inline, Scheduler } from '@noisegrid/tasks';
import { beforeAll, describe, expect, test } from 'vitest';
import { csv, fixture, folderWith, joined, openFace, silence, tone } from '../../../fixtures/files.ts';
import { acoustic } from '../src/audio/acoustic.ts';
import { audioFeatures } from '../src/audio/feature-set.ts';
import {
  CLEAN_VARIANT,
  DRAW_VARIANTS,
  INPUT_JOBS,
  inputsOf,
  levelVariant,
  measureCorpus,
  openCorpus,
} from '../src/index.ts';
import { FEATURES } from '../src/list.ts';

const COUNT = 12;
const IDS = Array.from({ length: COUNT }, (_, row) => `u${row}`);
const WORDS = 'we put the loop here it goes there now and then run that block'.split(' ');

/** Every utterance but the last has text, audio, a track and ready-made features. */
function corpusFiles() {
  const random = new Random('conformance');
  const given = IDS.slice(0, -1);
  const vectors = () => csv('id,a,b', ...given.map((id) => [id, random.normal(), random.normal()]));
  const files = { 'clean.csv': vectors(), 'mild.csv': vectors(), 'noisy.csv': vectors() };
  for (const id of given) {
    files[`${id}.wav`] = encodeWav(joined(tone(0.2, 0.1, random.uniform(120, 300)), silence(0.1)));
    files[`${id}.csv`] = openFace(3, () => [{ au: random.uniform() }]);
  }
  const sentence = () => Array.from({ length: 8 }, () => random.pick(WORDS)).join(' ');
  const rows = IDS.map((id, row) => {
    const media = given.includes(id) ? [sentence(), `${id}.wav`, `${id}.csv`] : ['', '', ''];
    return [id, `g${row % 3}`, row % 2 ? 'a' : 'b', ...media];
  });
  const header = 'id,group,label,text,audio,openface';
  files['table.csv'] = csv(header, ...rows);
  files['shuffled.csv'] = csv(header, ...rows.map((row) => row.with(2, random.pick(['a', 'b']))).reverse());
  return folderWith(files);
}

const folder = corpusFiles();

/** The settings that choose a member, where its name alone does not. */
const CHOICES = {
  'ready-made text': {
    corpus: { vectors: { text: { clean: 'clean.csv', 0.3: 'mild.csv', 1: 'noisy.csv' } } },
  },
  'ready-made audio': {
    corpus: { vectors: { audio: { clean: 'clean.csv', 10: 'mild.csv', 0: 'noisy.csv' } } },
  },
  'ready-made faces': { corpus: { faces: { speaker: 'clean.csv', listener: 'mild.csv' } } },
  'text encoder': { features: { text: fixture('encoders/bert') } },
  'audio encoder': { features: { audio: fixture('encoders/wav2vec') } },
  openface: {},
};

const WIDE = { wer: [0, 0.3, 1], snr: 'clean,10,0', face: 'both,speaker,neither' };
const NARROW = { wer: 1, snr: 0, face: 'neither' };

/** For each id, the features of each variant: values, or the words of terms. */
async function featuresOf({ name, modality }, grid, utterances = 'table.csv') {
  const { corpus, ...choice } = CHOICES[name] ?? { features: { [modality]: name } };
  const settings = {
    corpus: { utterances, ...corpus },
    noise: { text: 'paper', audio: 'white' },
    grid,
    ...choice,
  };
  const survey = await openCorpus(await resolveStudy(studySchema.parse(settings), folder));
  const scheduler = new Scheduler(inline);
  await measureCorpus(survey, scheduler);
  survey.corpus.log.stopOnProblems();
  const chosen = FEATURES.find((features) => features.modality === modality && features.isChosen(survey));
  expect(chosen.name).toBe(name);

  const everyone = [...IDS.keys()];
  const folds = [{ fit: everyone, validation: [], test: everyone, key: '' }];
  const context = { scheduler, engine: 'onnx', device: 'cpu', seed: 1, draws: true, training: { folds } };
  const inputs = await inputsOf(survey, modality, survey.study.levels, context);
  const jobs = scheduler.pending([inputs.table(0)]).flatMap(({ job }) => job ?? []);
  expect(INPUT_JOBS).toEqual(expect.arrayContaining(jobs));
  const { rows, variants, index } = await scheduler.get(inputs.table(0));
  const dictionary = inputs.dictionary && (await scheduler.get(inputs.dictionary(0)));
  function contentsOf(row) {
    if (!dictionary) return [...rows.values.subarray(row * widthOf(rows), (row + 1) * widthOf(rows))];
    return Array.from(
      rows.terms.subarray(rows.offsets[row], rows.offsets[row + 1]),
      (term) => dictionary[term],
    );
  }
  const variantsOf = (row) => Array.from(index.subarray(row * variants, (row + 1) * variants), contentsOf);
  return Object.fromEntries(survey.corpus.utterances.map(({ id }, row) => [id, variantsOf(row)]));
}

const inVariant = (features, variant) => IDS.map((id) => features[id][variant]);

describe.each(FEATURES)('$name', (member) => {
  let wide;
  beforeAll(async () => void (wide = await featuresOf(member, WIDE)));
  /** The share of the utterances with input whose features in a variant are not their clean ones. */
  const changedIn = (variant) =>
    IDS.filter((id) => String(wide[id][variant]) !== String(wide[id][CLEAN_VARIANT])).length / (COUNT - 1);

  test('the cleanest level is the clean variant, and the noisiest changes every utterance', () => {
    expect([changedIn(levelVariant(0)), changedIn(levelVariant(2))]).toEqual([0, 1]);
  });

  test('most training draws are noisy, and some are clean', () => {
    const share = DRAW_VARIANTS.reduce((sum, draw) => sum + changedIn(draw), 0) / DRAW_VARIANTS.length;
    expect(share).toBeGreaterThan(0.35);
    expect(share).toBeLessThan(0.95);
  });

  test('an utterance with no input is missing in every variant', () => {
    expect(wide[IDS.at(-1)].flat().filter((value) => !Number.isNaN(value))).toEqual([]);
  });

  test('a level and the draws are the same whatever the other levels', async () => {
    const narrow = await featuresOf(member, NARROW);
    expect(inVariant(narrow, levelVariant(0))).toEqual(inVariant(wide, levelVariant(2)));
    for (const draw of DRAW_VARIANTS) expect(inVariant(narrow, draw)).toEqual(inVariant(wide, draw));
  });

  test('neither the labels nor the order of the rows change anything', async () => {
    expect(await featuresOf(member, WIDE, 'shuffled.csv')).toEqual(wide);
  });
});

test('a set with no faster way is given each mixture, and agrees with the faster way', async () => {
  const clips = [{ id: 'u0', group: 'g', audio: { file: join(folder, 'u0.wav') }, gains: [0, 0.03] }];
  const input = { clips, beds: [colouredNoise('pink', [1])], seed: 1 };
  const rowsOf = async (set) => (await audioFeatures(set)[0].jobs[0].run(input))[0];
  const fast = await rowsOf(acoustic);
  const plain = await rowsOf({ ...acoustic, vectors: undefined });
  const differing = plain.filter(
    (value, place) => Math.abs(value - fast[place]) > 1e-2 * (1 + Math.abs(value)),
  );
  expect([plain.length, differing.length]).toEqual([2 * acoustic.width, 0]);
});
