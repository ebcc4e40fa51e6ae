export { recordLesson } from '@noisegrid/simulate';
export { runJob } from '@noisegrid/sweep';
