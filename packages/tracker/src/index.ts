export type * from './face.ts';
export { trackerFiles, type TrackerFiles } from './files.ts';
export { followFaces } from './follow.ts';
