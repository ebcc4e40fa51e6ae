import { canonical } from './cells.ts';
import { didYouMean } from './nearest.ts';
import { InputError, quoteSome } from './problems.ts';
import { missingColumn, type Row } from './rows.ts';
import type { CorpusSettings, Role } from './settings.ts';

type Rule = NonNullable<CorpusSettings['where']>[string];

/** Spreadsheets and R write a flag as TRUE where Python writes 1. */
const comparable = (value: string | number | boolean): string =>
  canonical(value)
    .replace(/^true$/, '1')
    .replace(/^false$/, '0');

function ruleFilter(key: string, rule: Rule, rows: Row[]): (row: Row) => boolean {
  const name = canonical(key);
  const cellOf = (row: Row): string | undefined => row.roles[name as Role] ?? row.cells[name];
  const lacking = rows.find((row) => cellOf(row) === undefined);
  if (lacking) throw missingColumn(lacking.file, key, 'where', Object.keys(lacking.cells));

  const negated = typeof rule === 'object' && 'not' in rule;
  const values = new Set([negated ? rule.not : rule].flat().map(comparable));
  const present = new Set(rows.map((row) => comparable(cellOf(row)!)));
  const unmatched = [...values].filter((value) => value && !present.has(value));
  if (unmatched.length > 0) {
    throw new InputError(
      unmatched.map((value) => ({
        file: rows[0]!.file,
        cause: `corpus.where names ${quoteSome([value])}, but no row has that ${key}.`,
        fix: didYouMean(value, present),
      })),
    );
  }
  return (row) => values.has(comparable(cellOf(row)!)) !== negated;
}

/** Whether a row passes the study's `where`, whose keys are roles or columns. A value that no row has is refused as a slip. */
export function rowFilter(where: CorpusSettings['where'] = {}, rows: Row[]): (row: Row) => boolean {
  const filters = Object.entries(where).map(([key, rule]) => ruleFilter(key, rule, rows));
  return (row) => filters.every((passes) => passes(row));
}
