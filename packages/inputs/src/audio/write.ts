import { writeFileSync } from 'node:fs';
import { encodeWav } from '@noisegrid/corpus';
import { mix } from '@noisegrid/noise';
import { task, type Job, type Step } from '@noisegrid/tasks';
import type { Survey } from '../survey/survey.ts';
import { audibleClips, clipBatches, decodingSeconds, fileSeconds } from './clips.ts';
import { mixturesOf, planNoise, type NoisyClips } from './noise.ts';

/** Writes each clip at its one gain to its own file. */
export const writeClipsJob = {
  name: 'writeClips',
  stage: 'writing audio',
  async run({ files, ...input }: NoisyClips & { files: string[] }): Promise<void> {
    for await (const [place, { speech, noise, gains }] of mixturesOf(input))
      writeFileSync(files[place]!, encodeWav(mix(speech, noise, gains[0]!)));
  },
} satisfies Job;

/** Tasks that write each utterance's audio as a sweep with the study's seed tests it at one SNR. */
export async function writeAudioTasks(
  survey: Survey,
  snr: number,
  fileOf: (utterance: number) => string,
): Promise<Step<void>[]> {
  const audible = audibleClips(survey);
  const noise = await planNoise(survey, survey.study.seed, audible.length > 0 && snr < Infinity);
  return clipBatches(audible).map((clips) => {
    const files = clips.map(({ utterance }) => fileOf(utterance));
    return task(writeClipsJob, {
      key: [files, snr],
      seconds: 2 * decodingSeconds(fileSeconds(clips)),
      needs: [noise.beds],
      saved: false,
      input: async (get) => ({ ...(await noise.input(clips, () => [snr], get)), files }),
    });
  });
}
