import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { noisegridCache } from '@noisegrid/encoders';
import { z } from 'zod';
import type { Cue, SpeechModel } from './recogniser.ts';

const cuesSchema = z.array(
  z.object({ text: z.string(), span: z.object({ start: z.number(), end: z.number() }) }),
);

const folderOf = (model: SpeechModel): string => join(noisegridCache(), 'transcripts', model.key);

/** The cues of the window whose samples have this key. A damaged file just misses. */
export async function readCues(model: SpeechModel, key: string): Promise<Cue[] | undefined> {
  try {
    return cuesSchema.parse(JSON.parse(await readFile(join(folderOf(model), `${key}.json`), 'utf8')));
  } catch {
    return undefined;
  }
}

/** Other processes see the whole file or none. */
export async function saveCues(model: SpeechModel, key: string, cues: Cue[]): Promise<void> {
  const folder = folderOf(model);
  // These are people's words, so the folder is the user's alone.
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const draft = join(folder, randomUUID());
  try {
    await writeFile(draft, JSON.stringify(cues), { mode: 0o600 });
    await rename(draft, join(folder, `${key}.json`));
  } finally {
    await rm(draft, { force: true });
  }
}
