import type { FaceLevel } from '@noisegrid/noise';
import { task, type Step } from '../run/task.ts';
import { audibleClips, noiseBeds, noisyInput } from './audio-noise.ts';
import { costs } from './costs.ts';
import { batches, fileSeconds } from './clips.ts';
import { faceTasks } from './measure-faces.ts';
import type { Survey } from './survey.ts';

/** Tasks that write each utterance's audio and track with the noise of one cell. */
export async function noisyFileTasks(
  survey: Survey,
  snr: number,
  level: FaceLevel,
  fileOf: (kind: 'audio' | 'openface', utterance: number) => string,
): Promise<Step<void>[]> {
  const audible = audibleClips(survey);
  const { seed } = survey.study;
  const beds = await noiseBeds(survey, seed, audible.length > 0 && snr < Infinity);
  const audio = batches(audible).map((clips) => {
    const files = clips.map(({ utterance }) => fileOf('audio', utterance));
    return task('writeClips', {
      key: [files, snr],
      seconds: 2 * costs.decode(fileSeconds(clips)),
      needs: [beds],
      saved: false,
      input: async (get) => ({ ...(await noisyInput(survey, clips, () => [snr], beds, seed, get)), files }),
    });
  });
  const tracks = faceTasks(survey, seed).map(({ utterances, filming, step }) => {
    const files = utterances.map((utterance) => fileOf('openface', utterance));
    return task('writeTracks', {
      key: [step.key, files, level],
      seconds: 2 * step.seconds,
      saved: false,
      input: () => ({ ...filming, files, level }),
    });
  });
  return [...audio, ...tracks];
}
