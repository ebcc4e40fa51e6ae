import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { Random } from '@noisegrid/noise';
import { loadStudy } from '@noisegrid/study';
import { inline, Scheduler } from '@noisegrid/tasks';
import { csv, folderWith } from '../../../fixtures/files.ts';
import { resultsTable } from '../src/folder/cell-tables.ts';
import { checkCorpus, executeSweep, planSweep } from '../src/index.ts';

const WORDS = 'we put the loop here it goes there now and then run that block'.split(' ');

/** Rows of six groups whose label shows in one word. */
export function talk(count = 240) {
  const random = new Random('talk');
  return Array.from({ length: count }, (_, at) => {
    const label = random.uniform() < 0.3 ? 'conflict' : 'other';
    const words = [
      ...Array.from({ length: random.below(5) }, () => random.pick(WORDS)),
      label === 'conflict' ? 'no' : 'yes',
    ];
    return { id: `u${at}`, group: `g${at % 6}`, label, text: random.shuffle(words).join(' ') };
  });
}

export const tableOf = (rows) => csv(Object.keys(rows[0]), ...rows.map(Object.values));

export async function plan(rows, { corpus, ...settings } = {}, files = {}, engine = 'onnx') {
  const folder = folderWith({
    'table.csv': tableOf(rows),
    ...files,
    'study.yaml': JSON.stringify({
      corpus: { utterances: 'table.csv', ...corpus },
      models: 'text',
      training: 'clean',
      fit: { epochs: 15, batch: 32 },
      ...settings,
    }),
  });
  const scheduler = new Scheduler(inline);
  const { survey, scope } = await checkCorpus(await loadStudy(join(folder, 'study.yaml')), scheduler);
  return { scheduler, ...(await planSweep(survey, scope, { scheduler, engine, device: 'cpu' })) };
}

/** The text of a run's results.csv. */
export const resultsText = (finished) => text(resultsTable(finished, new Scheduler(inline)));

/** A sweep on this thread, with nothing saved. */
export async function run(...args) {
  const own = await plan(...args);
  return executeSweep(own, own.scheduler);
}
