import { expect, test } from 'vitest';
import { reference } from '../../../fixtures/files.ts';
import { fitVocabulary, termRows, tfidf } from '../src/index.ts';

test("TF-IDF equals scikit-learn's, with a vocabulary from the training rows alone", () => {
  const { training, test: unseen, terms, vectors } = reference('tfidf');
  const { rows, dictionary } = termRows(
    [...training, ...unseen].map((sentence) => sentence.split(' ')),
    false,
  );
  const vocabulary = fitVocabulary(rows, training.keys());
  expect(vocabulary.terms.map((term) => dictionary[term])).toEqual(terms);
  for (const [at, expected] of vectors.entries()) {
    const vector = terms.map(() => 0);
    const { weigh, columns, values } = tfidf(rows, vocabulary);
    for (let entry = weigh(training.length + at) - 2; entry >= 0; entry--)
      vector[columns[entry]] = values[entry];
    expect(vector).toEqual(expected.map((value) => expect.closeTo(value, 12)));
  }
});

test('a full vocabulary keeps the most frequent terms, and breaks ties alphabetically', () => {
  const { rows, dictionary } = termRows([['z'], ['z'], ['c'], ['b'], ['a']], false);
  expect(fitVocabulary(rows, [0, 1, 2, 3], { size: 2 }).terms.map((term) => dictionary[term])).toEqual([
    'b',
    'z',
  ]);
});
