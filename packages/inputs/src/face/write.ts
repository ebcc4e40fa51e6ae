import { writeFileSync } from 'node:fs';
import { groupBy, trackExcerpts } from '@noisegrid/corpus';
import { keepFrames, type FaceLevel } from '@noisegrid/noise';
import { task, type Job, type Step } from '@noisegrid/tasks';
import type { Survey } from '../survey/survey.ts';
import type { Tracks } from '../survey/tracking.ts';
import { faceTasks } from './measure.ts';
import { readScenes, type Filming } from './scenes.ts';

/**
 * Gives each utterance of one recording a file with the original's own lines for the faces that are kept.
 * Overlapping talk means that no one file could serve them all.
 */
async function writeTracks(input: Filming & { files: string[]; level: FaceLevel }): Promise<void> {
  const { shots, files, level } = input;
  const { scenes, ranks, seating } = await readScenes(input);
  for (const [file, members] of groupBy(shots.keys(), (shot) => shots[shot]!.face.file)) {
    const cuts = members.map((shot) => {
      const scene = scenes[shot]!;
      const kept = [
        keepFrames(scene.speaker, ranks[shot]!.speaker, level.speaker),
        ...scene.listeners.map((person) => keepFrames(person, ranks[shot]!.listener, level.listener)),
      ];
      return {
        scene,
        entries: kept.flatMap(({ entries }) => entries),
        withDoubtful: Boolean(seating?.needsDoubtful),
        timed: Boolean(shots[shot]!.face.span),
      };
    });
    let member = 0;
    for await (const text of trackExcerpts(file, cuts)) writeFileSync(files[members[member++]!]!, text);
  }
}

export const writeTracksJob = { name: 'writeTracks', stage: 'writing faces', run: writeTracks } satisfies Job;

/** Tasks that write each utterance's track as a sweep with the study's seed tests it at one level. */
export function writeTrackTasks(
  survey: Survey,
  level: FaceLevel,
  fileOf: (utterance: number) => string,
  tracks?: Tracks,
): Step<void>[] {
  return faceTasks(survey, survey.study.seed, undefined, tracks).map(({ utterances, filming, step }) => {
    const files = utterances.map(fileOf);
    return task(writeTracksJob, {
      key: [step.key, files, level],
      seconds: 2 * step.seconds,
      saved: false,
      needs: step.needs,
      async input(get) {
        await Promise.all(step.needs.map(get));
        return { ...filming, files, level };
      },
    });
  });
}
