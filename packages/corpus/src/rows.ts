import { hasDoubtfulComma, isBlank, parseTime } from './cells.ts';
import type { Coding } from './coding.ts';
import { columnsOf, type Columns } from './columns.ts';
import type { Span } from './corpus.ts';
import { stemOf } from './files.ts';
import { InputError, quoteSome, type Log } from './problems.ts';
import { ROLES, type Role } from './settings.ts';
import type { Table } from './table.ts';
import type { LinkedMedia } from './transcripts/tier.ts';

/** A table's row, with its cells also under the roles that the study gives them. */
export interface Row {
  file: string;
  row: number;
  /** Its place among the file's data rows, from 1. */
  ordinal: number;
  cells: Record<string, string>;
  /** A role with no column is undefined. */
  roles: Partial<Record<Role, string>>;
  span?: Span;
  /** What each coder made of it. `roles.label` is the first code among them. */
  codings: Coding[];
  media?: LinkedMedia[];
}

/** A table, or a transcript laid out as one. */
export interface SourceTable extends Table {
  rows: { row: number; cells: string[]; codings?: Coding[] }[];
  media?: LinkedMedia[];
}

/** Roles in which "NA" and its like mean nothing; elsewhere they could be someone's initials. */
const MAY_BE_MISSING: Role[] = [
  'label',
  'text',
  'asr',
  'audio',
  'channel',
  'video',
  'openface',
  'start',
  'end',
];

/** The names by which to find a table's header. */
export const expectedColumns = (columns: Columns): string[] => [
  ...new Set(ROLES.flatMap((role) => columnsOf(role, columns).map(({ name }) => name))),
];

export function missingColumn(file: string, column: string, setting: string, columns: string[]): InputError {
  const cause = `${setting} names the column "${column}", but the columns are ${quoteSome(columns.filter(Boolean), 20)}.`;
  return new InputError({ file, cause, fix: 'Correct the name.' });
}

function spanOf({ file, row, roles }: Row, points: boolean): Span | undefined {
  if (!roles.start && !roles.end) return undefined;
  const [start, end] = (['start', 'end'] as const).map((role) => {
    const cell = roles[role] ?? '';
    const seconds = parseTime(cell);
    if (hasDoubtfulComma(cell, points)) {
      throw new InputError({
        file,
        row,
        cause: `${role} "${cell}" has a comma where other times have a point.`,
        fix: 'Write times without thousands separators.',
      });
    }
    if (seconds >= 0 && seconds < Infinity) return seconds;
    throw new InputError({
      file,
      row,
      cause: `${role} "${cell}" is not a time.`,
      fix: 'Write seconds (62.5) or a clock time (00:01:02.500).',
    });
  }) as [number, number];
  if (end >= start) return { start, end };
  throw new InputError({
    file,
    row,
    cause: `it ends at ${end} s, before its start at ${start} s.`,
    fix: 'Give the end time, not the duration.',
  });
}

interface Reader {
  role: Role;
  name: string;
  pattern?: RegExp;
}

function readersOf(table: Table, columns: Columns, required: (role: Role) => boolean): Reader[] {
  const available = [...table.columns, 'file'];
  return ROLES.flatMap((role) => {
    const named = columnsOf(role, columns);
    const lacking = named.find(({ name }) => !available.includes(name));
    if (lacking && columns?.[role] && required(role))
      throw missingColumn(table.file, lacking.name, `columns.${role}`, available);
    const present = named.filter(({ name }) => available.includes(name));
    if (present.length === 0 && table.columns.includes(role)) return [{ role, name: role }];
    return present.map((column) => ({ role, ...column }));
  });
}

function valueOf(cell: string, { role, pattern }: Reader, { file, row }: Row, log: Log): string {
  const part = pattern?.exec(cell);
  if (pattern && !part && cell) {
    log.problems.push({
      file,
      row,
      cause: `"${cell}" does not match the pattern of columns.${role}.`,
      fix: 'Correct the pattern or the cell.',
    });
  }
  const value = part ? (part[1] ?? part[0]).trim() : cell;
  return MAY_BE_MISSING.includes(role) && isBlank(value) ? '' : value;
}

/** Gives each row its roles, codes and times. A column that the study names must exist if its role is `required`. */
export async function readRows(
  table: SourceTable,
  columns: Columns,
  log: Log,
  required: (role: Role) => boolean,
): Promise<Row[]> {
  const { file, media } = table;
  const readers = readersOf(table, columns, required);
  const labelReaders = readers.filter(({ role }) => role === 'label');
  const otherReaders = readers.filter(({ role }) => role !== 'label');
  const stem = stemOf(file);

  const rows = table.rows.map((source, index) => {
    const row: Row = {
      file,
      row: source.row,
      ordinal: index + 1,
      cells: { file: stem },
      roles: {},
      codings: [],
      media,
    };
    const { cells, roles } = row;
    table.columns.forEach((column, place) => (cells[column] = source.cells[place] ?? ''));
    for (const reader of otherReaders) roles[reader.role] = valueOf(cells[reader.name]!, reader, row, log);
    for (const reader of labelReaders) {
      const fromTiers = reader.name === 'label' ? source.codings : undefined;
      const codings = fromTiers ?? [
        { coder: reader.name, source: reader.name, cells: [cells[reader.name]!] },
      ];
      for (const coding of codings) {
        const codes = coding.cells.map((cell) => valueOf(cell, reader, row, log)).filter(Boolean);
        row.codings.push({ ...coding, cells: codes });
      }
    }
    if (labelReaders.length > 0) roles.label = row.codings.find((coding) => coding.cells[0])?.cells[0] ?? '';
    return row;
  });

  const points = rows.some(({ roles }) => `${roles.start}${roles.end}`.includes('.'));
  for (const row of rows) {
    if (row.roles.start || row.roles.end) row.span = await log.attempt(() => spanOf(row, points));
  }
  return rows;
}
