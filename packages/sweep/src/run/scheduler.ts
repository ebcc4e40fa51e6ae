import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { InputError } from '@noisegrid/corpus';
import type { DownloadOptions } from '@noisegrid/encoders';
import PQueue from 'p-queue';
import { runJob, type Delivery, type JobName, type Order } from '../jobs/index.ts';
import { ProgressMeter, type Progress } from './progress.ts';
import { claim, loadTask } from './store.ts';
import { pendingSteps, type Get, type Step } from './task.ts';

/** Where jobs run. */
export interface Executor {
  workers: number;
  /** Bytes that all jobs together may take beyond the workers' usual needs. */
  spareMemory: number;
  run(order: Order): Promise<Delivery>;
}

export const inline: Executor = { workers: 1, spareMemory: 0, run: runJob };

const STAGES = {
  measureAudio: 'checking audio',
  talker: 'audio features',
  audioFeatures: 'audio features',
  faces: 'face features',
  corruptText: 'text features',
  textTerms: 'text features',
  embedText: 'text embeddings',
  embedAudio: 'audio embeddings',
  tune: 'fine-tuning',
  fit: 'training',
  score: 'scoring',
  matched: 'training',
  predictions: 'scoring',
  writeClips: 'writing audio',
  writeTracks: 'writing faces',
} as const satisfies Record<JobName, string>;

export interface SchedulerOptions {
  /** Where outputs are saved and looked for. Without it, nothing is kept. */
  folder?: string;
  onProgress?: (progress: Progress) => void;
  /** Once aborted, running tasks finish and are saved, and no others start. */
  signal?: AbortSignal;
  /** Other processes work on the same folder: claim each task, and wait for those that others have claimed. */
  shared?: boolean;
}

/** Computes steps on demand, each at most once, taking them from the run folder where it can. */
export class Scheduler {
  /** Worker seconds by stage. */
  readonly seconds: Record<string, number> = {};
  readonly tasks = { run: 0, reused: 0 };
  readonly workers: number;

  readonly #executor: Executor;
  readonly #options: SchedulerOptions;
  readonly #queue: PQueue;
  /** Jobs that need much memory, or the GPU, wait here for their turn first. */
  readonly #heavy = new PQueue();
  /** Saved outputs are read a few at a time, so that each can be used and dropped before the rest arrive. */
  readonly #loading = new PQueue({ concurrency: 4 });
  readonly #values = new Map<string, Promise<unknown>>();
  #progress: ProgressMeter;
  #failure: unknown;
  #round = 0;

  constructor(executor: Executor, options: SchedulerOptions = {}) {
    [this.#executor, this.#options, this.workers] = [executor, options, executor.workers];
    this.#queue = new PQueue({ concurrency: executor.workers });
    this.#progress = new ProgressMeter([], options.onProgress);
  }

  /** Makes a model's download show as progress, and stop with the run. */
  get downloads(): DownloadOptions {
    const { signal, onProgress } = this.#options;
    return {
      signal,
      onDownload: (file, bytes, total) =>
        onProgress?.({ stage: `downloading ${file} (${Math.ceil(total / 1e6)} MB)`, share: bytes / total }),
    };
  }

  fileOf({ key, saved }: Step<unknown>): string | undefined {
    return saved && this.#options.folder ? join(this.#options.folder, `${key}.cbor.gz`) : undefined;
  }

  /** The steps that would have to be computed to get these. */
  pending(steps: Step<unknown>[]): Step<unknown>[] {
    return pendingSteps(steps, (step) => this.#values.has(step.key) || existsSync(this.fileOf(step) ?? ''));
  }

  /** Starts the progress over, to end when these steps are done. */
  expect(steps: Step<unknown>[]): void {
    this.#progress = new ProgressMeter(this.pending(steps), this.#options.onProgress);
  }

  get: Get = <T>(step: Step<T>) => {
    if (!this.#values.has(step.key)) this.#values.set(step.key, this.#compute(step));
    return this.#values.get(step.key) as Promise<T>;
  };

  /** For a gather, which copies what it gets: a saved output is dropped, and read again if anything else wants it. */
  #take: Get = (step) => this.get(step).finally(() => this.fileOf(step) && this.#values.delete(step.key));

  /** Gets all of `steps`. On failure it waits for the running jobs, since ending a worker in mid-run aborts the process. */
  async all<T>(steps: Step<T>[]): Promise<T[]> {
    try {
      return await Promise.all(steps.map(this.get));
    } catch (error) {
      this.#failure ??= error;
      await this.#heavy.onIdle();
      await this.#queue.onIdle();
      const failure = this.#failure;
      // Work that is still on its way from this call must not start, but a later call begins afresh.
      [this.#failure, this.#round] = [undefined, this.#round + 1];
      this.clear();
      throw failure;
    }
  }

  /** Lets go of every value held in memory. */
  clear(): void {
    this.#values.clear();
  }

  async #compute<T>(step: Step<T>): Promise<T> {
    const [file, round] = [this.fileOf(step), this.#round];
    const stored = file && existsSync(file) && (await this.#loading.add(() => loadTask<T>(file)));
    if (stored) {
      this.tasks.reused++;
      return stored;
    }
    if (round !== this.#round) throw new Error('An earlier task failed.');
    // Asking for all needs at once keeps the pool full while `make` awaits them one by one.
    for (const need of step.needs) this.get(need).catch(() => {});
    const { job } = step;
    if (!job) return step.make(this.#take) as T;
    const input = await step.make(this.get);
    // Features unblock everything else. Then the longest tasks go first, so that the workers finish together.
    const priority = step.seconds + (STAGES[job] === 'training' || STAGES[job] === 'scoring' ? 0 : 1e9);
    const attempt = (): Promise<{ output: unknown } | undefined> =>
      this.#queue.add(() => this.#run(step, { job, input, file }, round), { priority });
    if (step.memory)
      this.#heavy.concurrency = Math.min(
        this.#heavy.concurrency,
        step.device === 'gpu' ? 1 : Math.max(1, Math.floor(this.#executor.spareMemory / step.memory)),
      );
    for (;;) {
      const delivery = await (step.memory ? this.#heavy.add(attempt, { priority }) : attempt());
      if (delivery) return delivery.output as T;
      await setTimeout(500);
    }
  }

  /** Undefined if another process has claimed the task. */
  async #run(step: Step<unknown>, order: Order, round: number): Promise<{ output: unknown } | undefined> {
    const { signal, shared, folder } = this.#options;
    if (this.#failure || round !== this.#round) throw this.#failure ?? new Error('An earlier task failed.');
    signal?.throwIfAborted();
    const release = shared ? await claim(join(folder!, step.key)) : async () => {};
    if (!release) return undefined;
    try {
      const stage = STAGES[order.job];
      const stored = shared && order.file && (await loadTask(order.file));
      // One process drives the GPU from one thread.
      const delivery = await this.#progress.during(step, stage, async () =>
        stored
          ? { output: stored, seconds: 0 }
          : (step.device === 'gpu' ? inline : this.#executor).run(order),
      );
      if ('problems' in delivery) throw new InputError(delivery.problems);
      this.seconds[stage] = (this.seconds[stage] ?? 0) + delivery.seconds;
      this.tasks[stored ? 'reused' : 'run']++;
      return delivery;
    } finally {
      await release();
    }
  }
}
