import { resolve } from 'node:path';
import { glob } from 'tinyglobby';
import { parseNumber } from '../cells.ts';
import { extensionOf } from '../files.ts';
import { readOpenFaceHeader } from '../openface.ts';
import { InputError, Log } from '../problems.ts';
import type { Role } from '../settings.ts';
import { readTable, type Table } from '../table.ts';
import type { Tier } from '../transcripts/tier.ts';
import { isTranscript, readTiers } from '../transcripts/transcript.ts';

const MAX_FILES = 500_000;

/** What people call each column, likeliest first. */
const ALIASES: Record<Role, string[]> = {
  id: ['id', 'utterance_id', 'utterance id', 'utt_id', 'uid', 'clip_id', 'segment_id', 'turn_id'],
  group: [
    'group',
    'pair',
    'dyad',
    'team',
    'group_id',
    'group id',
    'pair_id',
    'pair id',
    'dyad_id',
    'team_id',
    'meeting',
    'family',
    'couple',
  ],
  recording: ['recording', 'session', 'recording_id', 'session_id', 'lesson', 'video'],
  speaker: ['speaker', 'participant', 'student', 'child', 'learner', 'speaker_id', 'who', 'talker'],
  label: [
    'label',
    'code',
    'class',
    'tag',
    'category',
    'annotation',
    'dialogue_act',
    'dialogue act',
    'act',
    'emotion',
    'state',
    'proxy_label',
  ],
  text: ['text', 'transcript', 'transcription', 'utterance', 'sentence', 'content', 'words', 'speech'],
  asr: ['asr', 'asr_text', 'asr text', 'hypothesis', 'whisper'],
  audio: ['audio', 'wav', 'audio_file', 'audio_path', 'audio file', 'clip'],
  channel: ['channel'],
  openface: ['openface', 'openface_file'],
  start: [
    'start',
    'start_time',
    'start time',
    'begin',
    'begin time',
    'onset',
    'start (s)',
    'start_s',
    'from',
    'tmin',
  ],
  end: ['end', 'end_time', 'end time', 'stop', 'end (s)', 'end_s', 'to', 'tmax'],
};

export type FoundTable = Table & { roles: Partial<Record<Role, string>> };

/** A folder's files, sorted by what they seem to be. */
export interface Inventory {
  audio: string[];
  /** Video, and audio in formats that cannot be read. */
  unreadableMedia: string[];
  openface: string[];
  /** ELAN and Praat files, which people write. */
  annotations: { file: string; tiers: Tier[] }[];
  /** Captions and Whisper's JSON, which are often a recogniser's. */
  captions: string[];
  tables: FoundTable[];
  /** Tables of numbers by id, and .npy files. */
  features: string[];
  /** Files of a known kind that could not be read. */
  log: Log;
}

const isNumeric = ({ columns, rows }: Table): boolean =>
  columns.length > 5 &&
  rows.length > 0 &&
  rows[0]!.cells.filter((cell) => !Number.isNaN(parseNumber(cell))).length >= columns.length - 2;

export async function takeInventory(folder: string): Promise<Inventory> {
  const ignore = ['**/node_modules/**', '**/noisegrid-runs/**', '**/~$*', '**/__MACOSX/**'];
  const files = (await glob('**', { cwd: folder, ignore })).sort().map((file) => resolve(folder, file));
  if (files.length > MAX_FILES)
    throw new InputError({
      file: folder,
      cause: `it holds over ${MAX_FILES.toLocaleString('en')} files.`,
      fix: "Name the corpus's own folder.",
    });
  const found: Inventory = {
    audio: [],
    unreadableMedia: [],
    openface: [],
    annotations: [],
    captions: [],
    tables: [],
    features: [],
    log: new Log(),
  };
  const names = [...Object.values(ALIASES).flat(), 'name', 'frametime'];

  for (const file of files) {
    const extension = extensionOf(file);
    if (['wav', 'flac', 'mp3', 'ogg'].includes(extension)) found.audio.push(file);
    else if (['mp4', 'm4a', 'mov', 'avi', 'mkv', 'webm', 'wma', 'aac', 'opus', 'aiff'].includes(extension))
      found.unreadableMedia.push(file);
    else if (extension === 'npy') found.features.push(file);
    else if (extension === 'csv' && (await readOpenFaceHeader(file).catch(() => undefined)))
      found.openface.push(file);
    else if (isTranscript(file)) {
      // Any other program's JSON is none of our business.
      const tiers = await (extension === 'json' ? new Log() : found.log).attempt(() => readTiers(file));
      if (tiers && ['eaf', 'textgrid'].includes(extension)) found.annotations.push({ file, tiers });
      else if (tiers) found.captions.push(file);
    } else if (['csv', 'tsv', 'xlsx', 'xls', 'ods', 'txt'].includes(extension)) {
      const table = await (extension === 'txt' ? new Log() : found.log).attempt(() => readTable(file, names));
      if (!table) continue;
      const roles = Object.entries(ALIASES).flatMap(([role, aliases]) =>
        aliases
          .filter((alias) => table.columns.includes(alias))
          .slice(0, 1)
          .map((alias) => [role, alias]),
      );
      const own: FoundTable = { ...table, roles: Object.fromEntries(roles) as FoundTable['roles'] };
      if (!own.roles.text && !own.roles.label && isNumeric(table)) found.features.push(file);
      else if (roles.length > 1) found.tables.push(own);
    }
  }
  return found;
}
