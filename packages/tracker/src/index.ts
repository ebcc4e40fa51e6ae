export { EXPRESSIONS } from './expressions.ts';
export type * from './face.ts';
export { trackerFiles, type TrackerFiles } from './files.ts';
export * from './follow.ts';
