import { INPUT_JOBS } from '@noisegrid/inputs';
import { SWEEP_JOBS, TABLE_JOBS } from '@noisegrid/sweep';
import { jobRunner } from '@noisegrid/tasks';

export { recordLesson } from '@noisegrid/simulate';

export const runJob = jobRunner([...INPUT_JOBS, ...SWEEP_JOBS, ...TABLE_JOBS]);
