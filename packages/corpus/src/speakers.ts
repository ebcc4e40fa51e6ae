import { canonical } from './cells.ts';
import { columnsOf, SPEAKER_NAMES } from './columns.ts';
import { groupBy, type Utterance } from './corpus.ts';
import { nearest } from './nearest.ts';
import { InputError, quoteSome, type Log } from './problems.ts';
import type { Row } from './rows.ts';
import type { CorpusSettings } from './settings.ts';
import { readTable, type Table } from './table.ts';
import { rowFilter } from './where.ts';

/** What a table of speakers may call the column of their names, likeliest first. */
export const ROSTER_NAMES = [...SPEAKER_NAMES, 'name'];

interface Context {
  rows: Row[];
  /** One for each row. */
  utterances: Utterance[];
  settings: CorpusSettings;
  log: Log;
}

type Entry = Table['rows'][number];

/** The columns that say which group or recording a row is about. One that names none of the corpus's is just a column. */
function scopesOf(
  table: Table,
  { utterances, settings }: Context,
): { role: 'group' | 'recording'; place: number }[] {
  return (['group', 'recording'] as const).flatMap((role) => {
    const names = [role, columnsOf(role, settings.columns)[0]!.name];
    const place = table.columns.findIndex((column) => names.includes(column));
    const known = new Set(utterances.map((utterance) => utterance[role]));
    const used =
      place >= 0 && table.rows.some(({ cells }) => cells[place] && known.has(canonical(cells[place])));
    return used ? [{ role, place }] : [];
  });
}

/** Returns a search for an utterance's row in the table, and the places of the columns that it goes by. */
function indexSpeakers(
  table: Table,
  context: Context,
): { find: (utterance: Utterance) => Entry | undefined; keys: number[]; names: string[] } {
  const { file, columns } = table;
  const headings = [columnsOf('speaker', context.settings.columns)[0]!.name, ...ROSTER_NAMES];
  const namePlace = headings.map((heading) => columns.indexOf(heading)).find((place) => place >= 0)!;
  const byName = groupBy(table.rows, ({ cells }) => canonical(cells[namePlace] ?? ''));
  byName.delete('');
  const scopes = scopesOf(table, context);

  function lookUp(utterance: Utterance): Entry | undefined {
    const [entry, twin] = (byName.get(utterance.speaker ?? '') ?? []).filter(({ cells }) =>
      scopes.every(({ role, place }) => !cells[place] || canonical(cells[place]) === utterance[role]),
    );
    if (!twin) return entry;
    throw new InputError({
      file,
      row: twin.row,
      cause: `"${utterance.speaker}" is also on row ${entry!.row}.`,
      fix: `Keep one row, or tell them apart in a column "group" or "recording", with values such as "${utterance.recording}".`,
    });
  }

  const found = new Map<string, Entry | undefined>();
  function find(utterance: Utterance): Entry | undefined {
    const key = [utterance.speaker, utterance.group, utterance.recording].join('\0');
    if (!found.has(key)) found.set(key, lookUp(utterance));
    return found.get(key);
  }
  return { find, keys: [namePlace, ...scopes.map(({ place }) => place)], names: [...byName.keys()] };
}

function reportMissing(file: string, missing: Utterance[], names: string[], log: Log): void {
  for (const [speaker, utterances] of groupBy(missing, (utterance) => utterance.speaker)) {
    const first = utterances[0]!;
    const recordings = quoteSome(new Set(utterances.map(({ recording }) => recording).filter(Boolean)));
    const closest = speaker && !names.includes(speaker) ? nearest(speaker, names) : undefined;
    log.problems.push(
      speaker
        ? {
            file,
            cause: `it has no row for "${speaker}"${recordings && ` of ${recordings}`}${closest ? `; the nearest is "${closest}"` : ''}.`,
            fix: 'Add a row, or leave the speaker out with where: { speaker: { not: [name] } }.',
          }
        : {
            file: first.file,
            row: first.row,
            cause: `corpus.speakers is set, but no speaker is named (${utterances.length} rows).`,
            fix: 'Fill in the speaker, or set columns.speaker.',
          },
    );
  }
}

/** Adds the columns of a table of speakers to each row's cells. Everyone whose talk may be used must be in it. */
export async function addSpeakerColumns(file: string, context: Context): Promise<void> {
  const { rows, utterances, settings, log } = context;
  const headings = [columnsOf('speaker', settings.columns)[0]!.name, ...ROSTER_NAMES];
  const table = await readTable(file, [...new Set(headings)], settings.encoding);
  const { find, keys, names } = indexSpeakers(table, context);
  const added = [...table.columns.entries()].filter(([place, column]) => column && !keys.includes(place));

  const entries = utterances.map(find);
  for (const [index, { cells }] of rows.entries()) {
    for (const [place, column] of added) {
      const cell = entries[index]?.cells[place] ?? '';
      if (!Object.hasOwn(cells, column) || !cells[column]) cells[column] = cell;
    }
  }

  // A rule about the table's own columns cannot excuse someone who is missing from it.
  const otherRules = Object.entries(settings.where ?? {}).filter(
    ([key]) => !added.some(([, column]) => column === canonical(key)),
  );
  const passes = rowFilter(Object.fromEntries(otherRules), rows);
  const missing = utterances.filter((_, index) => !entries[index] && passes(rows[index]!));
  reportMissing(file, missing, names, log);
}
