import { hash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { hashFile } from '@noisegrid/corpus';
import type { StudySettings } from './schema.ts';

type ExternalSettings = NonNullable<StudySettings['external']>[string];

/** A model of the user's that a command runs. */
export interface ExternalModel extends ExternalSettings {
  /** Where the command runs. */
  folder: string;
  /** The SHA-256 of each file that the command names. */
  files: { file: string; hash: string }[];
  /** Stands for the command and those files' contents. */
  hash: string;
}

async function isFile(path: string): Promise<boolean> {
  const found = await stat(path).catch(() => undefined);
  return found?.isFile() ?? false;
}

export async function resolveExternal(settings: ExternalSettings, folder: string): Promise<ExternalModel> {
  const files: ExternalModel['files'] = [];
  for (const word of settings.command) {
    const file = resolve(folder, word.replace(/^-[\w-]+=/, ''));
    if (await isFile(file)) files.push({ file, hash: await hashFile(file) });
  }
  const contents = files.map((file) => file.hash);
  return { ...settings, folder, files, hash: hash('sha256', JSON.stringify([settings, contents])) };
}
