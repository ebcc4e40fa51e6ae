import { SentenceBook } from '@noisegrid/noise';
import { expect, test } from 'vitest';
import { reference } from '../../../fixtures/files.ts';
import { dictionaryOf, fitVocabulary, termRows, tfidf } from '../src/index.ts';

/** The terms of some texts, with the row of each. */
function termsOf(texts) {
  const book = new SentenceBook();
  const numbers = texts.map((text) => book.numberOf(text.split(' ')));
  const { rows, names } = termRows(book.list(), false);
  return { rows, numbers, dictionary: dictionaryOf(names) };
}

test("TF-IDF equals scikit-learn's, with a vocabulary from the training rows alone", () => {
  const { training, test: unseen, terms, vectors } = reference('tfidf');
  const { rows, numbers, dictionary } = termsOf([...training, ...unseen]);
  const vocabulary = fitVocabulary(rows, numbers.slice(0, training.length));
  expect(vocabulary.terms.map((term) => dictionary[term])).toEqual(terms);
  for (const [at, expected] of vectors.entries()) {
    const vector = terms.map(() => 0);
    const { weigh, columns, values } = tfidf(rows, vocabulary);
    for (let entry = weigh(numbers[training.length + at]) - 2; entry >= 0; entry--)
      vector[columns[entry]] = values[entry];
    expect(vector).toEqual(expected.map((value) => expect.closeTo(value, 12)));
  }
});

test('a full vocabulary keeps the most frequent terms, and breaks ties alphabetically', () => {
  const { rows, numbers, dictionary } = termsOf(['z', 'z', 'c', 'b', 'a']);
  expect(fitVocabulary(rows, numbers.slice(0, 4), { size: 2 }).terms.map((term) => dictionary[term])).toEqual(
    ['b', 'z'],
  );
});
