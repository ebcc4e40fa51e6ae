export { jobRunner, type Job } from './job.ts';
export type { Progress } from './progress.ts';
export { inline, Scheduler, type Executor } from './scheduler.ts';
export { checkShards, dealShards, leaveReceipt, parseShard, type Shard } from './shards.ts';
export {
  exclusively,
  keyOf,
  loadTask,
  saveFile,
  saveFiles,
  saveTask,
  taskFile,
  tasksFolder,
  type Contents,
} from './store.ts';
export { gather, longestChain, task, type Get, type Step } from './task.ts';
export { BUILD, VERSION } from './version.ts';
