import { denseTable, tableFiller } from '@noisegrid/features';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cases, fileWith } from '../../../fixtures/files.ts';
import { scalerOf } from '../src/index.ts';

const CORPUS = { mean: [0], scale: [1], parts: [{ width: 1, flag: 0 }], withinSpeakers: true };

/** Each speaker's values as `[z-score, shift]`. A value is a list with one for each variant. */
function standardised(speakers, variant = 0) {
  const values = speakers.flat();
  const table = denseTable(values.length, values[0].length, [1]);
  table.rows.values.set(values.flat());
  let next = 0;
  const utterances = speakers.map((speaker) => speaker.map(() => next++));
  const scaler = scalerOf(table, CORPUS, { speakers: utterances });
  const out = new Float32Array(scaler.width);
  return utterances.map((ofSpeaker) =>
    ofSpeaker.map((utterance) => {
      scaler.write(table.index[utterance * table.variants + variant], out, 0);
      return [out[0], out[scaler.shift]];
    }),
  );
}

const wave = Array.from({ length: 200 }, (_, place) => (place % 2 ? 1 : -1));

test("a talkative speaker's offset and gain are undone at each level, whatever the others say", () => {
  const property = fc.property(
    fc.integer({ min: -20, max: 20 }),
    fc.integer({ min: 1, max: 9 }),
    (offset, gain) => {
      const speaker = wave.map((value) => [value, offset + gain * value]);
      const [[[first]]] = standardised([speaker, [[50, -50]]], 1);
      expect(first).toBeCloseTo(-1, 1);
    },
  );
  fc.assert(property, cases(10));
});

test('a speaker with one utterance keeps nearly the z-score of the corpus', () => {
  expect(standardised([[[2]]])[0][0][0]).toBeCloseTo(2, 0);
});

test('the shift tells how far noise has moved a speaker, and missing values do not count', () => {
  const speaker = [...wave.map((value) => [value, value + 10]), [NaN, NaN]];
  const [clean, noisy] = [0, 1].map((variant) => standardised([speaker], variant)[0]);
  expect([clean[0][1], noisy.at(-1)]).toEqual([0, [0, 0]]);
  expect(noisy[0][1]).toBeGreaterThan(0.8);
});

test('rows in a file are standardised as those in memory are', async () => {
  const speakers = [
    [0, 2, 4],
    [1, 3],
  ];
  async function scaledRows(room) {
    const shape = { utterances: 5, variants: 4, parts: [1], cues: [], namesOf: () => [0, 1, 2, 3] };
    const filler = tableFiller(shape, { heldVariants: 1, room, newFile: () => fileWith('rows.bin', '') });
    for (const utterance of speakers.flat())
      await filler.fill(
        utterance,
        0,
        Float32Array.of(1, 2, 5, 9).map((level) => level * utterance ** 2),
      );
    const table = { ...(await filler.finish()), id: `room ${room}` };
    const scaler = scalerOf(table, CORPUS, { speakers });
    const out = new Float32Array(table.index.length * scaler.width);
    for (const [place, row] of table.index.entries()) scaler.write(row, out, place * scaler.width);
    return out;
  }
  expect(await scaledRows(0)).toEqual(await scaledRows(Infinity));
});
