import { truncateSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cases, fileWith } from '../../../fixtures/files.ts';
import { RowFinder, tableFiller } from '../src/index.ts';

const WIDTH = 3000;
const rowOf = (utterance, name) => [utterance, name, ...Array(WIDTH - 2).fill(0)];

/** `names` has each utterance's variants. Utterances that `order` leaves out are never filled. */
async function tableOf(names, order, room) {
  const shape = { utterances: names.length, variants: names[0].length, parts: [WIDTH], cues: [] };
  const filing = { heldVariants: 2, room, newFile: () => fileWith('rows.bin', '') };
  const filler = tableFiller({ ...shape, namesOf: (utterance) => names[utterance] }, filing);
  for (const utterance of order) {
    const rows = [...new Set(names[utterance])].flatMap((name) => rowOf(utterance, name));
    await filler.fill(utterance, 0, Float32Array.from(rows));
  }
  return filler.finish();
}

test('a table has the same rows in a file as in memory, in whatever order it is filled and read', async () => {
  const variants = fc.array(fc.nat(12), { minLength: 9, maxLength: 9 });
  const names = fc.array(variants, { minLength: 4, maxLength: 4 });
  const places = [...Array(36).keys()];
  const property = fc.asyncProperty(
    names,
    fc.shuffledSubarray([0, 1, 2, 3]),
    fc.shuffledSubarray(places),
    fc.constantFrom(0, Infinity),
    async (all, order, jumps, room) => {
      const { rows, index } = await tableOf(all, order, room);
      const finder = new RowFinder(rows);
      for (const place of [...places, ...jumps]) {
        const utterance = Math.floor(place / 9);
        const expected = order.includes(utterance) ? [utterance, all[utterance][place % 9]] : [NaN, NaN];
        expect([...finder.valuesOf(index[place]).subarray(0, 2)]).toEqual(expected);
      }
    },
  );
  await fc.assert(property, cases(20));
});

test('only the rows that no early variant has leave memory, and only past the room', async () => {
  const names = [[0, 1, 1, 2, 3]];
  const { rows } = await tableOf(names, [0], 8 * WIDTH - 1);
  expect([rows.values.length / WIDTH, rows.filed.count]).toEqual([2, 2]);
  expect((await tableOf(names, [0], 8 * WIDTH)).rows.filed).toBeUndefined();
});

test('a file that was cut short is an error, and never a row of zeros', async () => {
  const { rows } = await tableOf([[0, 1, 2]], [0], 0);
  truncateSync(rows.filed.file, 4);
  expect(() => new RowFinder(rows).find(2)).toThrow(/cut short/);
});
