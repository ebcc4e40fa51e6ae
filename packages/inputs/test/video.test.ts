import { join } from 'node:path';
import { loadStudy } from '@noisegrid/study';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cases, csv, folderWith } from '../../../fixtures/files.ts';
import { openCorpus } from '../src/index.ts';
import { stretchesOf } from '../src/video/job.ts';

const seconds = fc.integer({ min: -200, max: 7000 }).map((hundredths) => hundredths / 100);
const excerpt = fc
  .tuple(seconds, fc.integer({ min: 0, max: 500 }))
  .map(([start, length]) => ({ span: { start, end: start + length / 100 }, alone: false }));

test('every frame of every utterance is tracked once, and none that is far from one', () => {
  const picture = { start: 2, end: 60 };
  const property = fc.property(fc.array(excerpt), fc.constantFrom(12, 25, 29.97), (excerpts, rate) => {
    const frames = stretchesOf(excerpts, picture, rate).flatMap(({ first, count }) =>
      Array.from({ length: count }, (_, step) => first + step),
    );
    const isNear = (frame, margin) =>
      excerpts.some(({ span }) => frame / rate >= span.start - margin && frame / rate <= span.end + margin);
    const filmed = Array.from({ length: 57 * Math.floor(rate) }, (_, step) => Math.ceil(2 * rate) + step);
    const tracked = new Set(frames);
    expect(frames).toEqual([...tracked].sort((a, b) => a - b));
    expect(filmed.filter((frame) => isNear(frame, 0) && !tracked.has(frame))).toEqual([]);
    expect(
      frames.filter((frame) => !isNear(frame, 0.5) || frame < 2 * rate - 1 || frame > 60 * rate),
    ).toEqual([]);
  });
  fc.assert(property, cases(30));
});

test('a clip that is cut already is tracked whole, whatever its times in the recording', () => {
  const clip = { span: { start: 100, end: 103 }, alone: true };
  expect(stretchesOf([clip], { start: 0, end: 3 }, 25)).toEqual([{ first: 0, count: 75, rate: 25 }]);
});

async function opened(video, corpus) {
  vi.stubEnv('PATH', folderWith());
  onTestFinished(() => vi.unstubAllEnvs());
  const folder = folderWith({ 'talk.csv': csv('text,video', `hello,${video}`), 'a.mp4': 'a video' });
  return (await openCorpus(await loadStudy({ corpus: { utterances: join(folder, 'talk.csv'), ...corpus } })))
    .corpus;
}

test.each(['lesson 1', 'elsewhere.mp4'])(
  'a column that only says that a row is from %s is left alone',
  async (video) => {
    const { log, utterances } = await opened(video);
    expect([log.problems, log.notices, utterances[0].audio]).toEqual([[], [], undefined]);
  },
);

test('without ffmpeg, videos stop only a study that asks for them', async () => {
  const { log } = await opened('a.mp4');
  expect(log.problems).toEqual([]);
  expect(log.notices.join()).toMatch(/The videos are not used.*install ffmpeg/s);
  expect((await opened('a.mp4', { tracker: 'mediapipe' })).log.problems).toMatchObject([
    { cause: expect.stringContaining('needs ffmpeg') },
  ]);
});

test('with a tracker, a missing video is reported once', async () => {
  const { log } = await opened('gone.mp4', { tracker: 'mediapipe' });
  expect(log.problems).toMatchObject([
    { row: 2, cause: expect.stringMatching(/video file .*gone.mp4 does not exist/) },
  ]);
});
