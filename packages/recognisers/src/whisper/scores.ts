// Decoding needs only the likeliest of the 50,000 words. Handing all their scores to JavaScript at each step would keep
// its garbage collector busy for a tenth of the time.
import type { Constant } from '@noisegrid/engine';
import * as tf from '@tensorflow/tfjs-core';
import type { Layers } from './layers.ts';
import type { Tokens } from './settings.ts';

/** What one row's next token is chosen from. */
export interface Scores {
  /** The likeliest token of text. */
  word: number;
  wordScore: number;
  /** Of every token from the end of the text up, which includes the timestamps. */
  marks: Float32Array;
}

/** The fields of `Scores` for `[rows, width]` states. No suppressed token can win. */
export function scoreTokens(
  states: tf.Tensor,
  { shape, values }: Constant,
  layers: Pick<Layers, 'product'>,
  { end, suppressed }: Tokens,
): tf.Tensor[] {
  const [vocabulary, width] = shape as [number, number];
  const penalties = new Float32Array(vocabulary);
  for (const token of suppressed) penalties[token] = -Infinity;
  function score(from: number, to: number): tf.Tensor {
    const embeddings = tf.tensor(values.subarray(from * width, to * width), [to - from, width]);
    return tf.add(layers.product(states, embeddings), tf.tensor(penalties.subarray(from, to)));
  }
  const words = score(0, end);
  return [tf.argMax(words, 1), tf.max(words, 1), score(end, vocabulary)];
}

/** The outputs of `scoreTokens`, row by row. */
export function scoresByRow([words, wordScores, marks]: Float32Array[]): Scores[] {
  const count = marks!.length / words!.length;
  return Array.from(words!, (word, row) => ({
    word,
    wordScore: wordScores![row]!,
    marks: marks!.subarray(row * count, (row + 1) * count),
  }));
}
