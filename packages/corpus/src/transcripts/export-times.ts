import { parseNumber, parseTime } from '../cells.ts';
import type { Span } from '../corpus.ts';
import { InputError } from '../problems.ts';

/** ELAN writes begin, end and duration, each in every ticked format, in this order. */
const FORMATS = ['clock', 'seconds', 'milliseconds', 'frames'] as const;
type Format = (typeof FORMATS)[number];
type Quantity = 'begin' | 'end' | 'duration';

const HEADING = /^(.+) - (hh:mm:ss\.ms|ss\.msec|msec|pal|pal-50|ntsc)$/i;
const FORMAT_OF: Record<string, Format> = {
  'hh:mm:ss.ms': 'clock',
  'ss.msec': 'seconds',
  msec: 'milliseconds',
};
const FRAME_RATES: Record<string, number> = { pal: 25, 'pal-50': 50, ntsc: 30_000 / 1001 };
const QUANTITY_OF: Record<string, Quantity> = {
  'begin time': 'begin',
  'end time': 'end',
  duration: 'duration',
};

/** Where an export keeps its times. */
export interface TimeColumns {
  /** The first column of times, and the first column after them. */
  first: number;
  after: number;
  /** The columns of one format, one for each quantity. */
  places: number[];
  format: Format;
  frameRate?: number;
  /** Known from a header in English. */
  quantities?: Quantity[];
}

/** The time columns that a header names. */
export function headedTimes(header: string[]): TimeColumns | undefined {
  const headings = header.flatMap((cell, place) => {
    const [, quantity, unit] = HEADING.exec(cell.toLowerCase()) ?? [];
    return unit ? [{ place, quantity: QUANTITY_OF[quantity!], unit }] : [];
  });
  if (!headings[0]) return undefined;
  // A spreadsheet rounds clock times on saving, so plain numbers go first.
  const unit =
    ['msec', 'ss.msec'].find((name) => headings.some((heading) => heading.unit === name)) ?? headings[0].unit;
  const chosen = headings.filter((heading) => heading.unit === unit);
  const quantities = chosen.flatMap(({ quantity }) => quantity ?? []);
  return {
    first: headings[0].place,
    after: headings.at(-1)!.place + 1,
    places: chosen.map(({ place }) => place),
    format: FORMAT_OF[unit] ?? 'frames',
    frameRate: FRAME_RATES[unit],
    quantities: quantities.length === chosen.length ? quantities : undefined,
  };
}

function formatOf(cells: string[]): Format | undefined {
  const mostly = (pattern: RegExp): boolean =>
    cells.filter((cell) => pattern.test(cell)).length > cells.length / 2;
  if (mostly(/^\d+:\d\d:\d\d:\d\d$/)) return 'frames';
  if (mostly(/^(\d+:)?\d+:\d\d([.,]\d+)?$/)) return 'clock';
  if (!mostly(/^\d+([.,]\d+)?$/)) return undefined;
  return cells.some((cell) => /^\d+[.,]\d+$/.test(cell)) ? 'seconds' : 'milliseconds';
}

/** The time columns of rows with no header: after a tier and a participant, if any, and before the text. */
export function unheadedTimes(rows: string[][]): TimeColumns | undefined {
  const width = Math.min(16, Math.max(...rows.map(({ length }) => length)));
  const formats = Array.from({ length: width }, (_, place) =>
    formatOf(rows.map((cells) => cells[place] ?? '')),
  );
  // The times end where the text starts, so a participant's number before them is not taken for one.
  const after = formats.findIndex(
    (format, place) => !format && place >= 2 && formats[place - 1] && formats[place - 2],
  );
  for (let first = 0; first <= Math.min(2, after - 2); first++) {
    const run = formats.slice(first, after);
    const ticked = FORMATS.filter((format) => run.includes(format));
    const repeats = run.length / ticked.length;
    if (![2, 3].includes(repeats) || run.some((format, place) => format !== ticked[place % ticked.length]))
      continue;
    const format = ticked.find((name) => name === 'seconds' || name === 'milliseconds') ?? ticked[0]!;
    const places = [...formats.keys()].filter(
      (place) => place >= first && place < after && formats[place] === format,
    );
    return { first, after, places, format };
  }
  return undefined;
}

function secondsOf(cell: string, { format, frameRate }: TimeColumns): number {
  if (format === 'milliseconds') return parseNumber(cell) / 1000;
  if (format !== 'frames') return parseTime(cell);
  const [, clock = '', frame] = /^(.*):(\d+)$/.exec(cell) ?? [];
  return parseTime(clock) + Number(frame) / frameRate!;
}

/** Unnamed times are begin and end, unless the second is mostly the smaller: then it is the duration. */
function guessQuantities(times: number[][]): Quantity[] {
  const backwards = times.filter(([first, second]) => second! < first!);
  return times[0]?.length === 2 && backwards.length >= times.length / 2
    ? ['begin', 'duration']
    : ['begin', 'end', 'duration'];
}

/** The span of each row, from any two of begin, end and duration. */
export function spansOf(
  file: string,
  rows: { row: number; cells: string[] }[],
  columns: TimeColumns,
): Span[] {
  const fix = 'Export it again with Begin Time, End Time and ss.msec ticked, or name the .eaf file.';
  if (columns.places.length < 2)
    throw new InputError({ file, cause: 'it has only one time for each annotation.', fix });
  if (columns.format === 'frames' && !columns.frameRate)
    throw new InputError({ file, cause: 'its times are in frames, and it does not say at what rate.', fix });
  const times = rows.map(({ cells }) =>
    columns.places.map((place) => secondsOf(cells[place] ?? '', columns)),
  );
  const quantities = columns.quantities ?? guessQuantities(times);
  return times.map((values, index) => {
    const valueOf = (quantity: Quantity): number | undefined => values[quantities.indexOf(quantity)];
    const start = valueOf('begin') ?? valueOf('end')! - valueOf('duration')!;
    const end = valueOf('end') ?? start + valueOf('duration')!;
    if (start >= 0 && end >= start) return { start: Number(start.toFixed(3)), end: Number(end.toFixed(3)) };
    const { row, cells } = rows[index]!;
    const written = JSON.stringify(columns.places.map((place) => cells[place] ?? ''));
    throw new InputError({ file, row, cause: `${written} are not the times of an annotation.`, fix });
  });
}
