import { expect, onTestFinished, test, vi } from 'vitest';
import { folderWith } from '../../../fixtures/files.ts';
import { gather, inline, Scheduler, task } from '../src/index.ts';
import { ProgressMeter } from '../src/progress.ts';

test('a saved output is dropped once it is gathered, and read again if it is wanted', async () => {
  const scheduler = new Scheduler(inline, { folder: folderWith() });
  const split = {
    name: 'split',
    stage: 'splitting',
    run: (sentence) => ({ dictionary: sentence.split(' ') }),
  };
  const part = task(split, { key: [], seconds: 1, input: () => 'no wait' });
  const whole = gather(['whole'], [part], async (get) => (await get(part)).dictionary);
  expect([await scheduler.get(whole), scheduler.tasks.reused]).toEqual([['no', 'wait'], 0]);
  expect((await scheduler.get(part)).dictionary).toEqual(await scheduler.get(whole));
  expect(scheduler.tasks).toEqual({ run: 1, reused: 1 });
});

test('progress moves within a long task, at the pace of those before it, and never claims it is done', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const [steps, seen] = [[{ seconds: 1 }, { seconds: 9 }], []];
  const meter = new ProgressMeter(steps, (progress) => seen.push(progress));
  const start = (step, seconds) =>
    meter.during(step, 'training', () => new Promise((done) => setTimeout(done, 1000 * seconds)));
  void start(steps[0], 2);
  await vi.advanceTimersByTimeAsync(2000);
  void start(steps[1], 100);
  await vi.advanceTimersByTimeAsync(8000);
  expect(seen.at(-1)).toEqual({ stage: 'training', share: 0.5, secondsLeft: 10 });
  await vi.advanceTimersByTimeAsync(90_000);
  expect(seen.at(-1).share).toBeLessThan(0.9);
  await vi.advanceTimersByTimeAsync(2000);
  expect([seen.at(-1).share, vi.getTimerCount()]).toEqual([1, 0]);
});
