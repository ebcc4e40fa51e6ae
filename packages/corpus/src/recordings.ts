import { dirname } from 'node:path';
import { canonical, isBlank, parseNumber, parseTime } from './cells.ts';
import { resolvePath } from './files.ts';
import { InputError, quoteSome, type Place } from './problems.ts';
import type { CorpusSettings } from './settings.ts';
import { readTable } from './table.ts';

/** A row of the recordings table. */
export interface Recording extends Place {
  group?: string;
  audio?: string;
  video?: string;
  openface?: string;
  /** Seconds to add to an audio time to get the video time. */
  offset?: number;
  /** Speakers by seat, from image left. */
  seats: string[];
  /** Audio channel by speaker, from 1. */
  channels: Map<string, number>;
}

const SEAT = /^(left|middle|right|seat\d+)$/;
const KNOWN = /^(recording|group|audio|video|openface|offset|(left|middle|right|seat\d+)(_channel)?)$/;

/** Orders seats from image left. */
export const seatRank = (seat: string | number): number =>
  ({ left: 0, middle: 1.5, right: 1e6 })[seat] ?? Number(String(seat).replace('seat', ''));

export function parseChannel(cell: string, place: Place): number {
  const channel = { left: 1, l: 1, right: 2, r: 2 }[canonical(cell)] ?? parseNumber(cell);
  if (Number.isInteger(channel) && channel >= 1) return channel;
  throw new InputError({
    ...place,
    cause: `channel "${cell}" is not a channel number.`,
    fix: 'Channels count from 1.',
  });
}

function parseRecording(cells: Record<string, string>, folder: string, place: Place): Recording {
  const path = (cell = ''): string | undefined => (isBlank(cell) ? undefined : resolvePath(folder, cell));
  const offset = isBlank(cells.offset ?? '') ? undefined : parseTime(cells.offset!);
  if (offset !== undefined && !Number.isFinite(offset)) {
    throw new InputError({
      ...place,
      cause: `offset "${cells.offset}" is not a time.`,
      fix: 'Give video time minus audio time, in seconds.',
    });
  }
  const seats = Object.keys(cells)
    .filter((name) => SEAT.test(name) && cells[name])
    .sort((a, b) => seatRank(a) - seatRank(b));
  const speakers = seats.map((seat) => canonical(cells[seat]!));
  if (new Set(speakers).size < speakers.length) {
    throw new InputError({
      ...place,
      cause: 'one speaker has two seats.',
      fix: 'Split the recording where they change places.',
    });
  }
  const channels = seats.flatMap((seat, at) => {
    const cell = cells[`${seat}_channel`];
    return cell ? [[speakers[at]!, parseChannel(cell, place)] as const] : [];
  });
  const group = cells.group ? canonical(cells.group) : undefined;
  return {
    ...place,
    group,
    audio: path(cells.audio),
    video: path(cells.video),
    openface: path(cells.openface),
    offset,
    seats: speakers,
    channels: new Map(channels),
  };
}

/** The recordings of a study by canonical name, from its table or its own list. */
export async function readRecordings(
  { recordings = [], encoding }: CorpusSettings,
  folder: string,
): Promise<Map<string, Recording>> {
  let rows: { cells: Record<string, string>; place: Place }[];
  if (typeof recordings === 'string') {
    const file = resolvePath(folder, recordings);
    const table = await readTable(file, ['recording', 'group', 'audio', 'video', 'openface'], encoding);
    rows = table.rows.map(({ row, cells }) => ({
      place: { file, row },
      cells: Object.fromEntries(table.columns.map((name, at) => [name, cells[at] ?? ''])),
    }));
  } else {
    rows = recordings.map((entry) => ({
      place: {},
      cells: Object.fromEntries(
        Object.entries(entry).map(([name, value]) => [canonical(name), String(value)]),
      ),
    }));
    const unknown = new Set(
      rows.flatMap(({ cells }) => Object.keys(cells)).filter((name) => !KNOWN.test(name)),
    );
    if (unknown.size > 0) {
      throw new InputError({
        cause: `corpus.recordings has the unknown key ${quoteSome(unknown)}.`,
        fix: 'The keys are recording, group, audio, video, openface, offset, left, right, left_channel and right_channel.',
      });
    }
  }

  const all = new Map<string, Recording>();
  for (const { cells, place } of rows) {
    const name = canonical(cells.recording ?? cells.group ?? '');
    if (!name || all.has(name)) {
      const cause = name ? `the recording "${name}" is listed twice.` : 'a recording has no name.';
      throw new InputError({ ...place, cause, fix: 'Give each one row, with its name under "recording".' });
    }
    all.set(name, parseRecording(cells, place.file ? dirname(place.file) : folder, place));
  }
  return all;
}
