import { execFileSync } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { groupBy, probeMedia, readAudio, readFrames, readingRate, readTrack } from '@noisegrid/corpus';
import { cameraFilters } from '@noisegrid/noise';
import { describe, expect, test } from 'vitest';
import { succeed } from '../apps/bench/test/cli.ts';
import { csv, folderWith, readCsv } from '../fixtures/files.ts';
import { data } from './data.ts';

function made(name, options) {
  const file = join(folderWith(), name);
  execFileSync('ffmpeg', ['-v', 'error', ...options.split(' '), file]);
  return file;
}

/** Six seconds in which the picture's grey level is 20 + 30 t, and a tone starts at 3 s. */
const RAMP = '-f lavfi -i nullsrc=s=64x48:r=25:d=6,geq=20+30*T:128:128';
const TONE = '-f lavfi -i aevalsrc=gte(t\\,3)*sin(2000*t)/2:d=6';

async function framesOf(file, start, seconds, treatment) {
  const media = await probeMedia(file);
  const rate = readingRate(media);
  const stretch = { first: Math.round(start * rate), count: Math.round(seconds * rate), rate };
  const frames = [];
  for await (const { width, height, pixels } of readFrames(media, stretch, treatment)) {
    const time = (stretch.first + frames.length) / rate;
    frames.push({ width, height, time, luma: Uint8Array.from(pixels.subarray(0, width * height)) });
  }
  return frames;
}

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const deviation = (values) => Math.sqrt(mean([...values].map((value) => (value - mean(values)) ** 2)));
const shownTime = ({ luma }) => (mean(luma) - 20) / 30;
const onsetOf = async (file) =>
  (await readAudio(file)).findIndex((sample) => Math.abs(sample) > 0.2) / 16_000;

describe('decoding', () => {
  test.each(['mp4', 'mov', 'mkv', 'webm', 'avi', 'mts'])(
    'sound and picture keep their times in %s',
    async (kind) => {
      const file = made(`a.${kind}`, `${RAMP} ${TONE}`);
      const frames = await framesOf(file, 3, 1);
      expect(frames).toHaveLength(25);
      const lead = (await onsetOf(file)) - 3;
      expect(Math.abs(lead)).toBeLessThan(0.06);
      for (const frame of frames) expect(Math.abs(shownTime(frame) + lead - frame.time)).toBeLessThan(0.09);
    },
  );

  test.each(['m4a', 'opus', 'aiff', 'wma'])('%s is read as audio', async (kind) => {
    expect(await onsetOf(made(`a.${kind}`, TONE))).toBeCloseTo(3, 0.8);
  });

  test.each(['mp4', 'mkv'])('a stream that starts late keeps its place in %s', async (kind) => {
    expect(await onsetOf(made(`a.${kind}`, `${RAMP} -itsoffset 1.5 ${TONE}`))).toBeCloseTo(4.5, 1);
    const [frame] = await framesOf(
      made(`b.${kind}`, `-itsoffset 2 ${RAMP} ${TONE} -vsync passthrough`),
      3,
      0.1,
    );
    expect(Math.abs(shownTime(frame) - 1)).toBeLessThan(0.06);
  });

  test('at a variable rate, each frame is the one on show', async () => {
    const file = made('a.mp4', `${RAMP} -vf select=gte(t\\,3)+not(mod(n\\,5)) -vsync vfr`);
    const frames = await framesOf(file, 1.1, 4);
    for (const frame of frames)
      expect(Math.abs(shownTime(frame) - frame.time)).toBeLessThan(frame.time < 3.1 ? 0.25 : 0.09);
  });

  test("a phone's video is turned upright", async () => {
    const turned = made('b.mp4', `-i ${made('a.mp4', RAMP)} -c copy -metadata:s:v rotate=90`);
    expect((await framesOf(turned, 1, 0.1))[0]).toMatchObject({ width: 48, height: 64 });
  });

  test.each([
    ['a.mp4', ' -movflags +faststart', /cut short: it should last 6\.0 s/],
    ['a.mkv', '', /cut short: it should last 6\.0 s/],
    ['a.mp4', '', /may be cut short/],
  ])('%s%s that is cut short is refused', async (name, options, message) => {
    const file = made(name, `-f lavfi -i testsrc=d=6 ${TONE}${options}`);
    truncateSync(file, Math.round(0.6 * statSync(file).size));
    await expect(readAudio(file)).rejects.toThrow(message);
    await expect(framesOf(file, 2, 3.9)).rejects.toThrow(message);
  });
});

describe('cameras', () => {
  const through = async (file, camera, seed = 1) =>
    framesOf(file, 1, 0.2, { filters: cameraFilters(camera, 100, seed), crf: camera.crf });
  const clip = data('grid/video/bbal6n.mp4');

  test('neutral settings change nothing', async () => {
    expect(await through(clip, { face_pixels: 100, blur: 0, light: 1, crf: 0 })).toEqual(
      await through(clip, {}),
    );
  });

  test('a smaller face is a smaller picture at the same times', async () => {
    const [whole] = await through(clip, {});
    const [small] = await through(clip, { face_pixels: 25 });
    expect(small).toMatchObject({ width: whole.width / 4, height: whole.height / 4, time: whole.time });
  });

  test('blur has the asked width', async () => {
    const edge = made('a.mkv', '-f lavfi -i nullsrc=s=128x16:d=2,geq=20+200*gte(X\\,64):128:128 -c:v ffv1');
    const [{ luma }] = await through(edge, { blur: 0.05 });
    const slopes = Array.from({ length: 127 }, (_, x) => (luma[x + 1] - luma[x]) / 200);
    const variance = slopes.reduce((sum, slope, x) => sum + slope * (x - 63) ** 2, 0);
    expect(Math.abs(Math.sqrt(variance) - 5)).toBeLessThan(0.5);
  });

  test('low light darkens, and adds seeded noise that differs from frame to frame', async () => {
    const grey = made('a.mkv', '-f lavfi -i nullsrc=s=128x128:d=2,geq=216:128:128 -c:v ffv1');
    const frames = await through(grey, { light: 0.25 });
    expect(Math.abs(mean(frames[0].luma) - (16 + 200 * 0.25 ** (1 / 2.2)))).toBeLessThan(1);
    expect(Math.abs(deviation(frames[0].luma) - 6 * Math.sqrt(0.75))).toBeLessThan(0.6);
    expect(frames[1].luma).not.toEqual(frames[0].luma);
    expect(await through(grey, { light: 0.25 })).toEqual(frames);
    expect(await through(grey, { light: 0.25 }, 2)).not.toEqual(frames);
  });

  test('more compression leaves less of the picture', async () => {
    const [{ luma: original }] = await through(clip, {});
    const errorAt = async (crf) => {
      const [{ luma }] = await through(clip, { crf });
      return mean([...luma].map((value, pixel) => Math.abs(value - original[pixel])));
    };
    expect(await errorAt(45)).toBeGreaterThan(2 * (await errorAt(23)));
  });
});

describe('studies', () => {
  const tracker = data('face-models');

  test('two people keep their seats, only utterances are tracked, and clean removes their faces', async () => {
    const corpus = {
      utterances: 'talk.csv',
      tracker,
      recordings: [{ recording: 'pair', video: data('two-faces/pair.mp4'), left: 'ann', right: '<b>' }],
    };
    const folder = folderWith({
      'talk.csv': csv('speaker,start,end', 'ann,0,1.5', '<b>,1.2,2.5', 'ann,4,4.5'),
      'study.yaml': JSON.stringify({ corpus }),
    });
    const run = join(folder, 'run');
    const printed = await succeed(['track', 'study.yaml', '--out', run], { cwd: folder });
    expect(printed.stdout).toMatch(/100\.0% of the time, and a listener's for 100\.0%/);
    const track = await readTrack(join(run, 'tracks/pair.csv'), ['expression']);
    expect(track.times.some((time) => time > 2.7 && time < 3.8)).toBe(false);
    for (let entry = 0; entry < track.x.length; entry += 2)
      expect(track.x[entry + 1] - track.x[entry]).toBeGreaterThan(150);
    const sheet = readFileSync(join(run, 'contact-sheet.html'), 'utf8');
    expect(sheet.match(/<img /g)).toHaveLength(12);
    expect(sheet).not.toContain('<h3><b>');

    await succeed(['clean', run], { cwd: folder });
    expect(['contact-sheet.html', 'tracks'].filter((name) => existsSync(join(run, name)))).toEqual([]);
    expect(readdirSync(join(run, 'tasks'))).toEqual(['written']);
  });

  test('a folder of videos and a table goes through init, audit and a sweep with a recogniser and a camera', async () => {
    const groups = new Set(['block01', 'block02', 'block03']);
    const chosen = readCsv(data('grid/utterances.csv')).filter(
      ({ group, label }) => groups.has(group) && label < 'red',
    );
    const clips = [...groupBy(chosen, ({ group, label }) => group + label).values()].flatMap((alike) =>
      alike.slice(0, 2),
    );
    const rows = clips.map(({ id, group, speaker, label, text }) => [id, group, speaker, label, text]);
    const folder = folderWith({ 'talk.csv': csv('id,group,speaker,label,text', ...rows) });
    for (const { id, video } of clips) copyFileSync(data(`grid/${video}`), join(folder, `${id}.mp4`));
    await succeed(['init', '.'], { cwd: folder });
    const study = join(folder, 'study.yaml');
    const settings = readFileSync(study, 'utf8').replace('tracker: mediapipe', `tracker: ${tracker}`);
    writeFileSync(study, `${settings}\nconditions: { webcam: { video: { face_pixels: 32, crf: 35 } } }\n`);
    await succeed(['audit', study, '--out', 'run'], { cwd: folder });
    const flags = '--asr whisper-tiny --models linear --wer 0,0.5 --snr clean,0 --training clean';
    await succeed(['sweep', study, '--out', 'run', ...flags.split(' ')], { cwd: folder });

    const conditions = readCsv(join(folder, 'run/conditions.csv'));
    const wers = conditions
      .filter(({ condition }) => condition === 'whisper-tiny')
      .map((row) => Number(row.measured_wer));
    expect(wers).toHaveLength(5);
    expect(wers.at(-1)).toBeGreaterThan(wers[0]);
    expect(Number(conditions.find(({ condition }) => condition === 'webcam').tracked)).toBeGreaterThan(0.8);
    expect(readFileSync(join(folder, 'run/report.html'), 'utf8')).toContain('not action units');
  });
});
