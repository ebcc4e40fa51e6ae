export type { ExternalModel } from './external.ts';
export { AXIS_OF, DEFAULT_GRID, faceName, parseGrid, type Grid } from './grid.ts';
export { loadStudy, type Overrides, type StudySource } from './load.ts';
export {
  studyJsonSchema,
  studySchema,
  type EncoderSettings,
  type StudyFile,
  type StudySettings,
  type Training,
} from './schema.ts';
export { resolveStudy, type FusionModule, type Study } from './study.ts';
