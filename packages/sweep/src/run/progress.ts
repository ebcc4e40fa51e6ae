import type { Step } from './task.ts';

export interface Progress {
  stage: string;
  /** The share of the estimated work that is done, 0 to 1. */
  share: number;
  /** Seconds left, at the pace so far. Absent until there is a pace. */
  secondsLeft?: number;
}

/** A running task counts for at most this share of its estimate, since it may take longer. */
const MOST_CREDIT = 0.8;

/** Follows the estimated work of some steps. It also reports every second while one runs, as a fit can take minutes. */
export class ProgressMeter {
  readonly #total: number;
  readonly #notify?: (progress: Progress) => void;
  readonly #started = performance.now();
  readonly #running = new Map<Step<unknown>, number>();
  /** The estimated seconds of the finished tasks, and the milliseconds that they took. */
  readonly #done = { seconds: 0, took: 0 };
  #share = 0;

  constructor(steps: Step<unknown>[], notify?: (progress: Progress) => void) {
    [this.#total, this.#notify] = [steps.reduce((sum, { seconds }) => sum + seconds, 0), notify];
  }

  async during<T>(step: Step<unknown>, stage: string, work: () => Promise<T>): Promise<T> {
    const since = performance.now();
    this.#running.set(step, since);
    this.#report(stage);
    const timer = setInterval(() => this.#running.keys().next().value === step && this.#report(stage), 1000);
    try {
      return await work();
    } finally {
      clearInterval(timer);
      this.#running.delete(step);
      this.#done.seconds += step.seconds;
      this.#done.took += performance.now() - since;
      this.#report(stage);
    }
  }

  #report(stage: string): void {
    const [now, { seconds, took }] = [performance.now(), this.#done];
    let done = seconds;
    for (const [step, since] of seconds > 0 ? this.#running : [])
      done += Math.min(MOST_CREDIT * step.seconds, ((now - since) * seconds) / took);
    const share = (this.#share = Math.max(this.#share, this.#total && Math.min(1, done / this.#total)));
    const secondsLeft = share > 0 ? ((now - this.#started) / 1000) * (1 / share - 1) : undefined;
    this.#notify?.({ stage, share, secondsLeft });
  }
}
