import { randomUUID } from 'node:crypto';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { text } from 'node:stream/consumers';
import { writing } from '../write-errors.ts';
import { cutShort, inputOf, RAGGED, startProgram, undecodable } from './ffmpeg.ts';
import { probeMedia, type Media } from './probe.ts';

/** Silence fills the time before the sound starts and any gap in it, so that every sample keeps its time. */
const ON_THE_CLOCK = 'aresample=16000:async=1:min_hard_comp=0.02:first_pts=0';

/** A picture with no sound gives silence for as long as it lasts. */
function sourceOf({ file, sound, picture }: Media): string[] {
  if (sound) return [...inputOf(file), '-map', `0:${sound.index}`, '-af', ON_THE_CLOCK];
  const seconds = Number.isFinite(picture?.end) ? picture!.end : 0;
  return ['-f', 'lavfi', '-i', 'anullsrc=r=16000:cl=mono', '-t', String(seconds)];
}

/** Writes the first sound track of any file that ffmpeg reads as a 16 kHz WAV file, with all its channels. */
export async function decodeSound(file: string, copy: string): Promise<void> {
  const media = await probeMedia(file);
  await writing(copy, () => mkdir(dirname(copy), { recursive: true, mode: 0o770 }));
  const part = `${copy}.${randomUUID()}.part`;
  const target = ['-c:a', 'pcm_f32le', '-rf64', 'auto', '-f', 'wav', '-progress', 'pipe:1', `file:${part}`];
  try {
    const running = await startProgram('ffmpeg', file, [...sourceOf(media), ...target]);
    const progress = await text(running.output);
    const ending = await running.ending;
    if (ending.failed) throw undecodable(file, ending);
    const seconds = Number(progress.match(/(?<=out_time_us=)\d+/g)?.at(-1) ?? 0) / 1e6;
    const stated = media.sound?.end ?? Infinity;
    if (ending.complaint && stated < Infinity && seconds < stated - RAGGED)
      throw cutShort(file, seconds, stated);
    await writing(copy, () => rename(part, copy));
  } finally {
    await rm(part, { force: true });
  }
}
