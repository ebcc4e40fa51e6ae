import type { FaceLevel } from '@noisegrid/noise';
import type { Scheduler } from '@noisegrid/tasks';
import { measureAudio } from './audio/measure.ts';
import { measureFaces } from './face/measure.ts';
import { columnSlips } from './slips/face-columns.ts';
import { timeSlips } from './slips/times.ts';
import type { Survey } from './survey/survey.ts';
import { planTracking } from './video/tracks.ts';

export interface Measuring {
  /** The same pass computes the face features of the study's first seed at these levels. */
  levels?: FaceLevel[];
  /** Tracking is slow. It can be planned for later, or left out where nothing reads faces. Default: now. */
  tracking?: 'now' | 'later' | 'never';
  /** Whether decoded sound is kept for later tasks. Default: true. */
  keepsSound?: boolean;
}

/** Decodes every audio file and reads or makes every track, on the pool, adding what is wrong to the corpus's log. */
export async function measureCorpus(
  survey: Survey,
  scheduler: Scheduler,
  { levels, tracking = 'now', keepsSound = true }: Measuring = {},
): Promise<void> {
  const { utterances, log } = survey.corpus;
  await measureAudio(survey, scheduler, keepsSound);
  if (tracking !== 'never' && log.problems.length === 0)
    survey.tracking = await planTracking(survey, scheduler);
  const tracksNow = survey.tracking && tracking === 'now' && timeSlips(survey).length === 0;
  if (tracksNow || !survey.study.corpus.tracker) await measureFaces(survey, scheduler, levels);
  for (const problem of [...timeSlips(survey), ...columnSlips(survey)]) log.problems.push(problem);
  const audio = utterances.find((utterance) => utterance.audio)?.audio;
  if (audio && survey.speech.size === 0 && log.problems.length === 0)
    log.problems.push({
      file: audio.file,
      cause: 'every audio clip is silent or under 80 ms.',
      fix: 'Check the channels and the times.',
    });
}
