export * from './audit.ts';
export * from './paper-runner.ts';
export * from './paper.ts';
