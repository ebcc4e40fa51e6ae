import { denseTable, dictionaryOf, termRows } from '@noisegrid/features';
import { SentenceBook } from '@noisegrid/noise';
import { fitScaling, scalerOf } from '../src/index.ts';

/** A source of one variant from plain rows, scaled on the `training` ones. */
export function sourceOf(
  rows,
  { parts = [rows[0].length], training = [...rows.keys()], remembered = 0 } = {},
) {
  const table = denseTable(rows.length, 1, parts);
  table.rows.values.set(rows.flat());
  const scaling = fitScaling(table.rows, training);
  return { table, scaling, variants: [0], scaler: scalerOf(table, scaling, { remembered }) };
}

/** The terms of some sentences, a row for each even if it repeats another. */
export function termsOf(sentences, ends) {
  const book = new SentenceBook();
  const tokens = Int32Array.from(book.tokensOf(sentences.flat()));
  const offsets = new Int32Array(sentences.length + 1);
  for (const [row, { length }] of sentences.entries()) offsets[row + 1] = offsets[row] + length;
  const { rows, names } = termRows({ words: book.list().words, offsets, tokens }, ends);
  return { rows, dictionary: dictionaryOf(names) };
}
