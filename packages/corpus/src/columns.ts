import { canonical } from './cells.ts';
import type { CorpusSettings, Role } from './settings.ts';

export type Columns = CorpusSettings['columns'];

/** The columns that play a role, each with the pattern that picks a part of its cells. Only labels can have several. */
export function columnsOf(role: Role, columns: Columns): { name: string; pattern?: RegExp }[] {
  return [columns?.[role] ?? role].flat().map((column) => {
    if (typeof column === 'string') return { name: canonical(column) };
    return { name: canonical(column.from), pattern: new RegExp(column.match, 'i') };
  });
}

/** What people call the column or tier that says who speaks, likeliest first. */
export const SPEAKER_NAMES = [
  'speaker',
  'participant',
  'student',
  'child',
  'learner',
  'speaker_id',
  'who',
  'talker',
];

/** What people call the column or tier that holds the talk, likeliest first. */
export const TEXT_NAMES = [
  'text',
  'transcript',
  'transcription',
  'utterance',
  'sentence',
  'content',
  'words',
  'speech',
];
