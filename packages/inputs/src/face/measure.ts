import { statSync } from 'node:fs';
import { groupBy, type Problem } from '@noisegrid/corpus';
import type { FaceLevel } from '@noisegrid/noise';
import { gather, task, type Scheduler, type Step } from '@noisegrid/tasks';
import { blame, type BrokenFile } from '../survey/blame.ts';
import type { Survey } from '../survey/survey.ts';
import type { Tracks } from '../survey/tracking.ts';
import { faceNotices } from './notices.ts';
import { facesJob, type FaceLevels, type FaceResult, type Filming, type Shot } from './scenes.ts';

function shotOf({ corpus, audio }: Survey, utterance: number, tracks: Tracks): Shot {
  const { id, face } = corpus.utterances[utterance]!;
  const seconds = face!.span ? undefined : audio[utterance]?.seconds || undefined;
  return { id, face: { ...face!, file: tracks[utterance]?.file ?? face!.file }, seconds };
}

export interface FaceTask {
  utterances: number[];
  filming: Filming;
  step: Step<FaceResult>;
}

/** One task for each recording with faces, and the utterances that it covers. `tracks` take the place of videos. */
export function faceTasks(
  survey: Survey,
  seed: number,
  levels?: FaceLevels,
  tracks: Tracks = survey.tracking?.tracks ?? [],
): FaceTask[] {
  const { corpus, order, hashes, study } = survey;
  const filmed = order.filter((utterance) => corpus.utterances[utterance]!.face);
  const recordings = groupBy(filmed, (utterance) => corpus.utterances[utterance]!.recording);
  return Array.from(recordings, ([recording, utterances]) => {
    const shots = utterances.map((utterance) => shotOf(survey, utterance, tracks));
    const needs = [...new Set(utterances.flatMap((utterance) => tracks[utterance]?.step ?? []))];
    const files = needs.length > 0 ? [] : [...new Set(shots.map(({ face }) => face.file))];
    const bytes = files.reduce((sum, file) => sum + statSync(file).size, 0);
    const filming = {
      recording,
      shots,
      blocks: study.features.face,
      confidence: study.corpus.confidence,
      seed,
    };
    const hashed = shots.map((shot, place) => ({
      ...shot,
      face: { ...shot.face, file: tracks[utterances[place]!]?.step.key ?? hashes.get(shot.face.file) },
    }));
    const step = task(facesJob, {
      key: [{ ...filming, shots: hashed }, levels],
      seconds: bytes / 250e6 + shots.length * 1e-4,
      needs,
      async input(get) {
        await Promise.all(needs.map(get));
        return { ...filming, levels };
      },
    });
    return { utterances, filming, step };
  });
}

/** The shares of each utterance's time for which its faces are tracked. */
export function trackedShares(recordings: FaceTask[]): Step<(FaceLevel | undefined)[]> {
  const steps = recordings.map(({ step }) => step);
  return gather(['tracked', steps.map(({ key }) => key)], steps, async (get) => {
    const shares: (FaceLevel | undefined)[] = [];
    for (const { step, utterances } of recordings) {
      for (const [shot, measure] of (await get(step)).measures.entries())
        shares[utterances[shot]!] = measure?.tracked;
    }
    return shares;
  });
}

/** The problems of the tracks that could not be read in one recording, which has these utterances. */
export const brokenTracks = ({ corpus }: Survey, utterances: number[], broken: BrokenFile[]): Problem[] =>
  broken.map(({ problem, place }) => {
    const user = corpus.utterances[utterances[place]!]!;
    return blame(problem, user, user.face!.file);
  });

/** A track that we made covers only some utterances, so its video's length counts in place of its own. */
async function noteVideoLengths({ tracking, faces }: Survey, scheduler: Scheduler): Promise<void> {
  for (const [utterance, track] of tracking?.tracks.entries() ?? []) {
    const measure = faces[utterance];
    if (!track || !measure) continue;
    const { seconds } = (await scheduler.all([track.step]))[0]!;
    measure.fileSeconds = seconds;
    measure.openEnded = false;
  }
}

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
  await noteVideoLengths(survey, scheduler);
  log.notices.push(...faceNotices(survey));
}
