import { groupBy } from '@noisegrid/corpus';
import { cellCount, usedAxes, type ModelResult, type Run, type RunSummary } from '@noisegrid/metrics';
import { inline, Scheduler, task, type Job } from '@noisegrid/tasks';
import { inBin, resultOf } from '../run/counts.ts';
import type { FinishedSweep } from '../run/execute.ts';
import { bestRows, resultRows, resultsHeader, type CellRange } from './results-csv.ts';

/** The cells in one task: about 10 MB of rows. */
const TASK_CELLS = 50_000;

/** Up to so many rows, this thread writes them sooner than workers would warm up. */
const FEW_ROWS = 100_000;

const resultRowsJob = {
  name: 'resultRows',
  stage: 'writing tables',
  run: (input: Parameters<typeof resultRows>[0]): Uint8Array[] => [...resultRows(input)],
} satisfies Job;

const bestRowsJob = {
  name: 'bestRows',
  stage: 'writing tables',
  run: (input: Parameters<typeof bestRows>[0]): string[] => [bestRows(input)],
} satisfies Job;

export const TABLE_JOBS: Job[] = [resultRowsJob, bestRowsJob];

type Pieces = AsyncGenerator<string | Uint8Array>;

/** The rows of so many cells, which a job writes a range at a time. */
async function* rowsBy<Input>(
  scheduler: Scheduler,
  job: Job<Input & CellRange, (string | Uint8Array)[]>,
  input: Input,
  cells: number,
): Pieces {
  const steps = Array.from({ length: Math.ceil(cells / TASK_CELLS) }, (_, part) => {
    const range = { from: part * TASK_CELLS, to: Math.min(cells, (part + 1) * TASK_CELLS) };
    return task(job, { key: [range], seconds: 0, saved: false, input: () => ({ ...input, ...range }) });
  });
  const writer = cells > FEW_ROWS ? scheduler : new Scheduler(inline);
  for await (const pieces of writer.inOrder(steps)) yield* pieces;
}

function rowsOf(
  scheduler: Scheduler,
  { levels }: RunSummary,
  result: ModelResult,
  leading: string[],
): Pieces {
  return rowsBy(scheduler, resultRowsJob, { levels, result, leading }, result.surface.cells);
}

export async function* resultsTable({ summary, results }: Run, scheduler: Scheduler): Pieces {
  yield resultsHeader(summary.corpus.classes);
  for (const result of results) yield* rowsOf(scheduler, summary, result, []);
}

/** Every model's result within each bin of each split. */
export async function* splitTable({ summary, counts }: FinishedSweep, scheduler: Scheduler): Pieces {
  yield resultsHeader(summary.corpus.classes, ['column', 'value']);
  for (const bin of summary.bins.filter(({ scores }) => scores.length > 0)) {
    for (const [place, model] of summary.models.entries()) {
      const result = resultOf(summary, model, counts[place]!, inBin(summary, bin));
      yield* rowsOf(scheduler, summary, result, [bin.column, bin.value]);
    }
  }
}

/** The best model in each cell by the lead metric, and those that tie with it. */
export async function* bestTable({ summary: { levels, study }, results }: Run, scheduler: Scheduler): Pieces {
  yield `training,wer,snr,face,best,${study.target === undefined ? 'macro_f1' : 'target_f1'},tied\n`;
  for (const rivals of groupBy(results, ({ training }) => training).values())
    yield* rowsBy(scheduler, bestRowsJob, { levels, rivals }, cellCount(levels, usedAxes(levels)));
}
