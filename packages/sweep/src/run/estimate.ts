import { matmulPeak, openEngine, type Engine } from '@noisegrid/engine';
import { DRAW_VARIANTS, MOST_HELD } from '@noisegrid/inputs';
import { AXES, cellCount } from '@noisegrid/metrics';
import { MOST_REMEMBERED, RECIPES } from '@noisegrid/models';
import { totalSeconds, type Scheduler, type Step } from '@noisegrid/tasks';
import { goalsOf, type SweepPlan } from '../plan/plan.ts';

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

/** The matrix-multiply rate, in operations a second, of the machine that the costs were measured on. */
const REFERENCE_PEAK = 240e9;

/** What the main thread and each worker take before any data, in bytes. */
export const BASE_MEMORY = { main: 200e6, worker: 350e6 };

/** Bytes for each utterance's row, words and measures. */
const UTTERANCE_BYTES = 8e3;

/** Bytes for each of an utterance's distinct noisy sentences, with its terms. */
const SENTENCE_BYTES = 1.5e3;

/** Bytes for one model in one cell: its score, its error and about what its packed counts take. */
const CELL_BYTES = 24;

const peaks = new Map<Engine, number>();

/** How many times slower than the reference machine this one is. It is timed once, as `paper` makes many estimates. */
async function slownessOf(engine: Engine): Promise<number> {
  if (!peaks.has(engine)) peaks.set(engine, await matmulPeak(engine));
  return REFERENCE_PEAK / peaks.get(engine)!;
}

/** Such tasks run one at a time, whatever the workers. */
const isOnGpu = ({ device }: Step<unknown>): boolean => device === 'gpu';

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

/** Seconds for one model in one cell: for each group's replicate in each repeat, and for its rows. */
const REPLICATE_SECONDS = 1.5e-7;
const ROW_SECONDS = 3e-6;

/** Seconds to start the workers, warm them up and draw the report, however small the sweep. */
const FIXED_SECONDS = 1.5;

/** The work of the statistics and the tables. */
function outputSeconds({ scope, models, design, setups, bins }: SweepPlan): number {
  const cells = models.reduce((sum, { axes }) => sum + cellCount(scope.grid, axes), 0);
  const replicates = design.groupNames.length * setups.length * (design.classes.length / 3) ** 2;
  return cells * (1 + bins.length) * (ROW_SECONDS + REPLICATE_SECONDS * replicates);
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

export async function estimateSweep(
  plan: SweepPlan,
  scheduler: Scheduler,
  goals = goalsOf(plan),
): Promise<Estimate> {
  const { grid } = plan.scope;
  const { workers } = scheduler;
  const tasks = scheduler.pending(goals).filter(({ job }) => job);
  const work = totalSeconds(tasks);
  const serial = totalSeconds(tasks.filter(isOnGpu));
  const engine = await openEngine(plan.setups[0]!.engine);
  const slowness = work > 0 ? await slownessOf(engine) : 1;
  const axes = AXES.filter((axis) => grid[axis].length > 0);
  const shared = (work - serial) / Math.min(workers, tasks.length || 1) + outputSeconds(plan) / workers;
  const filed = tasks.length > 0 ? featureBytes(plan).filed : 0;
  return {
    cells: cellCount(grid, axes),
    fits: tasks.reduce((sum, { fits = 0 }) => sum + fits, 0),
    tasks: tasks.length,
    workers,
    seconds: slowness * (FIXED_SECONDS + serial + shared),
    memoryMb: Math.round(peakMemory(plan, tasks, workers) / 2 ** 20),
    externalRuns: tasks.filter(({ job }) => job!.waits).length,
    diskMb: Math.ceil((filed + peakDisk(tasks, workers)) / 2 ** 20),
  };
}
