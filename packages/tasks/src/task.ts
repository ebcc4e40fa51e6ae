import { memoised } from '@noisegrid/corpus';
import type { Device } from '@noisegrid/engine';
import type { Job } from './job.ts';
import { keyOf } from './store.ts';
import { BUILD } from './version.ts';

export type Get = <T>(step: Step<T>) => Promise<T>;

/** A node in the graph of a run's work. Nothing is computed until a scheduler is asked for it. */
export interface Step<T> {
  key: string;
  needs: Step<unknown>[];
  /** With a job, this makes the job's input; without, the value itself, on the main thread. */
  make(get: Get): unknown;
  job?: Job;
  /** Estimated, on one core of the reference machine. */
  seconds: number;
  /** How many models it trains. */
  fits?: number;
  /** Bytes that the job takes beyond a worker's usual needs, where that is much. */
  memory?: number;
  /** Bytes of temporary files that it writes, where that is much. */
  disk?: number;
  device?: Device;
  /** Whether the output is kept in the run folder. */
  saved: boolean;
  /** Only carries the type. */
  output?: T;
}

interface TaskOptions<Input> extends Partial<
  Pick<Step<unknown>, 'needs' | 'saved' | 'fits' | 'memory' | 'disk' | 'device'>
> {
  /** Everything that the output depends on. */
  key: unknown[];
  seconds: number;
  input: (get: Get) => Input | Promise<Input>;
}

/** Work for the pool. */
export function task<Input, Output>(
  job: Job<Input, Output>,
  { key, input, ...options }: TaskOptions<NoInfer<Input>>,
): Step<Output> {
  return { job, key: `${job.name}-${keyOf(BUILD, ...key)}`, make: input, needs: [], saved: true, ...options };
}

/** A value that the main thread puts together from other steps. It should get each of them once. */
export function gather<T>(
  key: unknown[],
  needs: Step<unknown>[],
  make: (get: Get) => T | Promise<T>,
): Step<T> {
  return { key: keyOf(...key), needs, make, seconds: 0, saved: false };
}

export const totalSeconds = (steps: Step<unknown>[]): number =>
  steps.reduce((sum, { seconds }) => sum + seconds, 0);

/** The time of the longest run of these steps in which each needs the one before. No number of workers is quicker. */
export function longestChain(steps: Step<unknown>[], secondsOf: (step: Step<unknown>) => number): number {
  const byKey = new Map(steps.map((step) => [step.key, step]));
  const latest = (some: Step<unknown>[]): number =>
    some.reduce((end, { key }) => Math.max(end, endOf(key)), 0);
  const endOf = memoised((key: string): number => {
    const step = byKey.get(key);
    return step ? latest(step.needs) + secondsOf(step) : 0;
  });
  return latest(steps);
}

/** Each step that `steps` lead to, once. The search does not go past those that are done. */
export function pendingSteps(
  steps: Step<unknown>[],
  isDone: (step: Step<unknown>) => boolean,
): Step<unknown>[] {
  const found = new Map<string, Step<unknown>>();
  function visit(step: Step<unknown>): void {
    if (found.has(step.key) || isDone(step)) return;
    found.set(step.key, step);
    step.needs.forEach(visit);
  }
  steps.forEach(visit);
  return [...found.values()];
}
