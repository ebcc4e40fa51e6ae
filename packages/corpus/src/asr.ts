import { readHeard } from './asr-files.ts';
import { canonical, isBlank } from './cells.ts';
import type { Recogniser, Utterance } from './corpus.ts';
import { findFiles } from './files.ts';
import { filesByLevel } from './levels.ts';
import type { Log } from './problems.ts';
import type { CorpusSettings } from './settings.ts';

/** Fills in `heard` for every utterance, kept or not: a teacher's words must not land on a child's row. */
export async function attachRecognisers(
  utterances: Utterance[],
  column: (string | undefined)[],
  settings: CorpusSettings,
  folder: string,
  log: Log,
): Promise<{ recognisers: Recogniser[]; files: string[] }> {
  const recognisers: Recogniser[] = [];
  const files: string[] = [];
  const add = (
    recogniser: Recogniser,
    textOf: (utterance: Utterance, at: number) => string | undefined,
  ): void => {
    recognisers.push(recogniser);
    for (const [at, utterance] of utterances.entries()) utterance.heard.push(textOf(utterance, at));
  };
  const named = Object.entries(settings.asr ?? {});
  if (column.some(Boolean) && !named.some(([name, source]) => name === 'asr' || source === 'asr'))
    add({ name: 'asr', snr: Infinity }, (_, at) => column[at]);

  for (const [name, sources] of named) {
    for (const [snr, source] of filesByLevel(sources, Infinity, `corpus.asr.${name}`)) {
      const key = canonical(String(source));
      if (utterances.some(({ cells }) => Object.hasOwn(cells, key))) {
        add({ name, snr }, ({ cells: { [key]: cell } }) => (cell !== undefined && isBlank(cell) ? '' : cell));
        continue;
      }
      const own = (await log.attempt(() => findFiles(source, folder))) ?? [];
      const heard = await readHeard(own, utterances, settings, log);
      for (const file of own) files.push(file);
      add({ name, snr }, (utterance) => heard.get(utterance));
    }
  }
  return { recognisers, files };
}
