import { unzipSync, zipSync, type Unzipped } from 'fflate';
import readSheets from 'read-excel-file/node';
import { MAX_BYTES, readBytes } from './files.ts';
import { InputError } from './problems.ts';

/** A sheet is read as a full rectangle. It may have this many empty cells, and more for each that is filled. */
const EMPTY_CELLS = { free: 10e6, perFilled: 50 };

/** The start of a row, or of a cell that holds something. */
const ROW_OR_CELL = /<(?:\w+:)?(?:row\s[^<>]*>|c\s[^<>]*>(?<!\/>)(?!<\/))/g;
const ADDRESS = /\sr=["']([A-Z]*)(\d+)["']/;

const columnNumber = (letters: string): number =>
  letters.split('').reduce((number, letter) => 26 * number + letter.charCodeAt(0) - 64, 0);

/** The XML files of a workbook, unless they inflate past the limit on size. */
function unpack(file: string, bytes: Uint8Array): Unzipped {
  let total = 0;
  return unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(xml|rels)$/.test(name)) return false;
      total += originalSize;
      if (total <= MAX_BYTES) return true;
      throw new InputError({
        file,
        cause: `unpacked, it is over the limit of ${MAX_BYTES / 1e6} MB.`,
        fix: 'Save the table as CSV, or split it into several files.',
      });
    },
  });
}

/** The size of the rectangle that a sheet's cells span, how many are filled, and its far corner. */
function measureSheet(xml: Uint8Array): { area: number; filled: number; corner: string } {
  const text = Buffer.from(xml.buffer, xml.byteOffset, xml.length).toString('latin1');
  let filled = 0;
  let lastRow = 0;
  let lastFilledRow = 0;
  let lastColumn = '';
  for (const [tag] of text.matchAll(ROW_OR_CELL)) {
    const [, column = '', row = 0] = ADDRESS.exec(tag) ?? [];
    lastRow = Math.max(lastRow, Number(row));
    if (!column) continue;
    filled++;
    lastFilledRow = Math.max(lastFilledRow, Number(row));
    if (columnNumber(column) > columnNumber(lastColumn)) lastColumn = column;
  }
  const area = Math.max(lastRow, lastFilledRow * columnNumber(lastColumn));
  return { area, filled, corner: `column ${lastColumn || 'A'} and row ${lastRow}` };
}

function refuseStrayCells(file: string, parts: Unzipped): void {
  let allowance = EMPTY_CELLS.free;
  for (const xml of Object.values(parts)) {
    const { area, filled, corner } = measureSheet(xml);
    allowance += filled * EMPTY_CELLS.perFilled - area;
    if (allowance < 0)
      throw new InputError({
        file,
        cause: `a sheet reaches to ${corner}, but is almost empty.`,
        fix: 'Delete the stray cells far from the table (Ctrl+End goes to the last), or copy the table to a new workbook.',
      });
  }
}

/** Excel keeps a time of day as a date on the first day of its calendar. */
function cellText(cell: unknown): string {
  if (!(cell instanceof Date)) return cell === null ? '' : String(cell as string | number | boolean);
  const seconds = (cell.getTime() - Date.UTC(1899, 11, 30)) / 1000;
  return seconds < 2 * 86_400 ? String(seconds) : cell.toISOString().replace('T00:00:00.000Z', '');
}

/** The sheets of an xlsx file, as text. */
export async function readWorkbook(file: string): Promise<{ sheet: string; rows: string[][] }[]> {
  const bytes = await readBytes(file);
  try {
    const parts = unpack(file, bytes);
    refuseStrayCells(file, parts);
    // The library takes only an archive. One that is not compressed spares it inflating the parts again.
    const sheets = await readSheets(Buffer.from(zipSync(parts, { level: 0 }).buffer));
    return sheets.map(({ sheet, data }) => ({ sheet, rows: data.map((cells) => cells.map(cellText)) }));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError({
      file,
      cause: `it is not a readable workbook (${(error as Error).message}).`,
      fix: 'Save it again as .xlsx or CSV.',
    });
  }
}
