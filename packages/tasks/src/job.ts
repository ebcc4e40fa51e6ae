import { InputError, type Problem } from '@noisegrid/corpus';
import { EngineError } from '@noisegrid/engine';
import { saveTask } from './store.ts';

/** Something that a worker can do. Its input and output are plain data. */
export interface Job<Input = never, Output = unknown> {
  /** One word, which no other job has. */
  name: string;
  /** What the progress and the timings call it. */
  stage: string;
  /** It gives results, and not the inputs of other work. Such jobs run last, and shards divide them. */
  late?: boolean;
  /** Its output is worth compressing, as counts and text are and floats are not. */
  compress?: boolean;
  /** It mostly waits for another program. It runs on the main thread, so it may be given functions, and the run's signal stops it. */
  waits?: boolean;
  run(input: Input, signal?: AbortSignal): Output | Promise<Output>;
}

export interface Order {
  /** The job's name. */
  job: string;
  input: unknown;
  /** Where to save the output, if anywhere. */
  file?: string;
}

/** Bad input comes back as data, since an error loses its class between threads. */
export type Delivery = { output: unknown; seconds: number } | { problems: Problem[] };

export async function perform(job: Job, { input, file }: Order, signal?: AbortSignal): Promise<Delivery> {
  const started = performance.now();
  try {
    const output = await job.run(input as never, signal);
    if (file) await saveTask(file, output, job.compress ?? false);
    return { output, seconds: (performance.now() - started) / 1000 };
  } catch (error) {
    if (error instanceof InputError) return { problems: error.problems };
    if (error instanceof EngineError) return { problems: [{ cause: error.message, fix: '' }] };
    throw error;
  }
}

/** What a worker thread calls to fill an order for any of these jobs. */
export function jobRunner(jobs: Job[]): (order: Order) => Promise<Delivery> {
  const byName = new Map(jobs.map((job) => [job.name, job]));
  return (order) => {
    const job = byName.get(order.job);
    if (!job) throw new Error(`The workers have no job "${order.job}".`);
    return perform(job, order);
  };
}
