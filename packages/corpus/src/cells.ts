/** The form in which names are compared: "Conflict " is "conflict", and a spreadsheet's "1.0" is "1". */
export const canonical = (value: string | number | boolean): string =>
  String(value)
    .normalize('NFC')
    .replaceAll(/\s+/g, ' ')
    .trim()
    .toLowerCase()
    .replace(/^(-?\d+)[.,]0+$/, '$1');

/** Empty, or one of the marks that R, pandas, SQL and Excel write for a missing value. */
export const isBlank = (cell: string): boolean => /^(|NA|#?N\/A|n\/a|NaN|nan|NULL|null|<NA>)$/.test(cell);

/** A number with a decimal point or comma, and thousands separators where both occur. NaN if it is none. */
export function parseNumber(cell: string): number {
  let text = cell.replace('−', '-');
  if (/^-?\d{1,3}(,\d{3})+\.\d+$/.test(text)) text = text.replaceAll(',', '');
  else if (/^-?\d{1,3}([.\s]\d{3})+,\d+$/.test(text)) text = text.replaceAll(/[.\s]/g, '');
  text = text.replace(',', '.');
  return /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text) : NaN;
}

/** Seconds from `62.5`, `62,5`, `62.5 s`, `1:02.5` or `00:01:02,500`. NaN if it is no time. */
export function parseTime(cell: string): number {
  const clock = /^(-)?(?:(\d+):)?(\d+):([0-5]?\d(?:[.,]\d+)?)$/.exec(cell);
  if (!clock) return parseNumber(cell.replace(/\s*(s|secs?|seconds)$/i, ''));
  const [, minus, hours = '0', minutes, seconds] = clock;
  const total = Number(hours) * 3600 + Number(minutes) * 60 + parseNumber(seconds!);
  // Rounded so that every spelling of a time gives the same double.
  return (minus ? -1 : 1) * Number(total.toFixed(9));
}

/** True for a cell such as "1,234" in a column whose other cells show that the comma is no decimal mark. */
export const hasDoubtfulComma = (cell: string, columnHasPoints: boolean): boolean =>
  columnHasPoints && /^-?[1-9]\d{0,2},\d{3}$/.test(cell);
