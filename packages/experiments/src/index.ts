export * from './audit/audit.ts';
export type { NoiseSummary } from './audit/summary.ts';
export * from './audit/table.ts';
export * from './paper-runner.ts';
export * from './paper.ts';
