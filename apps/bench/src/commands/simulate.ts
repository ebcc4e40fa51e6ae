import { writing } from '@noisegrid/corpus';
import { writeClassroom, type SimulateOptions } from '@noisegrid/simulate';
import { withPool } from '../pool.ts';
import type { RunOptions } from '../session.ts';

/** Writes a seeded synthetic classroom as ordinary user files, and returns the path of its study file. */
export const simulate = (
  folder: string,
  options: SimulateOptions & Pick<RunOptions, 'workers'> = {},
): Promise<string> =>
  withPool(options.workers, (pool) =>
    writing(folder, () => writeClassroom(folder, options, (lesson) => pool.run('recordLesson', lesson))),
  );
