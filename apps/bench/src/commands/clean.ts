import { resolve } from 'node:path';
import { cleanRun, type Cleaning } from '@noisegrid/sweep';

/** Deletes a run's working data, which holds the corpus's words and features. Its results stay, and `report` still works. */
export const clean = (run: string): Promise<Cleaning> => cleanRun(resolve(run));
