export type * from './face.ts';
export { MAKERS_FILES, trackerFiles, type TrackerFiles } from './files.ts';
export { followFaces } from './follow.ts';
