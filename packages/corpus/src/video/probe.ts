import { text } from 'node:stream/consumers';
import { inputOf, startProgram, undecodable } from './ffmpeg.ts';

/** Times are seconds on the file's clock, which starts with its first stream, as in a player or ELAN. */
export interface MediaStream {
  index: number;
  start: number;
  /** Infinity if the file does not say, as a browser's recording does not. */
  end: number;
}

/** What a media file holds. */
export interface Media {
  file: string;
  /** The timestamp at which its clock starts. */
  origin: number;
  /** Seconds before a time to which one must seek to be sure of a whole picture. */
  seekLead: number;
  sound?: MediaStream;
  /** `rate` is its mean number of frames a second. */
  picture?: MediaStream & { rate: number };
}

interface Probed {
  index: number;
  codec_type?: string;
  start_time?: string;
  duration?: string;
  avg_frame_rate?: string;
  disposition?: { attached_pic?: number };
}

interface Report {
  streams: Probed[];
  format: { format_name: string; start_time?: string; duration?: string };
}

const USUAL_RATE = 30;

/** Camcorders' MPEG streams have no index, so a seek can land past the keyframe that a picture needs. */
const STREAM_LEAD = 10;

function rateOf({ avg_frame_rate: fraction = '' }: Probed): number {
  const [frames, seconds] = fraction.split('/').map(Number);
  const rate = frames! / seconds!;
  return rate >= 1 && rate < 1000 ? rate : USUAL_RATE;
}

export async function probeMedia(file: string): Promise<Media> {
  const options = ['-show_streams', '-show_format', '-of', 'json', ...inputOf(file)];
  const { output, ending } = await startProgram('ffprobe', file, options);
  const json = await text(output);
  if ((await ending).failed) throw undecodable(file, await ending);
  const { streams, format } = JSON.parse(json) as Report;
  const origin = Number(format.start_time) || 0;

  function timed({ index, start_time, duration }: Probed): MediaStream {
    const start = Math.max(0, Number(start_time) - origin || 0);
    return { index, start, end: start + Number(duration) || Number(format.duration) || Infinity };
  }
  const sound = streams.find(({ codec_type }) => codec_type === 'audio');
  const picture = streams.find(
    ({ codec_type, disposition }) => codec_type === 'video' && !disposition?.attached_pic,
  );
  return {
    file,
    origin,
    seekLead: format.format_name.startsWith('mpeg') ? STREAM_LEAD : 0,
    sound: sound && timed(sound),
    picture: picture && { ...timed(picture), rate: rateOf(picture) },
  };
}
