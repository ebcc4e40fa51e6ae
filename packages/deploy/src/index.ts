export { writeNoisyCorpus } from './corrupt.ts';
export { writeModel } from './export.ts';
export { readManifest, studyFor } from './format.ts';
export { predictionsCsv } from './labels-csv.ts';
export { writeNewFolder } from './new-folder.ts';
export { predictCorpus, type Prediction } from './predict.ts';
export { withPrecisions } from './precisions.ts';
