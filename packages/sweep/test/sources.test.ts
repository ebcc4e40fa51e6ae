import { denseTable } from '@noisegrid/features';
import { Random } from '@noisegrid/noise';
import { expect, test } from 'vitest';
import { sourceOf } from '../src/models/sources.ts';

const UTTERANCES = 8;
const VARIANTS = 3;

function randomTable(seed) {
  const table = denseTable(UTTERANCES, VARIANTS, [2]);
  const random = new Random(seed);
  table.rows.values.set(table.rows.values.map(() => random.normal()));
  return table;
}

function scaledRows(table, { fit, speakers, within, trainedOn }) {
  const data = { tables: { audio: table }, fold: { fit }, speakers, withinSpeakers: { audio: within } };
  const { scaler } = sourceOf(data, 'audio', { trainedOn });
  const rows = new Float32Array(table.index.length * scaler.width);
  for (const row of table.index) scaler.write(row, rows, row * scaler.width);
  return rows;
}

test('what a worker keeps of a table is never used for another table, fold, training or set of speakers', () => {
  const usual = {
    fit: [0, 1, 2, 3],
    speakers: [
      [0, 1, 2, 3],
      [4, 5, 6, 7],
    ],
    within: true,
    trainedOn: [0],
  };
  const changes = [
    {},
    { fit: [4, 5, 6, 7] },
    {
      speakers: [
        [0, 2, 4, 6],
        [1, 3, 5, 7],
      ],
    },
    { within: false },
    { within: false, trainedOn: [1, 2] },
    {},
  ];
  for (const id of ['first', 'second']) {
    const table = randomTable(id);
    for (const change of changes)
      expect(scaledRows({ ...table, id }, { ...usual, ...change })).toEqual(
        scaledRows(table, { ...usual, ...change }),
      );
  }
});
