import { openEngine } from '@noisegrid/engine';
import { DRAW_VARIANTS, MOST_HELD } from '@noisegrid/inputs';
import { AXES, cellCount } from '@noisegrid/metrics';
import { MOST_REMEMBERED, RECIPES } from '@noisegrid/models';
import type { Scheduler, Step } from '@noisegrid/tasks';
import { goalsOf, type SweepPlan } from '../plan/plan.ts';
import { isOnGpu, outputSeconds, stepsSeconds } from './duration.ts';
import { slownessOf, type Slowness } from './slowness.ts';

/** What a sweep has left to do. */
export interface Estimate {
  cells: number;
  fits: number;
  tasks: number;
  workers: number;
  seconds: number;
  memoryMb: number;
  /** The most that temporary files take at one time. */
  diskMb: number;
  /** How often the user's own programs run. Their time is only a guess. */
  externalRuns: number;
}

/** What the main thread and each worker take before any data, in bytes. */
export const BASE_MEMORY = { main: 200e6, worker: 350e6 };

/** Bytes for each utterance's row, words and measures. */
const UTTERANCE_BYTES = 8e3;

/** Bytes for each of an utterance's distinct noisy sentences, with its terms. */
const SENTENCE_BYTES = 1.5e3;

/** Bytes for one model in one cell: its score, its error and about what its packed counts take. */
const CELL_BYTES = 24;

const heaviest = (tasks: Step<unknown>[]): number =>
  tasks.reduce((most, { memory = 0 }) => Math.max(most, memory), 0);

/** The bytes of the feature tables in memory and in files, and of the scaled rows that one worker keeps. */
function featureBytes({ survey, setups }: SweepPlan): { tables: number; filed: number; scaled: number } {
  const rows = survey.corpus.utterances.length;
  const draws = DRAW_VARIANTS.length;
  const bytes = { tables: 0, filed: 0, scaled: 0 };
  for (const [modality, { width, distinct, dictionary }] of Object.entries(setups[0]!.inputs)) {
    if (dictionary) {
      bytes.tables += rows * distinct * SENTENCE_BYTES;
      continue;
    }
    // The draws of faces and audio mostly repeat levels.
    const all = 4 * rows * width * (modality === 'text' ? distinct + draws : Math.max(distinct, draws));
    const ofLevels = all - 4 * rows * width * draws;
    const filed = modality === 'audio' && ofLevels > MOST_HELD ? ofLevels : 0;
    bytes.tables += all - filed;
    bytes.filed += filed;
    if (RECIPES[survey.study.fit.recipe].smote)
      bytes.scaled += 4 * Math.min(MOST_REMEMBERED, rows * draws * width);
  }
  return bytes;
}

/** The bytes of all surfaces, and of the counts of one fold's grid in the worker that scores it. */
function countBytes({ scope, setups, models, design }: SweepPlan): { surfaces: number; scoring: number } {
  const cells = models.map(({ axes }) => cellCount(scope.grid, axes));
  const units = Math.ceil(design.unitList.length / setups[0]!.folds.length);
  return {
    surfaces: CELL_BYTES * cells.reduce((a, b) => a + b),
    scoring: (2 * units + 4) * design.classes.length ** 2 * Math.max(...cells),
  };
}

function peakMemory(plan: SweepPlan, tasks: Step<unknown>[], workers: number): number {
  const { tables, scaled } = featureBytes(plan);
  const corpus = UTTERANCE_BYTES * plan.survey.corpus.utterances.length;
  const { surfaces, scoring } = countBytes(plan);
  const main = BASE_MEMORY.main + corpus + tables + surfaces + heaviest(tasks.filter(isOnGpu));
  const worker =
    BASE_MEMORY.worker + Math.max(scaled, scoring, heaviest(tasks.filter((task) => !isOnGpu(task))));
  return main + workers * worker;
}

function peakDisk(tasks: Step<unknown>[], workers: number): number {
  const largestFirst = tasks.map(({ disk = 0 }) => disk).sort((a, b) => b - a);
  return largestFirst.slice(0, workers).reduce((a, b) => a + b, 0);
}

const slownessIn = async ({ setups }: SweepPlan): Promise<Slowness> =>
  slownessOf(await openEngine(setups[0]!.engine));

/** For a shard, or one of several sweeps in a command: it writes no outputs of its own. */
export async function estimateTasks(
  plan: SweepPlan,
  scheduler: Scheduler,
  goals = goalsOf(plan),
): Promise<Estimate> {
  const { grid } = plan.scope;
  const { workers } = scheduler;
  const steps = scheduler.pending(goals);
  const tasks = steps.filter(({ job }) => job);
  const axes = AXES.filter((axis) => grid[axis].length > 0);
  const filed = tasks.length > 0 ? featureBytes(plan).filed : 0;
  return {
    cells: cellCount(grid, axes),
    fits: tasks.reduce((sum, { fits = 0 }) => sum + fits, 0),
    tasks: tasks.length,
    workers,
    seconds: stepsSeconds(steps, workers, await slownessIn(plan)),
    memoryMb: Math.round(peakMemory(plan, tasks, workers) / 2 ** 20),
    externalRuns: tasks.filter(({ job }) => job!.waits).length,
    diskMb: Math.ceil((filed + peakDisk(tasks, workers)) / 2 ** 20),
  };
}

export async function estimateSweep(plan: SweepPlan, scheduler: Scheduler): Promise<Estimate> {
  const estimate = await estimateTasks(plan, scheduler);
  const outputs = outputSeconds(plan, scheduler.workers, await slownessIn(plan));
  return { ...estimate, seconds: estimate.seconds + outputs };
}
