import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import {
  FACE_COLUMNS,
  isCutAlready,
  median,
  probeMedia,
  readFrames,
  readingRate,
  writing,
  type Excerpt,
  type Media,
  type Span,
  type Stretch,
  type Treatment,
} from '@noisegrid/corpus';
import { cameraFilters, Random, type Camera } from '@noisegrid/noise';
import { saveFile, type Job } from '@noisegrid/tasks';
import { followFaces, type Face, type TrackerFiles } from '@noisegrid/tracker';
import type { TrackedReel } from '../survey/tracking.ts';

/** Some utterances of one video, to be tracked into one file. */
export interface Reel {
  video: string;
  excerpts: Omit<Excerpt, 'file'>[];
  /** How many faces to expect. */
  people: number;
  tracker: TrackerFiles;
  /** With the usual width of a face in the video as it is. */
  camera?: { settings: Camera; faceSize: number; seed: number };
  /** The CSV file to write, in OpenFace's layout. */
  track: string;
}

/** Where a face is in the picture, in pixels: its centre and its width. */
export const PLACE_COLUMNS = ['face_x', 'face_y', 'face_size'];

const COLUMNS = [
  ...['frame', 'timestamp', 'success', 'confidence'],
  ...PLACE_COLUMNS,
  ...FACE_COLUMNS.pose,
  ...FACE_COLUMNS.expression,
];

const NO_FACE = ',0'.repeat(COLUMNS.length - 2);

/** Seconds. To track through a pause this short costs less than to find the faces again. */
const SHORT_PAUSE = 0.2;

/** Seconds. To decode through a pause this long costs less than to seek, which starts from an earlier keyframe. */
const LONG_PAUSE = 4;

const endOf = ({ first, count }: Stretch): number => first + count;

/** The frames of the excerpts, with one more at each end, in order and each once. */
export function stretchesOf(excerpts: Reel['excerpts'], picture: Span, rate: number): Stretch[] {
  const spans = excerpts.map((excerpt) =>
    !excerpt.span || isCutAlready(excerpt, picture.end) ? picture : excerpt.span,
  );
  const earliest = Math.round(picture.start * rate);
  // A file that states no length is read until it ends.
  const latest = Math.min(Math.round(picture.end * rate), 2 ** 31 - 1);
  const stretches: Stretch[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const first = Math.max(earliest, Math.floor(start * rate) - 1);
    const past = Math.min(latest, Math.ceil(end * rate) + 1);
    if (past <= first) continue;
    const last = stretches.at(-1);
    if (last && first <= endOf(last) + SHORT_PAUSE * rate)
      last.count = Math.max(last.count, past - last.first);
    else stretches.push({ first, count: past - first, rate });
  }
  return stretches;
}

/** Stretches in runs that are each decoded in one pass. */
function passesOf(stretches: Stretch[]): Stretch[][] {
  const passes: Stretch[][] = [];
  for (const stretch of stretches) {
    const last = passes.at(-1)?.at(-1);
    if (last && stretch.first - endOf(last) <= LONG_PAUSE * stretch.rate) passes.at(-1)!.push(stretch);
    else passes.push([stretch]);
  }
  return passes;
}

function cellsOf({ confidence, x, y, size, pose, expression }: Face): string {
  const numbers = [confidence, x, y, size, ...pose, ...expression];
  return numbers.map((value) => Math.round(value * 1e5) / 1e5).join(',');
}

function treatmentOf({ camera }: Reel, { first }: Stretch): Treatment | undefined {
  if (!camera) return undefined;
  const { settings, faceSize, seed } = camera;
  const noiseSeed = Math.floor(new Random(seed, 'sensor', first).uniform() * 2 ** 31);
  return { filters: cameraFilters(settings, faceSize, noiseSeed), crf: settings.crf };
}

/** The faces in each frame of some stretches. It ends early if the picture does. */
async function* facesIn(
  reel: Reel,
  media: Media,
  stretches: Stretch[],
): AsyncGenerator<{ number: number; faces: Face[] }> {
  const { first, rate } = stretches[0]!;
  const pass = { first, count: endOf(stretches.at(-1)!) - first, rate };
  let follower: Awaited<ReturnType<typeof followFaces>> | undefined;
  let number = first;
  for await (const frame of readFrames(media, pass, treatmentOf(reel, pass))) {
    if (stretches.some((stretch) => stretch.first === number))
      follower = await followFaces(reel.tracker, { people: reel.people, rate });
    if (follower) yield { number, faces: await follower.next(frame) };
    number++;
    if (stretches.some((stretch) => endOf(stretch) === number)) follower = undefined;
  }
}

async function trackReel(reel: Reel): Promise<TrackedReel> {
  const media = await probeMedia(reel.video);
  const rate = readingRate(media);
  const lines = [`${COLUMNS.join(',')}\n`];
  const sizes: number[] = [];
  let seconds = media.picture!.end;
  for (const stretches of passesOf(stretchesOf(reel.excerpts, media.picture!, rate))) {
    let reached = stretches[0]!.first;
    for await (const { number, faces } of facesIn(reel, media, stretches)) {
      const stamp = `${number + 1},${(number / rate).toFixed(6)}`;
      if (faces.length === 0) lines.push(`${stamp}${NO_FACE}\n`);
      for (const face of faces) {
        lines.push(`${stamp},1,${cellsOf(face)}\n`);
        sizes.push(face.size);
      }
      reached = number + 1;
    }
    if (reached < endOf(stretches.at(-1)!)) seconds = Math.min(seconds, reached / rate);
  }
  await writing(reel.track, () => mkdir(dirname(reel.track), { recursive: true, mode: 0o700 }));
  await saveFile(reel.track, lines.join(''));
  return {
    faceSize: sizes.length > 0 ? median(sizes) : undefined,
    seconds: seconds < Infinity ? seconds : undefined,
  };
}

/** Finds and measures the faces in some utterances of a video. No frame is kept. */
export const trackJob = { name: 'track', stage: 'tracking faces', run: trackReel } satisfies Job;
