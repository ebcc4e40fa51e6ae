import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../../fixtures/files.ts';
import { writeClassroom } from '../src/index.ts';
import { settingsOf } from '../src/options.ts';
import { writeScript } from '../src/script.ts';

const lessons = writeScript(settingsOf({}));
const turns = lessons.flatMap((lesson) => lesson.turns);
const share = (some, holds) => some.filter(holds).length / some.length;

test("the default classroom has the paper's size and class counts, and varied talk", () => {
  expect([
    lessons.length,
    ...['confusion', 'conflict', 'other'].map((name) => turns.filter(({ label }) => label === name).length),
  ]).toEqual([25, 467, 924, 8552]);
  expect(new Set(turns.map(({ text }) => text)).size).toBeGreaterThan(4000);
  expect(new Set(turns.filter(({ text }) => text === 'wait').map(({ label }) => label)).size).toBe(3);
});

test('no modality alone shows every event, and together they show nearly all', () => {
  const events = turns.filter(({ label }) => label !== 'other');
  for (const modality of ['text', 'audio', 'speaker', 'listener'])
    expect(share(events, ({ shown, label }) => shown[modality] === label)).toBeLessThan(0.75);
  expect(share(events, ({ shown, label }) => Object.values(shown).includes(label))).toBeGreaterThan(0.95);
});

test('a signal of 0 leaves a modality with decoys only', () => {
  const events = writeScript(settingsOf({ textSignal: 0 }))
    .flatMap((lesson) => lesson.turns)
    .filter(({ label }) => label !== 'other');
  expect(share(events, ({ shown }) => shown.text !== 'other')).toBeCloseTo(0.05, 1.5);
});

test('a seed gives the same files, and another classroom never overwrites one', async () => {
  const [options, folders] = [{ pairs: 2, utterances: 6 }, [folderWith(), folderWith()]];
  for (const folder of folders) await writeClassroom(folder, options);
  for (const file of ['utterances.csv', 'truth.csv', 'audio/pair02.wav', 'openface/pair02.csv'])
    expect(readFileSync(join(folders[0], file)).equals(readFileSync(join(folders[1], file))), file).toBe(
      true,
    );
  await expect(writeClassroom(folders[0], { ...options, seed: 2 })).rejects.toThrow(/never overwrites/);
});
