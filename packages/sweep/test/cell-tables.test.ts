import { text } from 'node:stream/consumers';
import { packCounts, surfaceOf } from '@noisegrid/metrics';
import { jobRunner, Scheduler } from '@noisegrid/tasks';
import { expect, test } from 'vitest';
import { bestTable, resultsTable, TABLE_JOBS } from '../src/folder/cell-tables.ts';

const WERS = 251;
const SNRS = 400;
const axis = (length) => Array.from({ length }, (_, level) => ({ level, measured: null }));
const summary = {
  levels: { wer: axis(WERS), snr: axis(SNRS), face: [] },
  corpus: { classes: ['yes', 'no'] },
  study: {},
};

/** Each of two groups has 1,000 utterances, of which `errorsAt` are wrong. */
function resultWith(model, errorsAt) {
  const counts = new Uint32Array(4 * WERS * SNRS);
  for (let cell = 0; cell < WERS * SNRS; cell++) {
    const errors = errorsAt(Math.floor(cell / SNRS), cell % SNRS);
    counts.set([700 - errors, errors, 0, 300], 4 * cell);
  }
  const packed = packCounts(counts, 4 * SNRS);
  const surface = surfaceOf([[packed, packed]], { classes: 2 });
  return { model, training: 'clean', axes: ['wer', 'snr'], surface };
}

const results = [resultWith('reader', (wer) => wer), resultWith('listener', (_, snr) => snr)];

/** A table's rows as workers write them, and how many tasks that took. */
async function onWorkers(table, run) {
  const runJob = jobRunner(TABLE_JOBS);
  const scheduler = new Scheduler({
    workers: 2,
    spareMemory: 0,
    run: (order) => runJob(structuredClone(order)),
  });
  const [, ...rows] = (await text(table(run, scheduler))).trimEnd().split('\n');
  return { rows, tasks: scheduler.tasks.run };
}

const misplaced = (rows, startOf) =>
  rows.filter((row, cell) => !row.startsWith(startOf(Math.floor(cell / SNRS), cell % SNRS))).slice(0, 3);

test('the rows of a fine grid come from several tasks, each once and in its place', async () => {
  const { rows, tasks } = await onWorkers(resultsTable, { summary, results: results.slice(0, 1) });
  expect([rows.length, tasks]).toEqual([WERS * SNRS, 3]);
  expect(misplaced(rows, (wer, snr) => `reader,clean,${wer},${snr},,,,2000,${(1000 - wer) / 1000},`)).toEqual(
    [],
  );
});

test('so do those of the best models', async () => {
  const { rows, tasks } = await onWorkers(bestTable, { summary, results });
  expect([rows.length, tasks]).toEqual([WERS * SNRS, 3]);
  const startOf = (wer, snr) => `clean,${wer},${snr},,${wer <= snr ? 'reader' : 'listener'},`;
  expect(misplaced(rows, startOf)).toEqual([]);
});
