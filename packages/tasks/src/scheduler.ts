import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { InputError } from '@noisegrid/corpus';
import PQueue from 'p-queue';
import { perform, type Delivery, type Job, type Order } from './job.ts';
import { ProgressMeter, type Progress } from './progress.ts';
import { queued } from './queued.ts';
import { claim, keyOf, loadTask, POLL, taskFile } from './store.ts';
import { pendingSteps, totalSeconds, type Get, type Step } from './task.ts';

/** Where jobs run. */
export interface Executor {
  workers: number;
  /** Bytes that all jobs together may take beyond the workers' usual needs. */
  spareMemory: number;
  run(order: Order, job: Job): Promise<Delivery>;
}

/** Runs jobs on this thread. */
export const inline: Executor = { workers: 1, spareMemory: 0, run: (order, job) => perform(job, order) };

export interface SchedulerOptions {
  /** Where outputs are saved and looked for. Without it, nothing is kept. */
  folder?: string;
  /** Where jobs write files of their own if there is no `folder`. The caller deletes it. */
  scratch?: string;
  onProgress?: (progress: Progress) => void;
  /** Once aborted, running tasks finish and are saved, and no others start. */
  signal?: AbortSignal;
  /** Other processes work on the same folder: claim each task, and wait for those that others have claimed. */
  shared?: boolean;
}

/** Features unblock everything else. Then the longest tasks go first, so that the workers finish together. */
const priorityOf = ({ seconds, job }: Step<unknown>): number => seconds + (job!.late ? 0 : 1e9);

/** What each rank of urgency adds to a task's priority. */
const HURRIED = 2e9;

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
  readonly #urgency = new Map<string, number>();
  readonly #temporaryFiles: string[] = [];
  #progress: ProgressMeter;
  #failure: unknown;
  /** Counts the failures, so that work that was asked for before one never starts after it. */
  #round = 0;

  constructor(executor: Executor, options: SchedulerOptions = {}) {
    this.#executor = executor;
    this.#options = options;
    this.workers = executor.workers;
    this.#queue = new PQueue({ concurrency: executor.workers });
    this.#progress = new ProgressMeter([], options.onProgress);
  }

  /** Makes a download show as progress, and stop with the run. */
  get downloads() {
    const { signal, onProgress } = this.#options;
    function onDownload(file: string, bytes: number, total: number): void {
      onProgress?.({ stage: `downloading ${file} (${Math.ceil(total / 1e6)} MB)`, share: bytes / total });
    }
    return { signal, onDownload };
  }

  #fileOf({ key, saved }: Step<unknown>): string | undefined {
    const { folder } = this.#options;
    return saved && folder ? taskFile(folder, key) : undefined;
  }

  /** The path for a file that a job makes, such as decoded sound. Its name should say all that it depends on. */
  workingFile(name: string): string {
    const { folder, scratch = tmpdir() } = this.#options;
    return join(folder ?? scratch, name);
  }

  /** Makes an empty file for a value that is too large for memory. It lasts until `clear`. */
  temporaryFile(): string {
    const file = this.workingFile(`temporary-${keyOf(randomUUID())}.bin`);
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, '');
    this.#temporaryFiles.push(file);
    return file;
  }

  /** Deletes a step's saved output, so that it runs again. */
  forget(step: Step<unknown>): void {
    if (this.isSaved(step)) rmSync(this.#fileOf(step)!, { force: true });
  }

  isSaved(step: Step<unknown>): boolean {
    const file = this.#fileOf(step);
    return file !== undefined && existsSync(file);
  }

  /** The steps that would have to be computed to get these. */
  pending(steps: Step<unknown>[]): Step<unknown>[] {
    return pendingSteps(steps, (step) => this.#values.has(step.key) || this.isSaved(step));
  }

  /** Starts the progress over, to end when these steps are done. */
  expect(steps: Step<unknown>[]): void {
    this.#progress = new ProgressMeter(this.pending(steps), this.#options.onProgress);
  }

  /** Puts these steps, and all that they need, before any others once they are asked for: the quickest first. */
  hurry(steps: Step<unknown>[]): void {
    const needs = steps.map((step) => this.pending([step]));
    needs.sort((a, b) => totalSeconds(b) - totalSeconds(a));
    for (const [rank, needed] of needs.entries())
      for (const { key } of needed) this.#urgency.set(key, rank + 1);
  }

  get: Get = <T>(step: Step<T>) => {
    if (!this.#values.has(step.key)) this.#values.set(step.key, this.#compute(step));
    return this.#values.get(step.key) as Promise<T>;
  };

  /** For a gather, which copies what it gets: a saved output is dropped, and read again if anything else wants it. */
  #take: Get = async (step) => {
    try {
      return await this.get(step);
    } finally {
      if (this.#fileOf(step)) this.#values.delete(step.key);
    }
  };

  /** Gets all of `steps`. On failure it waits for the running jobs, since ending a worker in mid-run aborts the process. */
  async all<T>(steps: Step<T>[]): Promise<T[]> {
    try {
      return await Promise.all(steps.map(this.get));
    } catch (error) {
      this.#failure ??= error;
      await this.#heavy.onIdle();
      await this.#queue.onIdle();
      const failure = this.#failure;
      this.#failure = undefined;
      this.#round++;
      this.clear();
      throw failure;
    }
  }

  /** Gets all of `steps`, with a progress of their own. */
  complete<T>(steps: Step<T>[]): Promise<T[]> {
    this.expect(steps);
    return this.all(steps);
  }

  /** The outputs of steps in their order. It runs only a few ahead of its reader, and keeps none. */
  async *inOrder<T>(steps: Step<T>[]): AsyncGenerator<T> {
    const running: Promise<T>[] = [];
    try {
      for (const step of steps) {
        const output = this.#compute(step);
        output.catch(() => {});
        running.push(output);
        if (running.length > this.workers) yield await running.shift()!;
      }
      while (running.length > 0) yield await running.shift()!;
    } finally {
      await Promise.allSettled(running);
    }
  }

  /** Lets go of every value held in memory, and deletes the temporary files. */
  clear(): void {
    this.#values.clear();
    for (const file of this.#temporaryFiles.splice(0)) rmSync(file, { force: true });
  }

  #checkRound(round: number): void {
    if (round !== this.#round) throw new Error('An earlier task failed.');
  }

  async #compute<T>(step: Step<T>): Promise<T> {
    const round = this.#round;
    const file = this.#fileOf(step);
    const stored = this.isSaved(step) && (await queued(this.#loading, () => loadTask<T>(file!)));
    if (stored) {
      this.tasks.reused++;
      return stored;
    }
    this.#checkRound(round);
    // Asking for all needs at once keeps the pool full while `make` awaits them one by one.
    for (const need of step.needs) this.get(need).catch(() => {});
    if (!step.job) return step.make(this.#take) as T;

    const order = { job: step.job.name, input: await step.make(this.get), file };
    for (;;) {
      const delivery = await this.#inTurn(step, () => this.#run(step, order, round));
      if (delivery) return delivery.output as T;
      await setTimeout(POLL);
    }
  }

  /** Does a step's work once there is a worker, and memory, for it. */
  #inTurn<T>(step: Step<unknown>, work: () => Promise<T>): Promise<T> {
    const priority = priorityOf(step) + HURRIED * (this.#urgency.get(step.key) ?? 0);
    const onWorker = (): Promise<T> => queued(this.#queue, work, priority);
    if (!step.memory) return onWorker();
    const room = step.device === 'gpu' ? 1 : Math.floor(this.#executor.spareMemory / step.memory);
    this.#heavy.concurrency = Math.min(this.#heavy.concurrency, Math.max(1, room));
    return queued(this.#heavy, onWorker, priority);
  }

  /** Undefined if another process has claimed the task. */
  async #run(step: Step<unknown>, order: Order, round: number): Promise<{ output: unknown } | undefined> {
    const { signal, shared, folder } = this.#options;
    if (this.#failure) throw this.#failure;
    this.#checkRound(round);
    signal?.throwIfAborted();
    const release = shared ? await claim(join(folder!, step.key)) : async () => {};
    if (!release) return undefined;
    try {
      const job = step.job!;
      const stored = shared && order.file && (await loadTask(order.file));
      // One process drives the GPU from one thread.
      const executor = step.device === 'gpu' ? inline : this.#executor;
      const work = async (): Promise<Delivery> => {
        if (stored) return { output: stored, seconds: 0 };
        return job.waits ? perform(job, order, signal) : executor.run(order, job);
      };
      const delivery = await this.#progress.during(step, job.stage, work);
      if ('problems' in delivery) throw new InputError(delivery.problems);
      this.seconds[job.stage] = (this.seconds[job.stage] ?? 0) + delivery.seconds;
      this.tasks[stored ? 'reused' : 'run']++;
      return delivery;
    } finally {
      await release();
    }
  }
}
