import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cases } from '../../../fixtures/files.ts';
import {
  addWordErrors,
  editDistance,
  editedWords,
  learnMishearing,
  Random,
  replayEdits,
  wordsAt,
} from '../src/index.ts';

const sentence = (minLength) =>
  fc.array(fc.constantFrom('a', 'b', 'c', 'd', 'e', 'f'), { minLength, maxLength: 8 });

const corpora = fc
  .array(fc.record({ said: sentence(0), heard: sentence(0) }), { minLength: 3, maxLength: 12 })
  .map((rows) => [{ said: ['a', 'b', 'c'], heard: ['a', 'x', 'c'] }, ...rows]);

function replayOf(rows) {
  const sentences = rows.map(({ said }, row) => ({ id: `u${row}`, words: said }));
  const heard = new Map(rows.map((pair, row) => [`u${row}`, pair.heard]));
  return { sentences, editor: replayEdits(sentences, heard, learnMishearing(rows)) };
}

test("a replay passes through its recogniser's output, makes only its errors before, and goes on past it", () => {
  const property = fc.property(corpora, fc.nat(), (rows, seed) => {
    const { sentences, editor } = replayOf(rows);
    const { wer } = editor.scripted;
    const noise = addWordErrors(sentences, [wer / 2, wer, wer + 0.2], editor, { seed: [seed] });
    expect(wordsAt(noise, 1)).toEqual(rows.map(({ heard }) => heard));
    for (const [row, { said, heard }] of rows.entries()) {
      const halfway = wordsAt(noise, 0)[row];
      expect(editDistance(said, halfway) + editDistance(halfway, heard)).toBe(editDistance(said, heard));
    }
    expect(noise.measured[2]).toBeGreaterThan(wer + 0.19);
  });
  fc.assert(property, cases(40));
});

test("a training draw at the recogniser's own rate is its output", () => {
  const property = fc.property(corpora, (rows) => {
    const { sentences, editor } = replayOf(rows);
    const drawn = sentences.map((said) =>
      editedWords(said, editor.scripted.wer, editor, new Random(said.id)),
    );
    expect(drawn).toEqual(rows.map(({ heard }) => heard));
  });
  fc.assert(property, cases(20));
});
