import { readHeard } from './asr-files.ts';
import { canonical, isBlank } from './cells.ts';
import type { Recogniser, Utterance } from './corpus.ts';
import { findFiles } from './files.ts';
import { filesByLevel } from './levels.ts';
import { quoteSome, type Log } from './problems.ts';
import type { CorpusSettings } from './settings.ts';

/**
 * Stops on rows for which a recogniser has no output at all: to score them as silence would raise its WER,
 * and to leave them out would score it on other rows than the models.
 */
export function reportMissingOutput(kept: Utterance[], recognisers: Recogniser[], log: Log): void {
  for (const [index, { name, snr }] of recognisers.entries()) {
    const missing = kept.filter(({ heard }) => heard[index] === undefined);
    if (!missing[0]) continue;
    const covered = new Set(
      kept.filter(({ heard }) => heard[index] !== undefined).map(({ recording }) => recording),
    );
    const recordings = new Set(missing.map(({ recording }) => recording));
    const areWhole = [...recordings].every((recording) => recording && !covered.has(recording));
    const which = areWhole
      ? `all of the recording${recordings.size > 1 ? 's' : ''} ${quoteSome(recordings)}`
      : quoteSome(missing.map(({ id }) => id));
    const level = snr === Infinity ? '' : ` at ${snr} dB`;
    log.problems.push({
      file: missing[0].file,
      row: missing[0].row,
      cause: `the recogniser "${name}"${level} has no output for ${missing.length} of ${kept.length} utterances: ${which}.`,
      fix: 'Add its output (an empty file or cell if it heard nothing), or leave those rows out with corpus.where.',
    });
  }
}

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
