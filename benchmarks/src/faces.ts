import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { EXPRESSIONS } from '@noisegrid/corpus';
import { Random } from '@noisegrid/noise';
import { followFaces, trackerFiles, type TrackerFiles } from '@noisegrid/tracker';
import { dataPath } from './data.ts';
import { askPeer, type Ratio } from './peer.ts';
import { correlation, median } from './statistics.ts';

const GRID_CLIPS = 20;
const ROUNDS = 3;

interface Clip {
  video: string;
  width: number;
  height: number;
  rate: number;
  people: number;
}

interface Followed {
  /** CPU time of the whole process, without decoding or loading the models. */
  seconds: number;
  /** The expression scores of each face in each frame. */
  faces: ArrayLike<number>[][];
}

function decode({ video, width, height }: Clip, format: string): Buffer {
  const output = ['-vf', `scale=${width}:${height}`, '-pix_fmt', format, '-f', 'rawvideo', '-'];
  return execFileSync('ffmpeg', ['-v', 'error', '-i', video, ...output], { maxBuffer: 1 << 30 });
}

async function followOurs(files: TrackerFiles, clip: Clip): Promise<Followed> {
  const { width, height } = clip;
  const video = decode(clip, 'yuv420p');
  const frameBytes = 1.5 * width * height;
  const follower = await followFaces(files, clip);
  const faces = [];
  const started = process.cpuUsage();
  for (let start = 0; start < video.length; start += frameBytes) {
    const found = await follower.next({ width, height, pixels: video.subarray(start, start + frameBytes) });
    faces.push(found.map(({ expression }) => expression));
  }
  const { user, system } = process.cpuUsage(started);
  return { seconds: (user + system) / 1e6, faces };
}

/** The peer is handed frames that are already RGB. */
function followPeer(files: TrackerFiles, clips: Clip[]): Followed[] {
  const folder = mkdtempSync(join(tmpdir(), 'noisegrid-bench-'));
  try {
    const decoded = [...new Set(clips)].map((clip, index) => ({ clip, file: join(folder, String(index)) }));
    for (const { clip, file } of decoded) writeFileSync(file, decode(clip, 'rgb24'));
    const asked = clips.map((clip) => ({ ...clip, file: decoded.find((raw) => raw.clip === clip)!.file }));
    return askPeer<{ clips: Followed[] }>('faces.py', { task: files.landmarker, clips: asked }).clips;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Each side follows the clip twice in a round, and the second time counts. */
async function speed(files: TrackerFiles): Promise<Ratio> {
  const clip = { video: dataPath('two-faces/pair.mp4'), width: 1280, height: 720, rate: 12, people: 2 };
  const perFrame = ({ seconds, faces }: Followed): number => (1e3 * seconds) / faces.length;
  const ours = [];
  const peer = [];
  for (let round = 0; round < ROUNDS; round++) {
    await followOurs(files, clip);
    ours.push(perFrame(await followOurs(files, clip)));
    peer.push(perFrame(followPeer(files, [clip, clip])[1]!));
  }
  return {
    work: 'Two faces at 720p',
    unit: 'CPU ms/frame',
    ours: median(ours),
    peer: median(peer),
  };
}

/** For each expression, the correlation over the frames in which both sides have a face. */
function correlations(ours: Followed['faces'], peer: Followed['faces']): number[] {
  const frames = [...ours.keys()].filter((frame) => ours[frame]![0] && peer[frame]![0]);
  return EXPRESSIONS.map((_, column) =>
    correlation(frames.map((frame) => [ours[frame]![0]![column]!, peer[frame]![0]![column]!])),
  );
}

async function agreement(files: TrackerFiles): Promise<string> {
  const folder = dataPath('grid/video');
  const names = new Random('faces').shuffle(readdirSync(folder).sort()).slice(0, GRID_CLIPS);
  const clips = names.map((name) => ({
    video: join(folder, name),
    width: 360,
    height: 288,
    rate: 25,
    people: 1,
  }));
  const ours: Followed['faces'] = [];
  for (const clip of clips) ours.push(...(await followOurs(files, clip)).faces);
  const tracked = ours.filter((faces) => faces.length === 1).length;
  const peer = followPeer(files, clips).flatMap(({ faces }) => faces);
  const all = correlations(ours, peer);
  return `Exactly one face is followed in ${tracked} of the ${ours.length} frames of ${clips.length} GRID clips. The expression scores' correlations with MediaPipe's have a median of ${median(all).toFixed(3)} and a lowest of ${Math.min(...all).toFixed(3)}.`;
}

/** Our tracker beside MediaPipe's Python pipeline, in its video mode and with the same mesh and blendshape models. */
export async function* faceRatios(): AsyncGenerator<Ratio | string> {
  const files = await trackerFiles(dataPath('face-models'));
  yield await speed(files);
  yield await agreement(files);
}
