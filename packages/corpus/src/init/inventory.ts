import { resolve } from 'node:path';
import { glob } from 'tinyglobby';
import { parseNumber } from '../cells.ts';
import { extensionOf } from '../files.ts';
import { readOpenFaceHeader } from '../openface.ts';
import { InputError, Log } from '../problems.ts';
import { readTable, type Table } from '../table.ts';
import { readElanExport } from '../transcripts/elan-export.ts';
import type { Tier } from '../transcripts/tier.ts';
import { isTranscript, readTiers } from '../transcripts/transcript.ts';
import { isRecogniserOutput } from '../transcripts/whisper.ts';
import { readSegments } from '../utterance-rows.ts';
import { isAudioName, isVideoName } from '../video/extensions.ts';
import { HEADINGS, rolesOf, type Roles } from './roles.ts';

const MAX_FILES = 500_000;
const TABLES = ['csv', 'tsv', 'xlsx', 'xls', 'ods', 'txt'];

export type FoundTable = Table & { roles: Roles };

export interface FoundTranscript {
  file: string;
  /** ELAN and Praat files, ELAN's exports, captions, or what only a recogniser writes. */
  kind: 'annotations' | 'export' | 'captions' | 'recognised';
  tiers: Tier[];
}

/** A folder's files, sorted by what they seem to be. */
export interface Inventory {
  folder: string;
  audio: string[];
  video: string[];
  openface: string[];
  transcripts: FoundTranscript[];
  tables: FoundTable[];
  /** Tables of numbers by id, and .npy files. */
  features: string[];
  /** Files of a known kind that could not be read. */
  log: Log;
}

function isNumeric({ columns, rows }: Table): boolean {
  const numbers = rows[0]?.cells.filter((cell) => !Number.isNaN(parseNumber(cell))) ?? [];
  return columns.length > 5 && numbers.length >= columns.length - 2;
}

async function addTable(file: string, found: Inventory): Promise<void> {
  const exported = await readElanExport(file);
  const tiers = exported?.transcripts.flatMap((transcript) => transcript.tiers) ?? [];
  if (tiers.length > 0) {
    found.transcripts.push({ file, kind: 'export', tiers });
    return;
  }
  const table = exported?.table ?? (await readTable(file, HEADINGS));
  const roles = rolesOf(table);
  if (!roles.text && !roles.label && !roles.speaker && isNumeric(table)) found.features.push(file);
  else found.tables.push({ ...table, roles });
}

async function addFile(file: string, found: Inventory): Promise<void> {
  const extension = extensionOf(file);
  if (isAudioName(file)) found.audio.push(file);
  else if (isVideoName(file)) found.video.push(file);
  else if (extension === 'npy') found.features.push(file);
  else if (extension === 'csv' && (await readOpenFaceHeader(file).catch(() => undefined)))
    found.openface.push(file);
  else if (await isRecogniserOutput(file)) {
    const tiers = (await readSegments(file)) ?? (await readTiers(file));
    found.transcripts.push({ file, kind: 'recognised', tiers });
  } else if (isTranscript(file) && extension !== 'json') {
    const kind = ['eaf', 'textgrid'].includes(extension) ? 'annotations' : 'captions';
    found.transcripts.push({ file, kind, tiers: await readTiers(file) });
  } else if (TABLES.includes(extension)) await addTable(file, found);
}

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
    folder,
    audio: [],
    video: [],
    openface: [],
    transcripts: [],
    tables: [],
    features: [],
    log: new Log(),
  };
  for (const file of files) {
    // Most .txt files are notes, so one that cannot be read is no problem.
    const log = extensionOf(file) === 'txt' ? new Log() : found.log;
    await log.attempt(() => addFile(file, found));
  }
  return found;
}
