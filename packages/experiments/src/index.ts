export * from './audit/audit.ts';
export type { NoiseSummary } from './audit/summary.ts';
export * from './audit/table.ts';
export { experimentCsv, type Experiment, type PaperRow } from './paper/experiment.ts';
export { paperExperiments } from './paper/paper.ts';
export { paperRunner } from './paper/runner.ts';
