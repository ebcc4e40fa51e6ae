import Papa from 'papaparse';
import { canonical } from '../cells.ts';
import { TEXT_NAMES } from '../columns.ts';
import { groupBy } from '../corpus.ts';
import { extensionOf, readText, stemOf } from '../files.ts';
import { InputError } from '../problems.ts';
import { HEADER_ROWS, SEPARATORS, type Table } from '../table.ts';
import { headedTimes, spansOf, unheadedTimes, type TimeColumns } from './export-times.ts';
import type { Annotation, Transcript } from './tier.ts';

/** ELAN's delimited text, as tiers. With a header it is a table too, to which `start` and `end` are added. */
export interface ElanExport {
  transcripts: Transcript[];
  table?: Table;
}

interface Line {
  row: number;
  cells: string[];
  /** The ELAN file that it came from, in an export of several. */
  recording?: string;
}

type Entry = Annotation & { recording?: string; tier: string; speaker?: string };

const ROW_OWNERS = new Set(['speaker', 'participant', 'who', 'tier', 'group', 'pair', 'id']);

const isTime = (cell: string): boolean => /^\d[\d:.,]*$/.test(cell);
const isElanFile = (cell: string): boolean => /\.eaf$/i.test(cell);

/** ELAN quotes nothing between tabs, so a quotation mark there is text unless a spreadsheet put it round the cell. */
function splitCells(text: string, delimiter: string): string[][] {
  if (delimiter !== '\t') return Papa.parse<string[]>(text, { delimiter, newline: '\n' }).data;
  const unquote = (cell: string): string =>
    /^"((?:[^"]|"")*)"$/.exec(cell)?.[1]!.replaceAll('""', '"') ?? cell;
  return text.split('\n').map((line) => line.split('\t').map(unquote));
}

/** The lines that hold data. Others name the linked media, or the ELAN file whose annotations follow. */
function linesOf(text: string, delimiter: string): Line[] {
  const lines: Line[] = [];
  let heading: string | undefined;
  for (const [index, written] of splitCells(text, delimiter).entries()) {
    const cells = written.map((cell) => cell.replaceAll(/\s+/g, ' ').trim());
    const filled = cells.filter(Boolean);
    const source = filled.find(isElanFile);
    const recording = source && stemOf(source.replace(/^#/, ''));
    if (filled.length > 1) lines.push({ row: index + 1, cells, recording: recording ?? heading });
    else heading = recording ?? heading;
  }
  return lines;
}

/** With "repeat values" ticked, an utterance is written again beside each shorter annotation that it spans. */
function joinRepeats(entries: Entry[]): Annotation[] {
  const joined: Annotation[] = [];
  for (const { span, text, row } of entries) {
    const last = joined.at(-1);
    const repeats =
      last?.text === text &&
      text.includes(' ') &&
      span.start >= last.span.start &&
      span.start <= last.span.end;
    if (repeats) last.span = { start: last.span.start, end: Math.max(last.span.end, span.end) };
    else joined.push({ span, text, row });
  }
  return joined;
}

function transcriptsOf(file: string, entries: Entry[], tidy: (tier: Entry[]) => Annotation[]): Transcript[] {
  const filled = entries.filter(({ text }) => text);
  return Array.from(
    groupBy(filled, ({ recording }) => recording),
    ([recording, members]) => ({
      file,
      recording,
      tiers: Array.from(
        groupBy(members, ({ tier }) => tier),
        ([name, tier]) => {
          const speaker = tier[0]!.speaker || (TEXT_NAMES.includes(canonical(name)) ? undefined : name);
          return { name, speaker, annotations: tidy(tier) };
        },
      ),
    }),
  );
}

/** The layout with a line for each annotation: tier, participant, times, text. */
function readByLine(file: string, lines: Line[], times: TimeColumns): ElanExport {
  const spans = spansOf(file, lines, times);
  const entries = lines.map(({ row, cells, recording }, index) => {
    const [tier = '', speaker] = cells.slice(0, times.first);
    return { row, recording, tier, speaker, span: spans[index]!, text: cells[times.after] ?? '' };
  });
  return { transcripts: transcriptsOf(file, entries, (tier) => tier) };
}

/** The layout with a header and a column for each tier. */
function readByColumn(file: string, header: Line, lines: Line[]): ElanExport {
  const times = headedTimes(header.cells)!;
  const below = lines.filter(({ row, cells }) => row > header.row && !headedTimes(cells));
  const overfull = below.find(({ cells }) => cells.slice(header.cells.length).some(Boolean));
  if (overfull)
    throw new InputError({
      file,
      row: overfull.row,
      cause: 'it has more cells than the header.',
      fix: 'Export it again, or name the .eaf file.',
    });
  const spans = spansOf(file, below, times);
  const tierPlaces = [...header.cells.keys()].filter(
    (place) =>
      !headedTimes([header.cells[place]!]) && !below.some(({ cells }) => isElanFile(cells[place] ?? '')),
  );
  const entries = below.flatMap(({ row, cells, recording }, index) =>
    tierPlaces.map((place) => ({
      row,
      recording,
      tier: header.cells[place]!,
      span: spans[index]!,
      text: cells[place] ?? '',
    })),
  );

  const named = below.some(({ recording }) => recording);
  const written = header.cells.map(canonical);
  const rows = below.map(({ row, cells, recording = '' }, index) => {
    const { start, end } = spans[index]!;
    return { row, cells: [String(start), String(end), ...(named ? [recording] : []), ...cells] };
  });
  const table = { file, columns: ['start', 'end', ...(named ? ['recording'] : []), ...written], rows };
  // A column that says on every row whose it is makes the rows utterances, and the other columns no tiers.
  const ownsRows = written.some(
    (name, place) => ROW_OWNERS.has(name) && below.every(({ cells }) => cells[place]),
  );
  return { table, transcripts: ownsRows ? [] : transcriptsOf(file, entries, joinRepeats) };
}

/** Reads what ELAN exports as "Tab-delimited Text", in either layout. Any other file gives undefined. */
export async function readElanExport(file: string, encoding?: string): Promise<ElanExport | undefined> {
  if (!['txt', 'tsv', 'csv'].includes(extensionOf(file))) return undefined;
  const text = await readText(file, encoding);
  const opening = text.split('\n', HEADER_ROWS).join('\n');
  for (const delimiter of new Set(['\t', ...SEPARATORS])) {
    const sample = linesOf(opening, delimiter);
    const header = sample.find(({ cells }) => headedTimes(cells));
    if (header) return readByColumn(file, header, linesOf(text, delimiter));
    // A table starts with its header, which holds no times.
    if (!sample[0] || sample[0].cells.filter(isTime).length < 2) continue;
    const lines = linesOf(text, delimiter);
    const times = unheadedTimes(lines.slice(0, 1000).map(({ cells }) => cells));
    if (times && isTime(sample[0].cells[times.first] ?? '')) return readByLine(file, lines, times);
  }
  return undefined;
}
