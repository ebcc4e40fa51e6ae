import { randomUUID } from 'node:crypto';
import { readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { stemOf } from '@noisegrid/corpus';
import { loadRuntime, type Device, type EngineName } from '@noisegrid/engine';
import type { Compute } from '@noisegrid/inputs';
import { renderPage, type Page } from '@noisegrid/report';
import type { StudySource } from '@noisegrid/study';
import { BASE_MEMORY, openRunFolder } from '@noisegrid/sweep';
import { Scheduler, tasksFolder, type Progress } from '@noisegrid/tasks';
import { limitsOf } from './limits.ts';
import { withPool } from './pool.ts';

/** How a command runs, as opposed to what it computes. */
export interface RunOptions {
  /** The folder for the results. Default: `noisegrid-runs/<name of the study>`. */
  out?: string;
  /** Worker threads. Default: one for each core that this process may use. */
  workers?: number;
  engine?: EngineName;
  /** Where pretrained encoders run. Default: cpu. */
  device?: Device;
  /** Once aborted, running tasks finish and are saved, and the command rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Called with each thing that the user should know, as soon as it is known. */
  onNotice?: (notice: string) => void;
}

/** A file with a name as common as study.yaml goes by its folder's name. */
export function runFolder(source: StudySource, out?: string): string {
  if (out !== undefined) return resolve(out);
  const name = typeof source === 'string' ? stemOf(source) : 'study';
  const common = typeof source === 'string' && /^(study|utterances|.*[*?].*)$/i.test(name);
  return resolve(join('noisegrid-runs', (common && basename(dirname(resolve(source)))) || name));
}

/** Lends `work` a scheduler on a pool. It keeps its tasks in the run folder, if there is one. */
export async function withScheduler<T>(
  folder: string | undefined,
  options: RunOptions & { shard?: string },
  work: (scheduler: Scheduler) => Promise<T>,
): Promise<T> {
  const { signal, onProgress, onNotice, shard } = options;
  if (folder) await openRunFolder(folder);
  await loadRuntime(onNotice);
  const scratch = join(tmpdir(), `noisegrid-${randomUUID()}`);
  return withPool(options.workers, ({ workers, run }) => {
    const spareMemory = 0.7 * limitsOf().memory - BASE_MEMORY.main - workers * BASE_MEMORY.worker;
    const scheduler = new Scheduler(
      { workers, spareMemory, run: (order) => run('runJob', order) },
      { folder: folder && tasksFolder(folder), scratch, signal, onProgress, shared: Boolean(shard) },
    );
    return work(scheduler).finally(() => scheduler.clear());
  }).finally(() => rm(scratch, { recursive: true, force: true }));
}

export const computeOf = (
  scheduler: Scheduler,
  { engine = 'onnx', device = 'cpu' }: RunOptions,
): Compute => ({ scheduler, engine, device });

/** A page as one HTML file. The build puts its script beside this module. */
export const pageHtml = async (page: Page): Promise<string> =>
  renderPage(page, await readFile(new URL('page.iife.js', import.meta.url), 'utf8'));
