import * as tf from '@tensorflow/tfjs-core';
import { expect, test } from 'vitest';
import { compiled, runOnce } from '../../../fixtures/engines.ts';
import { wordsOf } from '../src/wav2vec.ts';
import { nextToken, segmentsOf } from '../src/whisper/greedy.ts';
import { isTooLong } from '../src/whisper/limit.ts';
import { scoresByRow, scoreTokens } from '../src/whisper/scores.ts';
import { windowsOf } from '../src/windows.ts';

const tokens = { end: 1000, firstTime: 1001, suppressed: [7] };
const time = (seconds) => tokens.firstTime + 50 * seconds;

function scoresOf(...likeliestFirst) {
  const scores = new Float32Array(time(30) + 1).fill(-100);
  for (const [rank, token] of likeliestFirst.entries()) scores[token] = -rank;
  return scores;
}

/** The token after `written`, if each token's embedding is just its score. */
async function choose(scores, written, seconds) {
  const embeddings = { shape: [scores.length, 1], values: scores };
  const layers = { product: (x, weights) => tf.matMul(x, weights, false, true) };
  const score = ([states]) => scoreTokens(states, embeddings, layers, tokens);
  const [row] = scoresByRow(await runOnce(compiled, score, [[1, 1]], [Float32Array.of(1)]));
  return nextToken(row, written, tokens, seconds);
}

test('windows meet in pauses, and leave no scrap at the end', () => {
  const guide = new Float32Array(57.5 * 16_000).fill(0.1);
  for (const pause of [10, 27, 56.5]) guide.fill(0, pause * 16_000 - 2400, pause * 16_000 + 2400);
  expect(windowsOf(guide).map(({ start, end }) => [start / 16_000, end / 16_000])).toEqual([
    [0, 27],
    [27, 55.5],
    [55.5, 57.5],
  ]);
  expect(windowsOf(guide.subarray(0, 480_000))).toEqual([{ start: 0, end: 480_000 }]);
});

test('Whisper must write a segment that it has opened, unless the window is over', async () => {
  const written = [time(0), 1, time(20), time(20)];
  expect(await choose(scoresOf(tokens.end, 7, 2), written, 28)).toBe(2);
  expect(await choose(scoresOf(tokens.end, 7, 2), written, 20.5)).toBe(tokens.end);
});

test('timestamps never go back, and count together against a word', async () => {
  const written = [time(1), 1];
  expect(await choose(scoresOf(time(0), 2), written, 30)).toBe(2);
  expect(await choose(scoresOf(2, time(3)).fill(-1.5, time(4), time(5)), written, 30)).toBe(time(3));
});

test('segments stay inside the window, and an open one is kept', () => {
  const written = [time(0), 1, 2, time(2), time(3), 3];
  expect(segmentsOf(written, tokens, 4, String)).toEqual([
    { text: '1,2', span: { start: 0, end: 2 } },
    { text: '3', span: { start: 3, end: 4 } },
  ]);
  expect(segmentsOf([time(0), 1, time(9)], tokens, 4, String)[0].span.end).toBe(4);
});

test('a loop is stopped sooner than fast speech, even with timestamps in it', () => {
  const window = { seconds: 10, language: 'en', firstTime: tokens.firstTime };
  const speech = (length) => Array.from({ length }, (_, index) => index);
  const loop = (length) => speech(length).map((index) => (index % 5 ? index % 5 : time(0) + index));
  expect([56, 57].map((length) => isTooLong(loop(length), window))).toEqual([false, true]);
  expect([91, 92].map((length) => isTooLong(speech(length), window))).toEqual([false, true]);
  expect(isTooLong(speech(92), { ...window, language: 'hi' })).toBe(false);
});

test('CTC writes a run once, a letter again after a blank, and times each word', () => {
  expect(wordsOf([0, 2, 2, 0, 2, 3, 1, 1, 0, 3, 3, 0], ['', ' ', 'A', 'B'], 0.5)).toEqual([
    { text: 'AAB', span: { start: 0.5, end: 3 } },
    { text: 'B', span: { start: 4.5, end: 5.5 } },
  ]);
});
