import { matmulPeak, openEngine } from '@noisegrid/engine';
import { AXES, cellCount } from '@noisegrid/metrics';
import { MOST_REMEMBERED } from '@noisegrid/models';
import type { SweepPlan } from '../plan/sweep.ts';
import { DRAWS } from '../jobs/draws.ts';
import type { Step } from './task.ts';
import { goalsOf } from './execute.ts';
import type { Scheduler } from './scheduler.ts';

/** What a sweep has left to do. */
export interface Estimate {
  cells: number;
  fits: number;
  tasks: number;
  workers: number;
  seconds: number;
  memoryMb: number;
}

/** The matrix-multiply rate, in operations a second, of the machine that the costs were measured on. */
const REFERENCE_PEAK = 240e9;

/** What the main thread and each worker take before any data, in bytes. */
export const BASE_MEMORY = { main: 200e6, worker: 300e6 };

/** Such tasks run one at a time, whatever the workers. */
const onGpu = ({ device }: Step<unknown>): boolean => device === 'gpu';

/** Models whose counts wait for their last fold at one time. */
const OPEN_MODELS = 3;

function peakMemory(
  { survey, scope: { grid }, setups, models, design, splits }: SweepPlan,
  tasks: Step<unknown>[],
  workers: number,
): number {
  const rows = survey.corpus.utterances.length;
  const inputs = Object.entries(setups[0]!.inputs).filter(([, { dictionary }]) => !dictionary);
  // The draws of faces repeat the corners.
  const tables = inputs.reduce(
    (sum, [modality, { width, distinct }]) =>
      sum + 4 * rows * width * (distinct + (modality === 'face' ? 0 : DRAWS)),
    0,
  );
  const scaled = inputs.reduce(
    (sum, [, { width }]) => sum + 4 * Math.min(MOST_REMEMBERED, rows * DRAWS * width),
    0,
  );
  const cells = models.map(({ axes }) => cellCount(grid, axes));
  const [largest, all, confusion] = [
    Math.max(...cells),
    cells.reduce((a, b) => a + b),
    4 * design.classes.length ** 2,
  ];
  const held = splits.length > 0 ? all * setups.length : Math.min(all, OPEN_MODELS * largest);
  const counts =
    design.unitList.length * confusion * held +
    all * (8 * design.groupNames.length + confusion * setups.length);
  const heaviest = (some: Step<unknown>[]): number =>
    some.reduce((most, { memory = 0 }) => Math.max(most, memory), 0);
  return (
    BASE_MEMORY.main +
    8e3 * rows +
    tables +
    counts +
    heaviest(tasks.filter(onGpu)) +
    workers * (BASE_MEMORY.worker + Math.max(scaled, heaviest(tasks.filter((task) => !onGpu(task)))))
  );
}

export async function estimateSweep(
  plan: SweepPlan,
  scheduler: Scheduler,
  goals = goalsOf(plan),
): Promise<Estimate> {
  const {
    scope: { grid },
    setups,
  } = plan;
  const tasks = scheduler.pending(goals).filter(({ job }) => job);
  const workOf = (some: Step<unknown>[]): number => some.reduce((sum, { seconds }) => sum + seconds, 0);
  const [work, serial] = [workOf(tasks), workOf(tasks.filter(onGpu))];
  const slowness = work > 0 ? REFERENCE_PEAK / (await matmulPeak(await openEngine(setups[0]!.engine))) : 1;
  return {
    cells: cellCount(
      grid,
      AXES.filter((axis) => grid[axis].length > 0),
    ),
    fits: tasks.reduce((sum, { job, fits = 0 }) => sum + (job === 'fit' ? 1 : fits), 0),
    tasks: tasks.length,
    workers: scheduler.workers,
    seconds: slowness * (serial + (work - serial) / Math.min(scheduler.workers, tasks.length || 1)),
    memoryMb: Math.round(peakMemory(plan, tasks, scheduler.workers) / 2 ** 20),
  };
}
