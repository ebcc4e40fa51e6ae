import Papa from 'papaparse';
import { canonical } from './cells.ts';
import { extensionOf, readText } from './files.ts';
import { InputError, quoteSome, type Problem } from './problems.ts';

export interface Table {
  file: string;
  /** In canonical form; a column with no name is "". */
  columns: string[];
  rows: { row: number; cells: string[] }[];
}

export const SEPARATORS = [',', '\t', ';', '|'];

/** How far down a header may stand, below titles and notes. */
export const HEADER_ROWS = 30;

/** The row that holds the most of the expected names, and how many. */
function findHeader(rows: string[][], expected: string[]): { at: number; matches: number } {
  let best = { at: 0, matches: 0 };
  for (const [at, cells] of rows.slice(0, HEADER_ROWS).entries()) {
    const names = new Set(cells.map(canonical));
    const matches = expected.filter((name) => names.has(name)).length;
    if (matches > best.matches) best = { at, matches };
  }
  return best;
}

function splitText(file: string, text: string, expected: string[]): string[][] {
  const start = text.slice(0, 1 << 20);
  const [{ delimiter }] = SEPARATORS.map((delimiter) => {
    const rows = Papa.parse<string[]>(start, { delimiter, newline: '\n', preview: HEADER_ROWS }).data;
    const { at, matches } = findHeader(rows, expected);
    return { delimiter, matches, width: rows[at]?.length ?? 0 };
  }).sort((a, b) => b.matches - a.matches || b.width - a.width) as [
    { delimiter: string; matches: number; width: number },
  ];
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n' });
  if (errors[0]) {
    throw new InputError({
      file,
      row: (errors[0].row ?? 0) + 1,
      cause: 'a cell opens a quotation that does not end with the cell.',
      fix: 'Put the whole cell in quotes and double the quotes inside it, as a spreadsheet does on saving.',
    });
  }
  return data;
}

/** The sheet of a workbook that holds the table. */
async function readSheet(file: string, expected: string[]): Promise<string[][]> {
  const { readWorkbook } = await import('./workbook.ts');
  const ranked = (await readWorkbook(file))
    .map(({ sheet, rows }) => ({ sheet, rows, matches: findHeader(rows, expected).matches }))
    .sort((a, b) => b.matches - a.matches);
  const best = ranked.filter(({ matches }) => matches > 0 && matches === ranked[0]!.matches);
  if (best.length > 1) {
    const cause = `the sheets ${quoteSome(best.map(({ sheet }) => sheet))} all look like the table.`;
    throw new InputError({ file, cause, fix: 'Keep one of them, or save each as a file of its own.' });
  }
  return ranked[0]?.rows ?? [];
}

/**
 * Reads CSV, TSV or xlsx. The header is the row with the most `expected` names, which also settles
 * the separator and the sheet. Cells are trimmed; empty rows and repeated headers are left out.
 */
export async function readTable(file: string, expected: string[], encoding?: string): Promise<Table> {
  if (['xls', 'ods', 'numbers'].includes(extensionOf(file))) {
    throw new InputError({
      file,
      cause: 'this spreadsheet format cannot be read.',
      fix: 'Save it as .xlsx or CSV.',
    });
  }
  const grid =
    extensionOf(file) === 'xlsx'
      ? await readSheet(file, expected)
      : splitText(file, await readText(file, encoding), expected);
  const { at, matches } = findHeader(grid, expected);
  if (matches === 0) {
    const first = grid.find((cells) => cells.some(Boolean));
    throw new InputError({
      file,
      cause: first ? `no header row was found; the file starts with ${quoteSome(first)}.` : 'it is empty.',
      fix: `The header needs a column such as ${quoteSome(expected, 12)}.`,
    });
  }
  const columns = grid[at]!.map(canonical);
  const lastPlaces = new Map(columns.map((name, index) => [name, index]));
  const twice = columns.find((name, index) => name && lastPlaces.get(name) !== index);
  if (twice)
    throw new InputError({
      file,
      row: at + 1,
      cause: `two columns are named "${twice}".`,
      fix: 'Rename one of them.',
    });

  const rows: Table['rows'] = [];
  const problems: Problem[] = [];
  for (let index = at + 1; index < grid.length; index++) {
    const cells = grid[index]!.map((cell) => cell.trim());
    if (!cells.some(Boolean) || columns.every((name, column) => canonical(cells[column] ?? '') === name))
      continue;
    if (cells.slice(columns.length).some(Boolean)) {
      const cause = `it has ${cells.length} cells under a header of ${columns.length}.`;
      problems.push({
        file,
        row: index + 1,
        cause,
        fix: 'Put quotes around any cell that holds the separator.',
      });
    }
    const next = grid[index + 1] ?? [];
    if (
      cells.length < columns.length &&
      next.length < columns.length &&
      cells.length + next.length - 1 === columns.length
    ) {
      problems.push({
        file,
        row: index + 1,
        cause: 'it seems to go on in the next row.',
        fix: 'Put quotes around any cell that holds a line break.',
      });
    }
    rows.push({ row: index + 1, cells });
  }
  if (problems.length > 0) throw new InputError(problems);
  return { file, columns, rows };
}

/** CSV text in which a spreadsheet finds no formula: text that would start one gets a leading apostrophe. */
export function formatCsv(rows: (string | number | undefined)[][]): string {
  const escapeFormulae = /^(?!-?(\d+(\.\d*)?|Inf)$)[=+\-@\t\r]/;
  return rows.length === 0 ? '' : `${Papa.unparse(rows, { newline: '\n', escapeFormulae })}\n`;
}

/** CSV text for a program to read, in which every cell is exactly as given. */
export const formatExactCsv = (rows: (string | number)[][]): string =>
  `${Papa.unparse(rows, { newline: '\n' })}\n`;
