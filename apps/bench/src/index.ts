export { InputError, normaliseWords, type Draft, type Problem } from '@noisegrid/corpus';
export type { Prediction } from '@noisegrid/deploy';
export type { Audit, Experiment } from '@noisegrid/experiments';
export { checkFusion } from '@noisegrid/fusion';
export { estimateOf, intervalOf, pairedInterval, scoreConfusion } from '@noisegrid/metrics';
export type {
  Analysis,
  Findings,
  Interval,
  Limit,
  ModelResult,
  Position,
  RunSummary,
  Verdict,
} from '@noisegrid/metrics';
export type { Fusion, Input, Layers } from '@noisegrid/models';
export { countWordErrors, poolWordErrors, wordErrorRate, type WordErrors } from '@noisegrid/noise';
export type { SimulateOptions } from '@noisegrid/simulate';
export type { StudyFile, StudySource } from '@noisegrid/study';
export type { Cleaning, Estimate, FirstScore } from '@noisegrid/sweep';
export type { Progress } from '@noisegrid/tasks';
export { audit, type AuditResult } from './commands/audit.ts';
export { clean } from './commands/clean.ts';
export { corrupt, type CorruptOptions } from './commands/corrupt.ts';
export { demo } from './commands/demo.ts';
export { exportModel, type ExportOptions } from './commands/export.ts';
export { init } from './commands/init.ts';
export { paper, type PaperOptions, type PaperResult } from './commands/paper.ts';
export { predict, type PredictOptions, type PredictResult } from './commands/predict.ts';
export { profile, type ProfileOptions, type ProfileResult } from './commands/profile.ts';
export { report, type SweepResult } from './commands/report.ts';
export { simulate } from './commands/simulate.ts';
export { submit, type SlurmOptions, type Submission } from './commands/slurm.ts';
export { estimate, sweep, sweepShard, type SweepOptions } from './commands/sweep.ts';
export { track, type TrackResult } from './commands/track.ts';
export { transcribe, type TranscribeOptions, type TranscribeResult } from './commands/transcribe.ts';
export type { RunOptions } from './session.ts';
