import { matmulPeak, openEngine } from '@noisegrid/engine';
import { AXES, cellCount } from '@noisegrid/metrics';
import type { SweepPlan } from '../plan/sweep.ts';
import { goalsOf } from './execute.ts';
import type { Scheduler } from './scheduler.ts';

/** What a sweep has left to do. */
export interface Estimate {
  cells: number;
  fits: number;
  tasks: number;
  workers: number;
  seconds: number;
}

/** The matrix-multiply rate, in operations a second, of the machine that the costs were measured on. */
const REFERENCE_PEAK = 140e9;

export async function estimateSweep(plan: SweepPlan, scheduler: Scheduler): Promise<Estimate> {
  const { scope: { grid }, setups } = plan;
  const tasks = scheduler.pending(goalsOf(plan)).filter(({ job }) => job);
  const work = tasks.reduce((sum, { seconds }) => sum + seconds, 0);
  const slowness = work > 0 ? REFERENCE_PEAK / (await matmulPeak(await openEngine(setups[0]!.engine))) : 1;
  return {
    cells: cellCount(grid, AXES.filter((axis) => grid[axis].length > 0)),
    fits: tasks.reduce((sum, { job, fits = 0 }) => sum + (job === 'fit' ? 1 : fits), 0),
    tasks: tasks.length,
    workers: scheduler.workers,
    seconds: (work * slowness) / Math.min(scheduler.workers, tasks.length || 1),
  };
}
