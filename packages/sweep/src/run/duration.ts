import { cellCount } from '@noisegrid/metrics';
import { longestChain, type Step } from '@noisegrid/tasks';
import type { SweepPlan } from '../plan/plan.ts';
import type { Slowness } from './slowness.ts';

/** Seconds for one model in one cell: for each group's replicate in each repeat, and for its rows. */
const REPLICATE_SECONDS = 1.5e-7;
const ROW_SECONDS = 3e-6;

/** Seconds to start the workers, warm them up and draw the report, however small the sweep. */
const FIXED_SECONDS = 1.5;

/** Such tasks run one at a time, whatever the workers. */
export const isOnGpu = ({ device }: Step<unknown>): boolean => device === 'gpu';

/** The wall time that a whole command takes beside its steps: for its start, the statistics, the tables and the report. */
export function outputSeconds(plan: SweepPlan, workers: number, slowness: Slowness): number {
  const { scope, models, design, setups, bins } = plan;
  const cells = models.reduce((sum, { axes }) => sum + cellCount(scope.grid, axes), 0);
  const replicates = design.groupNames.length * setups.length * (design.classes.length / 3) ** 2;
  const work = cells * (1 + bins.length) * (ROW_SECONDS + REPLICATE_SECONDS * replicates);
  return slowness.usual * (FIXED_SECONDS + work / workers);
}

/** The wall time of some steps. Those that must follow one another take their own time, and the workers share the rest. */
export function stepsSeconds(steps: Step<unknown>[], workers: number, slowness: Slowness): number {
  function secondsOf({ seconds, device }: Step<unknown>): number {
    if (device === 'gpu') return seconds;
    return seconds * (device === 'cpu' ? slowness.products : slowness.usual);
  }
  const total = (some: Step<unknown>[]): number => some.reduce((sum, step) => sum + secondsOf(step), 0);
  const serial = Math.max(longestChain(steps, secondsOf), total(steps.filter(isOnGpu)));
  return serial + (total(steps) - serial) / workers;
}
