import { statSync } from 'node:fs';
import { groupBy, quoteSome, shortPath } from '@noisegrid/corpus';
import type { FaceLevel } from '@noisegrid/noise';
import type { FaceResult, Shot } from '../jobs/faces.ts';
import type { Scheduler } from '../run/scheduler.ts';
import { task, type Step } from '../run/task.ts';
import { blame } from './blame.ts';
import { costs } from './costs.ts';
import type { Survey } from './survey.ts';

export const shotsOf = ({ corpus }: Survey, utterances: number[]): Shot[] =>
  utterances.map((at) => ({ id: corpus.utterances[at]!.id, face: corpus.utterances[at]!.face! }));

/** One task for each recording with OpenFace files, and the utterances that it covers. */
export function faceTasks(
  survey: Survey,
  seed: number,
  levels?: FaceLevel[],
): { utterances: number[]; step: Step<FaceResult> }[] {
  const { corpus, order, hashes, study } = survey;
  const filmed = order.filter((utterance) => corpus.utterances[utterance]!.face);
  return [...groupBy(filmed, (utterance) => corpus.utterances[utterance]!.recording).values()].map(
    (utterances) => {
      const shots = shotsOf(survey, utterances);
      const bytes = [...new Set(shots.map(({ face }) => face.file))].reduce(
        (sum, file) => sum + statSync(file).size,
        0,
      );
      const blocks = study.features.face;
      const step = task('faces', {
        key: [
          shots.map(({ id, face }) => [id, { ...face, file: hashes.get(face.file) }]),
          blocks,
          levels,
          seed,
        ],
        seconds: costs.faces(bytes, shots.length),
        input: () => ({ shots, blocks, levels, seed }),
      });
      return { utterances, step };
    },
  );
}

function noteGaps({ corpus: { utterances, log }, audio, faces }: Survey): void {
  const pooled = new Set(
    utterances
      .filter(
        (_, at) =>
          faces[at]?.seated === false &&
          (faces[at].tracked.listener > 0 ||
            (utterances[at]!.face!.seats > 1 && faces[at].tracked.speaker > 0)),
      )
      .map(({ recording }) => recording),
  );
  if (pooled.size > 0) {
    log.notices.push(
      `Speaker and listener cannot be told apart in ${quoteSome(pooled, 3)}: that needs seats, pose_Tx and everyone in view at some time. All faces there are pooled as the speaker's.`,
    );
  }
  const uneven = new Map<string, string>();
  for (const [at, { face, span }] of utterances.entries()) {
    const [track, sound] = [faces[at]?.fileSeconds, audio[at]?.fileSeconds];
    if (!face?.span || face.alone || track === undefined) continue;
    const expected =
      sound !== undefined && !utterances[at]!.audio!.alone
        ? sound + face.span.start - span!.start
        : face.span.end;
    if (track < 0.95 * expected)
      uneven.set(
        face.file,
        `${shortPath(face.file)} lasts ${track.toFixed(1)} s, but its recording lasts ${expected.toFixed(1)} s`,
      );
  }
  for (const text of uneven.values())
    log.notices.push(`${text}. Faces count as lost after the track ends; check its frame rate and offset.`);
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
  noteGaps(survey);
}
