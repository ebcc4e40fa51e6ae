import { existsSync, mkdirSync } from 'node:fs';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, onTestFinished, test, vi } from 'vitest';
import { folderWith } from '../../../fixtures/files.ts';
import { exclusively, gather, inline, Scheduler, task, tasksFolder } from '../src/index.ts';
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

test('exclusive work takes turns, even after a failure, and is done where nothing can be claimed', async () => {
  const run = folderWith();
  expect(await exclusively(run, 'outputs', async () => 'done')).toBe('done');
  mkdirSync(tasksFolder(run));
  const events = [];
  async function failSlowly() {
    events.push('start');
    await sleep(50);
    events.push('end');
    throw new Error('failed');
  }
  await Promise.allSettled([
    exclusively(run, 'outputs', failSlowly),
    exclusively(run, 'outputs', failSlowly),
  ]);
  expect(events).toEqual(['start', 'end', 'start', 'end']);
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

test('outputs come in their order, and only a few are made ahead of their reader', async () => {
  const started = [];
  const wait = {
    name: 'wait',
    stage: 'waiting',
    run(number) {
      started.push(number);
      return new Promise((done) => setTimeout(done, number % 2 ? 0 : 10, number));
    },
  };
  const numbers = [...Array(8).keys()];
  const steps = numbers.map((number) => task(wait, { key: [number], seconds: 0, input: () => number }));
  const read = [];
  for await (const number of new Scheduler({ ...inline, workers: 2 }).inOrder(steps)) {
    expect(started.length).toBeLessThanOrEqual(number + 3);
    read.push(number);
  }
  expect(read).toEqual(numbers);
});

test('a temporary file lasts until the scheduler is cleared', () => {
  const scheduler = new Scheduler(inline, { folder: folderWith() });
  const file = scheduler.temporaryFile();
  expect(existsSync(file)).toBe(true);
  scheduler.clear();
  expect(existsSync(file)).toBe(false);
});

test('an output that was gathered is let go while other tasks still wait', async () => {
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc');
  const outputs = [];
  let held;
  async function run(number) {
    if (number === 6) {
      await setImmediate();
      collectGarbage();
      held = outputs.slice(0, 4).filter((output) => output.deref()).length;
    }
    const output = { number };
    outputs.push(new WeakRef(output));
    return output;
  }
  const job = { name: 'make', stage: 'making', run };
  const steps = [...Array(9).keys()].map((number) =>
    task(job, { key: [number], seconds: 0, input: () => number }),
  );
  const numbers = gather([], steps, (get) =>
    Promise.all(steps.map(async (step) => (await get(step)).number)),
  );
  await new Scheduler(inline, { folder: folderWith() }).get(numbers);
  expect(held).toBe(0);
});
