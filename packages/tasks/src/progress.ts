import { totalSeconds, type Step } from './task.ts';

export interface Progress {
  stage: string;
  /** The share of the estimated work that is done, 0 to 1. */
  share: number;
  /** Seconds left, at the pace so far. Absent until there is a pace, and while the outputs are written. */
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
    this.#total = totalSeconds(steps);
    this.#notify = notify;
  }

  async during<T>(step: Step<unknown>, stage: string, work: () => Promise<T>): Promise<T> {
    const since = performance.now();
    this.#running.set(step, since);
    this.#report(stage);
    const timer = setInterval(() => {
      const [oldest] = this.#running.keys();
      if (oldest === step) this.#report(stage);
    }, 1000);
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

  /** The estimated seconds that the running tasks have done, at the pace of the finished ones. */
  #credit(now: number): number {
    const { seconds, took } = this.#done;
    if (seconds === 0) return 0;
    let credit = 0;
    for (const [step, since] of this.#running)
      credit += Math.min(MOST_CREDIT * step.seconds, ((now - since) * seconds) / took);
    return credit;
  }

  #report(stage: string): void {
    const now = performance.now();
    const done = this.#done.seconds + this.#credit(now);
    if (this.#total > 0) this.#share = Math.max(this.#share, Math.min(1, done / this.#total));
    const share = this.#share;
    const isUnderWay = share > 0 && share < 1;
    const secondsLeft = isUnderWay ? ((now - this.#started) / 1000) * (1 / share - 1) : undefined;
    this.#notify?.({ stage, share, secondsLeft });
  }
}
