import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { InputError } from '../problems.ts';
import { cutShort, inputOf, RAGGED, startProgram, undecodable, type Running } from './ffmpeg.ts';
import type { Media } from './probe.ts';

/** Planar yuv420p, limited range, BT.601: upright, with square pixels and even sides. */
export interface Frame {
  width: number;
  height: number;
  pixels: Uint8Array;
}

/** Frames by number. Frame n is the picture that is on show at n / rate seconds. */
export interface Stretch {
  first: number;
  count: number;
  rate: number;
}

/** What is done to frames before they are read. */
export interface Treatment {
  /** In ffmpeg's syntax. */
  filters: string[];
  /** Then they are compressed with H.264 at this constant rate factor. */
  crf?: number;
}

/** Faster video is read at a whole fraction of its rate. */
const HIGHEST_RATE = 31;

/** The constant rate at which a file's frames are read. */
export function readingRate({ file, picture }: Media): number {
  if (!picture)
    throw new InputError({ file, cause: 'it has no picture.', fix: 'Name it as audio, not as video.' });
  return picture.rate / Math.ceil(picture.rate / HIGHEST_RATE);
}

const SQUARE_PIXELS = 'scale=trunc(iw*sar/2)*2:trunc(ih/2)*2,setsar=1,format=yuv420p';

/** ffmpeg turns a picture upright by itself. */
function decoding(media: Media, { first, count, rate }: Stretch, filters: string[]): string[] {
  const start = first / rate;
  const seek = start > media.seekLead ? ['-noaccurate_seek', '-ss', (start - media.seekLead).toFixed(6)] : [];
  const timing = `setpts=PTS-(${(media.origin + start).toFixed(6)})/TB,fps=${rate}:start_time=0`;
  return [
    ...['-threads', '1', '-filter_threads', '1', '-copyts', ...seek, ...inputOf(media.file)],
    ...['-map', `0:${media.picture!.index}`, '-frames:v', String(count)],
    ...['-vf', [timing, SQUARE_PIXELS, ...filters].join(',')],
  ];
}

const RAW = ['-f', 'yuv4mpegpipe', 'pipe:1'];

/** The programs that give a stretch's frames. The first reads the file, and the last writes the frames. */
async function startDecoding(
  media: Media,
  stretch: Stretch,
  { filters, crf }: Treatment,
): Promise<Running[]> {
  const { file } = media;
  const source = decoding(media, stretch, filters);
  if (crf === undefined) return [await startProgram('ffmpeg', file, [...source, ...RAW])];
  const encoding = ['-c:v', 'libx264', '-preset', 'veryfast', '-threads', '1', '-crf', String(crf)];
  const encoder = await startProgram('ffmpeg', file, [...source, ...encoding, '-f', 'h264', 'pipe:1']);
  const reading = ['-threads', '1', '-f', 'h264', '-i', 'pipe:0'];
  return [encoder, await startProgram('ffmpeg', file, [...reading, ...RAW], encoder.output)];
}

/** Each frame of a YUV4MPEG2 stream follows this mark. */
const MARK = 'FRAME\n'.length;

/** Every frame is in the same buffer. */
async function* parseFrames(stream: Readable): AsyncGenerator<Frame> {
  let header = '';
  let frame: Frame | undefined;
  let marked = Buffer.alloc(0);
  let filled = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    let read = 0;
    if (!frame) {
      read = chunk.indexOf('\n') + 1;
      header += chunk.toString('latin1', 0, read || undefined);
      if (!read) continue;
      const width = Number(/ W(\d+)/.exec(header)![1]);
      const height = Number(/ H(\d+)/.exec(header)![1]);
      marked = Buffer.alloc(MARK + 1.5 * width * height);
      frame = { width, height, pixels: marked.subarray(MARK) };
    }
    while (read < chunk.length) {
      const copied = chunk.copy(marked, filled, read);
      read += copied;
      filled = (filled + copied) % marked.length;
      if (filled === 0) yield frame;
    }
  }
}

/** The frames of a stretch, one at a time and in one buffer. There are fewer if the picture ends first. */
export async function* readFrames(
  media: Media,
  stretch: Stretch,
  treatment: Treatment = { filters: [] },
): AsyncGenerator<Frame> {
  const programs = await startDecoding(media, stretch, treatment);
  let count = 0;
  try {
    for await (const frame of parseFrames(programs.at(-1)!.output)) {
      count++;
      yield frame;
    }
    const ending = await programs[0]!.ending;
    const reached = (stretch.first + count) / stretch.rate;
    const stated = media.picture!.end;
    const isShort = (stretch.count - count) / stretch.rate > RAGGED && stated < Infinity;
    if (ending.complaint && isShort && !/encoder/i.test(ending.complaint))
      throw cutShort(media.file, reached, stated);
    if (ending.failed) throw undecodable(media.file, ending);
  } finally {
    for (const program of programs) program.stop();
  }
}

/** One frame as a JPEG file, after some of ffmpeg's filters. */
export async function readStill(
  media: Media,
  stretch: Omit<Stretch, 'count'>,
  filters: string[],
): Promise<Buffer> {
  const options = [
    ...decoding(media, { ...stretch, count: 1 }, filters),
    '-q:v',
    '4',
    '-pix_fmt',
    'yuvj420p',
  ];
  const { output, ending } = await startProgram('ffmpeg', media.file, [...options, '-f', 'mjpeg', 'pipe:1']);
  const jpeg = await buffer(output);
  if ((await ending).failed) throw undecodable(media.file, await ending);
  return jpeg;
}
