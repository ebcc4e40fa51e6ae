import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { EXPRESSIONS, hashFile } from '@noisegrid/corpus';
import { followFaces, MAKERS_FILES, trackerFiles } from '@noisegrid/tracker';
import { expect, test } from 'vitest';
import { data } from './data.ts';

const files = await trackerFiles(data('face-models'));

const GRID = { video: data('grid/video/bbal6n.mp4'), width: 360, height: 288, rate: 25, people: 1 };
const PAIR = { video: data('two-faces/pair.mp4'), width: 480, height: 270, rate: 12, people: 2 };

/** The faces in each frame of a video, after an ffmpeg filter that leaves it `width` by `height`. */
async function facesIn({ video, width, height, filter = 'null', frames = 75, ...options }) {
  const output = ['-vf', filter, '-frames:v', String(frames), '-pix_fmt', 'yuv420p', '-f', 'rawvideo', '-'];
  const pixels = execFileSync('ffmpeg', ['-v', 'error', '-i', video, ...output], { maxBuffer: 1 << 30 });
  const frameBytes = 1.5 * width * height;
  const follower = await followFaces(files, options);
  const faces = [];
  for (let start = 0; start < pixels.length; start += frameBytes)
    faces.push(await follower.next({ width, height, pixels: pixels.subarray(start, start + frameBytes) }));
  return faces;
}

const countsOf = (faces) => faces.map(({ length }) => length);
const firstFace = async (changes = {}) => (await facesIn({ ...GRID, frames: 1, ...changes }))[0][0];

test("the pins are the real files' hashes", async () => {
  expect(await hashFile(files.detector)).toBe(MAKERS_FILES.detector.sha256);
  expect(await hashFile(files.landmarker)).toBe(MAKERS_FILES.landmarker.sha256);
});

test('one face is followed in 99% of the frames of every tenth GRID clip', async () => {
  const names = readdirSync(data('grid/video'))
    .sort()
    .filter((_, index) => index % 10 === 0);
  const counts = [];
  for (const name of names)
    counts.push(...countsOf(await facesIn({ ...GRID, video: data(`grid/video/${name}`) })));
  expect(counts.filter((count) => count === 1).length / counts.length).toBeGreaterThanOrEqual(0.99);
});

test('both of a pair are followed throughout, and the same beside another follower', async () => {
  const alone = await facesIn(PAIR);
  expect(alone.map((faces) => faces.map(({ pose }) => Math.sign(pose[0])))).toEqual(
    Array.from({ length: 56 }, () => [-1, 1]),
  );
  const [together] = await Promise.all([facesIn(PAIR), facesIn(GRID)]);
  expect(together).toEqual(alone);
});

test('someone who is hidden for a second is lost, and found again', async () => {
  const counts = countsOf(
    await facesIn({ ...PAIR, filter: "drawbox=x=240:w=240:h=270:t=fill:enable='between(n,12,23)'" }),
  );
  expect(counts.slice(12, 24)).toEqual(Array(12).fill(1));
  expect(counts.slice(27)).toEqual(Array(29).fill(2));
});

test.each([
  { size: 16, width: 44, height: 36, filter: 'scale=44:36' },
  { size: 16, width: 1280, height: 720, filter: 'scale=44:36,pad=1280:720:900:500' },
  { size: 32, width: 1920, height: 1080, filter: 'scale=88:70,pad=1920:1080:100:100' },
  { size: 130, width: 360, height: 640, filter: 'pad=360:640' },
  { size: 940, width: 1920, height: 1080, filter: 'crop=266:150:26:100,scale=1920:1080' },
  { size: 650, width: 720, height: 720, filter: 'crop=144:144:88:102,scale=720:720' },
])('a face of $size pixels is followed in a frame of $width × $height', async ({ size, ...picture }) => {
  const faces = await facesIn({ ...GRID, ...picture, frames: 10 });
  expect(countsOf(faces)).toEqual(Array(10).fill(1));
  expect(Math.abs(faces[9][0].size / size - 1)).toBeLessThan(0.15);
});

test('a picture with nobody in it has no faces', async () => {
  const filter = 'crop=70:288:0:0,scale=360:288,noise=alls=40:allf=t';
  expect((await facesIn({ ...GRID, filter })).flat()).toEqual([]);
});

test('the pose follows a turned or mirrored picture, and not its resolution', async () => {
  const { pose } = await firstFace();
  const larger = await firstFace({ width: 1080, height: 864, filter: 'scale=1080:864' });
  for (const [axis, value] of pose.entries())
    expect(Math.abs(larger.pose[axis] - value)).toBeLessThan(axis < 3 ? 10 : 0.03);
  expect((await firstFace({ filter: 'rotate=0.3' })).pose[5] - pose[5]).toBeCloseTo(0.3, 1);
  const mirrored = await firstFace({ filter: 'hflip' });
  expect(Math.abs(mirrored.pose[0] + pose[0])).toBeLessThan(5);
  expect(mirrored.pose[4]).toBeCloseTo(-pose[4], 1);
});

test('the jaw opens in speech, and not in the silence before it', async () => {
  const jaw = (await facesIn(GRID)).map(([face]) => face.expression[EXPRESSIONS.indexOf('jawOpen')]);
  expect(Math.max(...jaw.slice(15, 55))).toBeGreaterThan(3 * jaw[0]);
});
