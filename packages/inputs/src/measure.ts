import type { FaceLevel } from '@noisegrid/noise';
import type { Scheduler } from '@noisegrid/tasks';
import { measureAudio } from './audio/measure.ts';
import { measureFaces } from './face/measure.ts';
import { columnSlips } from './slips/face-columns.ts';
import { timeSlips } from './slips/times.ts';
import type { Survey } from './survey/survey.ts';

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
  const { utterances, log } = survey.corpus;
  for (const problem of [...timeSlips(survey), ...columnSlips(survey)]) log.problems.push(problem);
  const audio = utterances.find((utterance) => utterance.audio)?.audio;
  if (audio && survey.speech.size === 0 && log.problems.length === 0)
    log.problems.push({
      file: audio.file,
      cause: 'every audio clip is silent or under 80 ms.',
      fix: 'Check the channels and the times.',
    });
}
