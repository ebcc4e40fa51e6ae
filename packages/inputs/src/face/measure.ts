import { statSync } from 'node:fs';
import { groupBy, type Problem } from '@noisegrid/corpus';
import type { FaceLevel } from '@noisegrid/noise';
import { task, type Scheduler, type Step } from '@noisegrid/tasks';
import { blame, type BrokenFile } from '../survey/blame.ts';
import type { Survey } from '../survey/survey.ts';
import { faceNotices } from './notices.ts';
import { facesJob, type FaceResult, type Filming, type Shot } from './scenes.ts';

function shotOf({ corpus, audio }: Survey, utterance: number): Shot {
  const { id, face } = corpus.utterances[utterance]!;
  const seconds = face!.span ? undefined : audio[utterance]?.seconds || undefined;
  return { id, face: face!, seconds };
}

/** One task for each recording with OpenFace files, and the utterances that it covers. */
export function faceTasks(
  survey: Survey,
  seed: number,
  levels?: FaceLevel[],
): { utterances: number[]; filming: Filming; step: Step<FaceResult> }[] {
  const { corpus, order, hashes, study } = survey;
  const filmed = order.filter((utterance) => corpus.utterances[utterance]!.face);
  const recordings = groupBy(filmed, (utterance) => corpus.utterances[utterance]!.recording);
  return Array.from(recordings, ([recording, utterances]) => {
    const shots = utterances.map((utterance) => shotOf(survey, utterance));
    const files = [...new Set(shots.map(({ face }) => face.file))];
    const bytes = files.reduce((sum, file) => sum + statSync(file).size, 0);
    const filming = {
      recording,
      shots,
      blocks: study.features.face,
      confidence: study.corpus.confidence,
      seed,
    };
    const hashed = shots.map((shot) => ({
      ...shot,
      face: { ...shot.face, file: hashes.get(shot.face.file) },
    }));
    const step = task(facesJob, {
      key: [{ ...filming, shots: hashed }, levels],
      seconds: bytes / 250e6 + shots.length * 1e-4,
      input: () => ({ ...filming, levels }),
    });
    return { utterances, filming, step };
  });
}

/** The problems of the tracks that could not be read in one recording, which has these utterances. */
export const brokenTracks = ({ corpus }: Survey, utterances: number[], broken: BrokenFile[]): Problem[] =>
  broken.map(({ problem, place }) => {
    const user = corpus.utterances[utterances[place]!]!;
    return blame(problem, user, user.face!.file);
  });

/** Reads every track on the pool. With `levels`, the same pass computes the face features of the study's first seed. */
export async function measureFaces(
  survey: Survey,
  scheduler: Scheduler,
  levels?: FaceLevel[],
): Promise<void> {
  const { log } = survey.corpus;
  const recordings = faceTasks(survey, survey.study.seed, levels);
  const results = await scheduler.complete(recordings.map(({ step }) => step));
  for (const [recording, { measures, broken }] of results.entries()) {
    const { utterances } = recordings[recording]!;
    log.problems.push(...brokenTracks(survey, utterances, broken));
    for (const [shot, utterance] of utterances.entries()) survey.faces[utterance] = measures[shot];
  }
  log.notices.push(...faceNotices(survey));
}
