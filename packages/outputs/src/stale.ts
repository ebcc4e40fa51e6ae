import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { shortPath } from '@noisegrid/corpus';
import type { Origin } from '@noisegrid/metrics';
import { saveFile } from '@noisegrid/tasks';
import { isUnchanged, noteWritten, replaceOurs, setAside, type Notify } from './receipts.ts';

/** In an exported model's folder, once the run that it came from has moved on. */
export const STALE_FILE = 'STALE.txt';

/** Each kind of output that may share a run folder: the file that records its origin, its page, and the rest. */
const KINDS = {
  audit: { record: 'audit.json', page: 'audit.html', others: ['audit.csv'] },
  sweep: { record: 'summary.json', page: 'report.html', others: [] },
};

const readRecord = (file: string): Promise<{ format?: number; origin?: Origin } | undefined> =>
  readFile(file, 'utf8')
    .then(JSON.parse)
    .catch(() => undefined);

/** Marks the folder's audit or results as stale if they describe another corpus than the `newer` output does. */
export async function markStale(
  folder: string,
  kind: keyof typeof KINDS,
  newer: Origin,
  notify?: Notify,
): Promise<void> {
  const { record, page, others } = KINDS[kind];
  const older = await readRecord(join(folder, record));
  if (!older?.format || older.origin?.stale || older.origin?.corpus === newer.corpus) return;
  const stale = `Stale: by ${newer.date} the corpus, its settings or noisegrid had changed. Run the ${kind} again.`;
  notify?.(`${shortPath(join(folder, page))} is stale: run the ${kind} again.`);
  if (
    !(await isUnchanged(folder, join(folder, record))) ||
    !(await isUnchanged(folder, join(folder, page)))
  ) {
    // What someone else has written or changed cannot be marked. Results stay, since exports and reports start from them.
    if (kind === 'audit') await setAside(folder, [record, page, ...others], 'a stale audit', notify);
    return;
  }
  const html = await readFile(join(folder, page), 'utf8');
  await replaceOurs(folder, {
    [page]: html.replace('</h1>', `</h1>\n<p class="stale">${stale}</p>`),
    [record]: `${JSON.stringify({ ...older, origin: { ...older.origin, stale } }, null, 1)}\n`,
  });
}

/** Marks the models that were exported into a run folder from other results than the `newer`. */
export async function markStaleModels(run: string, newer: Origin, notify?: Notify): Promise<void> {
  for (const name of await readdir(join(run, 'models')).catch(() => [])) {
    const folder = join(run, 'models', name);
    const model = await readRecord(join(folder, 'model.json'));
    if (!model?.format || model.origin?.results === newer.results || existsSync(join(folder, STALE_FILE)))
      continue;
    const stale = `Stale: this model comes from results that the sweep of ${newer.date} replaced. Export it again.`;
    await saveFile(join(folder, STALE_FILE), `${stale}\n`);
    const card = join(folder, 'README.md');
    if (await isUnchanged(run, card)) {
      await saveFile(card, `**${stale}**\n\n${await readFile(card, 'utf8')}`);
      await noteWritten(run, card);
    }
    notify?.(`The model in ${shortPath(folder)} is stale: it comes from earlier results.`);
  }
}
