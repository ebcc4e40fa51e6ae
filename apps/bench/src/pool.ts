import { setFlagsFromString } from 'node:v8';
import { InputError } from '@noisegrid/corpus';
import { Piscina } from 'piscina';
import { defaultWorkers, limitsOf } from './limits.ts';
import type * as worker from './worker.ts';

type Work = typeof worker;

export interface Pool {
  workers: number;
  run: <Name extends keyof Work>(name: Name, input: Parameters<Work[Name]>[0]) => ReturnType<Work[Name]>;
}

const MAX_WORKERS = 256;

/**
 * V8 makes no full collection while a worker's heap and new buffers are under this many MB. A worker has a small heap and
 * makes many short-lived buffers, so by default it would make several a second, which take a tenth of a sweep's time.
 */
const LEAST_HEAP = 128;

/** MB for a worker's newest objects. Less than the default frees buffers sooner, and is no slower. */
const YOUNG_HEAP = 12;

/** Lends `work` a pool of worker threads. They start when there are jobs for them, and end when `work` does. */
export async function withPool<T>(asked: number | undefined, work: (pool: Pool) => Promise<T>): Promise<T> {
  const workers = asked ?? Math.min(MAX_WORKERS, defaultWorkers(limitsOf()));
  if (!Number.isInteger(workers) || workers < 1 || workers > MAX_WORKERS) {
    throw new InputError({
      cause: `There cannot be ${workers} workers.`,
      fix: `Give a whole number from 1 to ${MAX_WORKERS}.`,
    });
  }
  setFlagsFromString(`--initial-old-space-size=${LEAST_HEAP}`);
  const threads = new Piscina({
    filename: new URL('worker.mjs', import.meta.url).href,
    minThreads: 0,
    idleTimeout: Infinity,
    maxThreads: workers,
    atomics: 'disabled',
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP },
  });
  try {
    return await work({ workers, run: (name, input) => threads.run(input, { name }) as never });
  } finally {
    await threads.close();
  }
}
