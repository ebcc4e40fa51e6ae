export { FIRST_LEVEL } from './jobs/draws.ts';
export { ordered, sourceOf, type FoldData } from './jobs/fit.ts';
export { runJob } from './jobs/index.ts';
export * from './plan/design.ts';
export type { Context, Inputs, Machinery } from './plan/inputs.ts';
export { modelPlanner } from './plan/models.ts';
export { noisyFileTasks } from './plan/noisy-files.ts';
export { measureCorpus } from './plan/measure.ts';
export * from './plan/observe.ts';
export * from './plan/scope.ts';
export * from './plan/splits.ts';
export * from './plan/survey.ts';
export * from './plan/sweep.ts';
export { planText } from './plan/text.ts';
export {
  commonSubstitutions,
  errorsWithoutFillers,
  recogniserErrors,
  type Substitution,
} from './plan/words.ts';
export * from './run/estimate.ts';
export * from './run/execute.ts';
export * from './run/folder.ts';
export type { Progress } from './run/progress.ts';
export * from './run/results-csv.ts';
export * from './run/scheduler.ts';
export * from './run/shards.ts';
export * from './run/store.ts';
export { describeCorpus, finite, redacted, summaryFile } from './run/summary.ts';
export * from './run/tables.ts';
export type { Step } from './run/task.ts';
export * from './run/version.ts';
export * from './study/grid.ts';
export * from './study/load.ts';
export * from './study/models.ts';
export * from './study/schema.ts';
export { lackingColumns } from './plan/slips/face-columns.ts';
export { tableSlips } from './plan/slips/slips.ts';
export * from './run/clean.ts';
export * from './run/origin.ts';
export * from './run/outputs.ts';
export * from './run/record.ts';
export * from './run/redact.ts';
export * from './run/stale.ts';
