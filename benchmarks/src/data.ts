import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readAudio } from '@noisegrid/corpus';
import { Random } from '@noisegrid/noise';
import { ROOT } from './peer.ts';

/** A path in the folder of real data that docs/validation.md describes. */
export function dataPath(path: string): string {
  const file = resolve(process.env.NOISEGRID_DATA ?? join(ROOT, '..', 'shared', 'data'), path);
  if (!existsSync(file))
    throw new Error(`This suite needs ${path} from the real data. Set NOISEGRID_DATA to its folder.`);
  return file;
}

/** A seeded sample of RAVDESS clips. */
export async function realClips(count: number): Promise<Float32Array[]> {
  const folder = dataPath('ravdess/audio');
  const clips = [];
  for (const name of new Random('clips').shuffle(readdirSync(folder).sort()).slice(0, count))
    clips.push(await readAudio(join(folder, name)));
  return clips;
}
