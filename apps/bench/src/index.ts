export { InputError, type Problem } from '@noisegrid/corpus';
export {
  estimateOf,
  intervalOf,
  pairedInterval,
  scoreConfusion,
  type Analysis,
  type Findings,
  type Interval,
  type Limit,
  type ModelResult,
  type Position,
  type RunSummary,
} from '@noisegrid/metrics';
export { countWordErrors, normaliseWords, poolWordErrors, wordErrorRate, type WordErrors } from '@noisegrid/noise';
export type { SimulateOptions } from '@noisegrid/simulate';
export type { Estimate, Progress, StudyFile, StudySource } from '@noisegrid/sweep';
export { audit, type AuditResult } from './commands/audit.ts';
export { init } from './commands/init.ts';
export { demo } from './commands/demo.ts';
export { profile, type ProfileOptions, type ProfileResult } from './commands/profile.ts';
export { report, type SweepResult } from './commands/report.ts';
export { simulate } from './commands/simulate.ts';
export { sweep, type SweepOptions } from './commands/sweep.ts';
export type { RunOptions } from './session.ts';
