import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readAudio, readTable } from '@noisegrid/corpus';
import type { Scaler } from '@noisegrid/models';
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

/** Some rows of a table as a model's inputs, for a peer. */
export function scaledRows(scaler: Scaler, rows: ArrayLike<number>): Float32Array {
  const values = new Float32Array(rows.length * scaler.width);
  for (let place = 0; place < rows.length; place++) scaler.write(rows[place]!, values, place * scaler.width);
  return values;
}

/** One column of a table. */
export async function columnOf(file: string, name: string): Promise<string[]> {
  const { columns, rows } = await readTable(file, [name]);
  return rows.map(({ cells }) => cells[columns.indexOf(name)]!);
}
