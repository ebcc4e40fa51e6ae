import type { Modality } from '@noisegrid/corpus';
import type { Grid } from '@noisegrid/study';
import type { Job } from '@noisegrid/tasks';
import { acoustic } from './audio/acoustic.ts';
import { talkerJob } from './audio/beds.ts';
import { audioEncoderFeatures } from './audio/encoder.ts';
import { audioFeatures } from './audio/feature-set.ts';
import { measureAudioJob } from './audio/measure.ts';
import { writeClipsJob } from './audio/write.ts';
import { hearJob } from './conditions/hear.ts';
import { openFaceFeatures } from './face/openface.ts';
import { readyFaces } from './face/ready-made.ts';
import { facesJob } from './face/scenes.ts';
import { writeTracksJob } from './face/write.ts';
import type { Context, Features, Inputs } from './planning/features.ts';
import { readyAudio, readyText } from './planning/ready-made.ts';
import type { Survey } from './survey/survey.ts';
import { textEncoderFeatures } from './text/encoder.ts';
import { tfidfFeatures } from './text/tfidf.ts';
import { corruptTextJob } from './text/word-errors.ts';
import { trackJob } from './video/job.ts';

/** Every kind of features. For each modality, the first that a study has chosen is used. */
export const FEATURES: Features[] = [
  readyText,
  tfidfFeatures,
  textEncoderFeatures,
  readyAudio,
  ...audioFeatures(acoustic),
  audioEncoderFeatures,
  readyFaces,
  openFaceFeatures,
];

/** Everything that a worker may be asked to do for a corpus's inputs. */
export const INPUT_JOBS: Job[] = [
  measureAudioJob,
  talkerJob,
  hearJob,
  corruptTextJob,
  trackJob,
  facesJob,
  writeClipsJob,
  writeTracksJob,
  ...FEATURES.flatMap(({ jobs }) => jobs),
];

const chosenFeatures = (survey: Survey, modality: Modality): Features =>
  FEATURES.find((features) => features.modality === modality && features.isChosen(survey))!;

export const hasAudioEncoder = (survey: Survey): boolean =>
  chosenFeatures(survey, 'audio') === audioEncoderFeatures;

/** Plans one modality's features, as the study chooses them. */
export async function inputsOf(
  survey: Survey,
  modality: Modality,
  grid: Grid,
  context: Context,
): Promise<Inputs> {
  return chosenFeatures(survey, modality).plan(survey, grid, context);
}
