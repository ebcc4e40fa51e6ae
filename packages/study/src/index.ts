export type { ExternalModel } from './external.ts';
export { conditionNamed, conditionsOf, type Condition } from './conditions.ts';
export { AXIS_OF, DEFAULT_GRID, faceName, parseGrid, type Grid } from './grid.ts';
export { loadStudy, recogniserNamed, type Overrides, type StudySource } from './load.ts';
export {
  studyJsonSchema,
  studySchema,
  type EncoderSettings,
  type StudyFile,
  type StudySettings,
  type Training,
} from './schema.ts';
export { resolveStudy, type FusionModule, type Study } from './study.ts';
