import { canonical, isBlank } from '../cells.ts';
import { SPEAKER_NAMES, TEXT_NAMES } from '../columns.ts';
import { ROLES, type Role } from '../settings.ts';
import type { Table } from '../table.ts';
import { isVideoName } from '../video/extensions.ts';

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
  speaker: SPEAKER_NAMES,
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
  text: TEXT_NAMES,
  asr: ['asr', 'asr_text', 'asr text', 'hypothesis', 'whisper'],
  audio: ['audio', 'wav', 'audio_file', 'audio_path', 'audio file', 'clip'],
  channel: ['channel'],
  video: ['video', 'video_file', 'video_path', 'video file', 'movie', 'mp4'],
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

/** The names by which to find the header of any table that a corpus may hold. */
export const HEADINGS = [...Object.values(ALIASES).flat(), 'name', 'frametime'];

export type Roles = Partial<Record<Role, string>>;

/** The column that seems to play each role. */
export function rolesOf(table: Table): Roles {
  const { columns } = table;
  const roles: Roles = {};
  for (const role of ROLES) {
    const column = ALIASES[role].find((alias) => columns.includes(alias));
    if (column) roles[role] = column;
  }
  const videos = valuesOf([table], roles.video);
  if (!videos.some(isVideoName)) delete roles.video;
  // A file for each row is a clip, and no recording.
  else if (roles.recording === roles.video && new Set(videos).size === videos.length) delete roles.recording;
  return roles;
}

/** The filled cells of a column in some tables, in canonical form. */
export function valuesOf(tables: Table[], column: string | undefined): string[] {
  const cells = tables.flatMap(({ columns, rows }) => {
    const place = column === undefined ? -1 : columns.indexOf(column);
    return rows.map((row) => row.cells[place] ?? '');
  });
  return cells.filter((cell) => !isBlank(cell)).map(canonical);
}
