import type { FaceLevel } from '@noisegrid/noise';
import type { Scheduler } from '../run/scheduler.ts';
import { measureAudio } from './measure-audio.ts';
import { measureFaces } from './measure-faces.ts';
import type { Survey } from './survey.ts';

/**
 * Decodes every audio file and reads every track, on the pool, adding what is wrong to the corpus's log.
 * With face `levels`, the same pass computes the face features of the study's first seed.
 */
export async function measureCorpus(
  survey: Survey,
  scheduler: Scheduler,
  levels?: FaceLevel[],
): Promise<void> {
  await measureAudio(survey, scheduler);
  await measureFaces(survey, scheduler, levels);
}
