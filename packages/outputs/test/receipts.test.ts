import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../../fixtures/files.ts';
import { replaceOurs } from '../src/index.ts';

test('if one output is interrupted, all the earlier ones stay as they were', async () => {
  const folder = folderWith();
  await replaceOurs(folder, { 'results.csv': 'old', 'best.csv': 'old' });
  async function* interrupted() {
    yield 'new';
    throw new Error('Stopped.');
  }
  await expect(replaceOurs(folder, { 'results.csv': 'new', 'best.csv': interrupted() })).rejects.toThrow(
    'Stopped.',
  );
  expect(readdirSync(folder).sort()).toEqual(['best.csv', 'results.csv', 'tasks']);
  expect(readFileSync(join(folder, 'results.csv'), 'utf8')).toBe('old');
});
