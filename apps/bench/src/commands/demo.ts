import { join } from 'node:path';
import type { SweepResult } from './report.ts';
import { simulate } from './simulate.ts';
import { sweep, type SweepOptions } from './sweep.ts';

/** Simulates a small classroom in `<out>/classroom` and sweeps it. */
export async function demo({ out = 'noisegrid-demo', ...options }: SweepOptions = {}): Promise<SweepResult> {
  const study = await simulate(join(out, 'classroom'), {
    pairs: 10,
    utterances: 1500,
    workers: options.workers,
  });
  return sweep(study, { ...options, out });
}
