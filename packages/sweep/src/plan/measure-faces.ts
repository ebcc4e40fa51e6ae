import { statSync } from 'node:fs';
import { groupBy } from '@noisegrid/corpus';
import type { FaceLevel } from '@noisegrid/noise';
import type { FaceResult, Filming, Shot } from '../jobs/faces.ts';
import type { Scheduler } from '../run/scheduler.ts';
import { task, type Step } from '../run/task.ts';
import { blame } from './blame.ts';
import { costs } from './costs.ts';
import { faceNotices } from './face-notices.ts';
import type { Survey } from './survey.ts';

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
  return Array.from(recordings.values(), (utterances) => {
    const shots = utterances.map((utterance) => shotOf(survey, utterance));
    const files = [...new Set(shots.map(({ face }) => face.file))];
    const bytes = files.reduce((sum, file) => sum + statSync(file).size, 0);
    const filming = { shots, blocks: study.features.face, confidence: study.corpus.confidence, seed };
    const hashed = shots.map((shot) => ({
      ...shot,
      face: { ...shot.face, file: hashes.get(shot.face.file) },
    }));
    const step = task('faces', {
      key: [{ ...filming, shots: hashed }, levels],
      seconds: costs.faces(bytes, shots.length),
      input: () => ({ ...filming, levels }),
    });
    return { utterances, filming, step };
  });
}

/** Reads every track on the pool. With `levels`, the same pass computes the face features of the study's first seed. */
export async function measureFaces(
  survey: Survey,
  scheduler: Scheduler,
  levels?: FaceLevel[],
): Promise<void> {
  const { utterances, log } = survey.corpus;
  const recordings = faceTasks(survey, survey.study.seed, levels);
  const steps = recordings.map(({ step }) => step);
  scheduler.expect(steps);
  const results = await scheduler.all(steps);
  for (const [at, { measures, problems, broken }] of results.entries()) {
    const members = recordings[at]!.utterances;
    for (const [place, problem] of problems.entries()) {
      const user = utterances[members[broken[place]!]!]!;
      log.problems.push(blame(problem, user, user.face!.file));
    }
    for (const [place, utterance] of members.entries()) survey.faces[utterance] = measures[place];
  }
  log.notices.push(...faceNotices(survey));
}
