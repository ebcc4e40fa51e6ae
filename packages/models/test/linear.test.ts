import { Random } from '@noisegrid/noise';
import { describe, expect, test } from 'vitest';
import { reference } from '../../../fixtures/files.ts';
import { fitGate, fitScaling, scalerOf, softmax, trainLinear } from '../src/index.ts';
import { denseMatrix } from '../src/linear/dense-matrix.ts';
import { fitLogistic, scoresOf } from '../src/linear/logistic.ts';
import { penaltiesOf } from '../src/linear/penalties.ts';
import { batchOf } from '../src/linear/samples.ts';
import { sparseMatrix } from '../src/linear/sparse-matrix.ts';
import { sourceOf, termsOf } from './sources.ts';

const { fits, text } = reference('logistic');

const MATRICES = {
  dense: (rows) => denseMatrix(rows[0].length, Float32Array.from(rows.flat())),
  sparse(rows) {
    const columns = rows.map((row) => [...row.keys()].filter((column) => row[column] !== 0));
    const offsets = [0];
    for (const { length } of columns) offsets.push(offsets.at(-1) + length);
    const values = Float32Array.from(rows.flat().filter(Boolean));
    return sparseMatrix(rows[0].length, {
      offsets: Int32Array.from(offsets),
      columns: Int32Array.from(columns.flat()),
      values: values,
    });
  },
};

// Long vectors take another way through the solver.
MATRICES['wide sparse'] = (rows) => MATRICES.sparse(rows.map((row) => [...Array(6000).fill(0), ...row]));

describe.each(Object.keys(MATRICES))('on a %s matrix', (kind) => {
  // Dense products are summed in float32.
  const digits = kind === 'dense' ? 3.5 : 4;
  test.each(fits)("$classes classes at C $strength get scikit-learn's probabilities", async (expected) => {
    const { classes, strength, classWeights } = expected;
    const samples = {
      matrix: await MATRICES[kind](expected.rows.map((row) => [...row, 1])),
      labels: Int32Array.from(expected.labels),
      counts: Float64Array.from(expected.counts),
      classes,
    };
    const penalties = penaltiesOf(new Float64Array(samples.matrix.width).fill(1), strength);
    const solution = await fitLogistic(samples, { classWeights, penalties, tolerance: 1e-12 });
    const scores = await scoresOf(solution, samples.matrix, classes);
    for (const [row, probabilities] of expected.probabilities.entries()) {
      const actual = Float64Array.from(scores.subarray(row * classes, (row + 1) * classes));
      softmax(actual);
      expect([...actual]).toEqual(probabilities.map((probability) => expect.closeTo(probability, digits)));
    }
  });
});

test.each(['dense', 'sparse'])(
  'a batch of %s rows has each row and class once, with all that they count',
  async (kind) => {
    const matrix = await MATRICES[kind]([
      [2, 3, 1],
      [0, 5, 1],
      [7, 7, 1],
    ]);
    const batch = batchOf({
      matrix,
      rows: Int32Array.of(1, 0, 1, 2, 1, 0),
      labels: Int32Array.of(0, 0, 1, 0, 0, 0),
      counts: Float64Array.of(1, 2, 4, 0, 8, 16),
      classes: 2,
    });
    const sums = new Float64Array(batch.matrix.height);
    await batch.matrix.multiply(Float64Array.of(1, 10, 0), sums);
    const found = Array.from(sums, (sum, row) => [sum, batch.labels[row], batch.counts[row]].join());
    expect(found.sort()).toEqual(['32,0,18', '50,0,9', '50,1,4']);
  },
);

test("a linear model's text is scikit-learn's sublinear TF-IDF of the terms that recur", () => {
  const { rows, dictionary } = termsOf(text.sentences.map((sentence) => sentence.split(' ')));
  const scaling = fitScaling(rows, [...text.sentences.keys()], { form: 'sparse' });
  expect(scaling.vocabulary.terms.map((term) => dictionary[term])).toEqual(text.terms);
  const scaler = scalerOf({ rows }, scaling);
  for (const [row, vector] of text.vectors.entries()) {
    const written = new Float32Array(scaler.width);
    scaler.write(row, written, 0);
    expect([...written.subarray(0, vector.length)]).toEqual(vector.map((value) => expect.closeTo(value, 6)));
  }
});

function trainOn(rows, labels) {
  const source = sourceOf(rows);
  const utterances = [...rows.keys()];
  const groups = utterances.map((utterance) => utterance % 6);
  return trainLinear({ source, utterances, labels, groups, classes: 2 }, [1]);
}

test('the search holds the weights back where features are noise, and frees them where they decide', async () => {
  const random = new Random('search');
  const labels = Array.from({ length: 240 }, () => random.below(2));
  const rowsWith = (signal) =>
    labels.map((label) =>
      Array.from({ length: 20 }, (_, column) => random.normal() + (column ? 0 : signal * label)),
    );
  expect((await trainOn(rowsWith(0), labels)).strength).toBeLessThan(0.03);
  expect((await trainOn(rowsWith(8), labels)).strength).toBeGreaterThan(0.1);
});

test('a gate trusts a modality where its cue says that it is right, and not elsewhere', async () => {
  const random = new Random('gate');
  const labels = Int32Array.from({ length: 2000 }, () => random.below(2));
  const isGood = Array.from(labels, () => random.below(2));
  const opinions = Float32Array.from(
    [...labels].flatMap((label, row) => {
      const said = isGood[row] ? label : random.below(2);
      return said ? [-1, 1] : [1, -1];
    }),
  );
  const cues = Float32Array.from(isGood.flatMap((good) => [1, good]));
  const truth = { labels, groups: labels.map((_, row) => row % 5), classes: 2 };
  const [[base, slope]] = (await fitGate([{ opinions, cues }], truth, [0.5, 0.5])).slopes;
  expect(1 + base).toBeLessThan(0.2);
  expect(1 + base + slope).toBeGreaterThan(1);
});
