import { canonical, hasDoubtfulComma, isBlank, parseTime } from './cells.ts';
import type { Span } from './corpus.ts';
import { stemOf } from './files.ts';
import { InputError, quoteSome, type Log } from './problems.ts';
import { ROLES, type CorpusSettings, type Role } from './settings.ts';
import type { Table } from './table.ts';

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
}

type Columns = CorpusSettings['columns'];

/** Roles in which "NA" and its like mean nothing; elsewhere they could be someone's initials. */
const MAY_BE_MISSING: Role[] = ['label', 'text', 'asr', 'audio', 'channel', 'openface', 'start', 'end'];

function columnOf(role: Role, columns: Columns): string {
  const given = columns?.[role] ?? role;
  return canonical(typeof given === 'string' ? given : given.from);
}

/** The names by which to find a table's header. */
export const expectedColumns = (columns: Columns): string[] => [
  ...new Set(ROLES.map((role) => columnOf(role, columns))),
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

/** Gives each row its roles and times. A column that the study names must exist if its role is `required`. */
export async function readRows(
  table: Table,
  columns: Columns,
  log: Log,
  required: (role: Role) => boolean,
): Promise<Row[]> {
  const { file } = table;
  const available = [...table.columns, 'file'];
  const readers = ROLES.flatMap((role) => {
    const [given, column] = [columns?.[role], columnOf(role, columns)];
    if (!available.includes(column)) {
      if (given && required(role)) throw missingColumn(file, column, `columns.${role}`, available);
      return table.columns.includes(role) ? [{ role, column: role as string }] : [];
    }
    return [{ role, column, pattern: typeof given === 'object' ? new RegExp(given.match, 'i') : undefined }];
  }) as { role: Role; column: string; pattern?: RegExp }[];

  const stem = stemOf(file);
  const rows = table.rows.map(({ row, cells: values }, at): Row => {
    const cells: Row['cells'] = { file: stem };
    for (const [index, column] of table.columns.entries()) cells[column] = values[index] ?? '';
    const roles: Row['roles'] = {};
    for (const { role, column, pattern } of readers) {
      const cell = cells[column]!;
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
      roles[role] = MAY_BE_MISSING.includes(role) && isBlank(value) ? '' : value;
    }
    return { file, row, ordinal: at + 1, cells, roles };
  });

  const points = rows.some(({ roles }) => `${roles.start}${roles.end}`.includes('.'));
  for (const row of rows) {
    if (row.roles.start || row.roles.end) row.span = await log.attempt(() => spanOf(row, points));
  }
  return rows;
}
