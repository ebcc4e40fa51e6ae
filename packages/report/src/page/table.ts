import Papa from 'papaparse';
import { element, saveButton, withClass } from './dom.ts';

/** The most columns that fit across a sheet of paper. */
const PRINTED_COLUMNS = 8;

/** Text that a spreadsheet would run as a formula. A plain number is none. */
const FORMULA = /^(?!-?\d+(\.\d+)?$)[=+\-@\t\r]/;

const textsOf = (table: HTMLTableElement): string[][] =>
  Array.from(table.rows, (row) => Array.from(row.cells, (cell) => cell.textContent));

/** A table in the frame that scrolls it. The first row is its header. */
export function tableOf([header = [], ...rows]: string[][]): HTMLElement {
  const rowOf = (texts: string[], kind: 'td' | 'th'): HTMLElement =>
    element('tr', ...texts.map((text) => element(kind, text)));
  const body = element('tbody', ...rows.map((texts) => rowOf(texts, 'td')));
  return withClass('table', element('div', element('table', element('thead', rowOf(header, 'th')), body)));
}

export function saveTableButton(frame: Element, name: string): HTMLElement {
  const table = frame.querySelector('table')!;
  const csv = (): string => Papa.unparse(textsOf(table), { newline: '\n', escapeFormulae: FORMULA });
  // The byte-order mark tells Excel that the file is UTF-8.
  return saveButton(name, 'csv', () => `\uFEFF${csv()}\n`);
}

const hasSecondName = (rows: string[][]): boolean =>
  rows.slice(1).some((row) => /^\p{L}/u.test(row[1] ?? ''));

/** A table that scrolls keeps one column in view: the first, unless the second tells the rows apart better. */
function pinNames(frame: Element): void {
  const rows = textsOf(frame.querySelector('table')!);
  const variety = (column: number): number => new Set(rows.map((row) => row[column])).size;
  frame.classList.toggle('named-second', hasSecondName(rows) && variety(1) > variety(0));
}

/** Pins the names of each table of the page, and gives it a button that saves it under the name of its heading. */
export function offerTables(): void {
  let heading = '';
  for (const node of document.querySelectorAll('h1, h2, h3, summary, .table')) {
    if (node.matches('.table')) {
      pinNames(node);
      node.after(saveTableButton(node, heading));
    } else heading = node.textContent;
  }
}

/** A wide table as several narrow ones, each with the columns that name the rows. */
function piecesOf(rows: string[][]): string[][][] {
  const names = hasSecondName(rows) ? 2 : 1;
  const rest = rows[0]!.length - names;
  const count = Math.ceil(rest / (PRINTED_COLUMNS - names));
  const size = Math.ceil(rest / count);
  return Array.from({ length: count }, (_, piece) => {
    const start = names + piece * size;
    return rows.map((row) => [...row.slice(0, names), ...row.slice(start, start + size)]);
  });
}

/** Paper cannot unfold or scroll, so while it prints the page opens what is folded and splits what is wide. */
export function printEverything(): void {
  const undo: (() => void)[] = [];
  addEventListener('beforeprint', () => {
    for (const details of document.querySelectorAll<HTMLDetailsElement>('details:not([open])')) {
      details.open = true;
      undo.push(() => (details.open = false));
    }
    for (const frame of document.querySelectorAll('.table')) {
      const rows = textsOf(frame.querySelector('table')!);
      if (rows[0]!.length <= PRINTED_COLUMNS) continue;
      const pieces = element('div', ...piecesOf(rows).map(tableOf));
      frame.replaceWith(pieces);
      undo.push(() => pieces.replaceWith(frame));
    }
  });
  addEventListener('afterprint', () => {
    for (const step of undo.splice(0)) step();
  });
}
