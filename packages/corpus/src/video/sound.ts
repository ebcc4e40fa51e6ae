import { randomUUID } from 'node:crypto';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { text } from 'node:stream/consumers';
import { writing } from '../write-errors.ts';
import { cutShort, inputOf, RAGGED, startProgram, undecodable, type Ending } from './ffmpeg.ts';
import { probeMedia } from './probe.ts';

/** Silence fills the time before the sound starts and any gap in it, so that every sample keeps its time. */
const ON_THE_CLOCK = 'aresample=16000:async=1:min_hard_comp=0.02:first_pts=0';

/** Returns how ffmpeg ended, and how many seconds it wrote. */
async function writeWav(file: string, source: string[], wav: string): Promise<Ending & { seconds: number }> {
  const target = [
    '-c:a',
    'pcm_f32le',
    '-rf64',
    'auto',
    '-f',
    'wav',
    '-progress',
    'pipe:1',
    '-y',
    `file:${wav}`,
  ];
  const { output, ending } = await startProgram('ffmpeg', file, [...source, ...target]);
  const progress = await text(output);
  const microseconds = Number(progress.match(/(?<=out_time_us=)\d+/g)?.at(-1) ?? 0);
  return { ...(await ending), seconds: microseconds / 1e6 };
}

/** A picture with no sound gives silence for as long as it lasts. */
async function writeSound(file: string, wav: string): Promise<void> {
  const written = await writeWav(file, [...inputOf(file), '-map', '0:a:0', '-af', ON_THE_CLOCK], wav);
  if (!written.failed && !written.complaint) return;
  const { sound, picture } = await probeMedia(file);
  if (!sound && picture && picture.end < Infinity) {
    await writeWav(file, ['-f', 'lavfi', '-i', 'anullsrc=r=16000:cl=mono', '-t', String(picture.end)], wav);
    return;
  }
  if (written.failed || !sound) throw undecodable(file, written);
  if (sound.end < Infinity && written.seconds < sound.end - RAGGED)
    throw cutShort(file, written.seconds, sound.end);
}

/** Writes the first sound track of any file that ffmpeg reads as a 16 kHz WAV file, with all its channels. */
export async function decodeSound(file: string, copy: string): Promise<void> {
  await writing(copy, () => mkdir(dirname(copy), { recursive: true, mode: 0o700 }));
  const part = `${copy}.${randomUUID()}.part`;
  try {
    await writeSound(file, part);
    await writing(copy, () => rename(part, copy));
  } finally {
    await rm(part, { force: true });
  }
}
