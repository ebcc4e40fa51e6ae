import { availableParallelism } from 'node:os';
import { loadRuntime } from '@noisegrid/engine';
import type { Executor } from '@noisegrid/sweep';
import { Piscina } from 'piscina';

/** Lends `work` a pool of worker threads, and ends them once their jobs are done. */
export async function withPool<T>(workers = availableParallelism(), work: (executor: Executor) => Promise<T>): Promise<T> {
  await loadRuntime();
  const pool = new Piscina({ filename: new URL('worker.mjs', import.meta.url).href, minThreads: workers, maxThreads: workers, atomics: 'disabled' });
  try {
    return await work({ workers, run: (order) => pool.run(order) });
  } finally {
    await pool.close();
  }
}
