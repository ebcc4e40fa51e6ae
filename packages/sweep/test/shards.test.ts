import { dealShards, parseShard } from '@noisegrid/tasks';
import { expect, test } from 'vitest';
import { goalsOf } from '../src/index.ts';
import { plan, talk } from './corpora.ts';

const own = await plan(talk(), {
  training: ['clean', 'mixed', 'matched'],
  grid: { wer: '0:0.3:0.1' },
  repeats: 3,
});

test.each([1, 2, 5, 100])('%i shards hold every task once, and none much over its share', (count) => {
  const shards = dealShards(goalsOf(own), count);
  const keys = (steps) => steps.map(({ key }) => key).sort();
  expect(keys(shards.flatMap(({ goals }) => goals))).toEqual(keys(goalsOf(own)));
  const total = shards.reduce((sum, { seconds }) => sum + seconds, 0);
  expect(Math.max(...shards.map(({ seconds }) => seconds))).toBeLessThan((1.2 * total) / Math.min(count, 15));
});

test.each(['0/2', '3/2', '1', '1/5000', 'a/b'])('there is no shard %s', (text) => {
  expect(() => parseShard(text)).toThrow(/There is no shard/);
});
