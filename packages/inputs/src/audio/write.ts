import { writeFileSync } from 'node:fs';
import { encodeWav } from '@noisegrid/corpus';
import { mix } from '@noisegrid/noise';
import { task, type Job, type Step } from '@noisegrid/tasks';
import type { SoundPlan } from '../planning/sounds.ts';
import type { Survey } from '../survey/survey.ts';
import { audibleClips, clipBatches, decodingSeconds, speechSeconds } from './clips.ts';
import { mixturesIn, type AudioInput } from './mixtures.ts';
import { planNoise } from './noise.ts';
import { pieceBatches } from './pieces.ts';

/** Writes each clip at its one gain to its own file. */
export const writeClipsJob = {
  name: 'writeClips',
  stage: 'writing audio',
  async run({ files, ...input }: AudioInput & { files: string[] }): Promise<void> {
    for await (const [place, { speech, noise, gains }] of mixturesIn(input))
      writeFileSync(files[place]!, encodeWav(mix(speech, noise, gains[0]!)));
  },
} satisfies Job;

function writePlayedTasks(sound: SoundPlan, fileOf: (utterance: number) => string): Step<void>[] {
  return pieceBatches(sound.pieces, 40).map((pieces) => {
    const files = pieces.flatMap(({ clips }) => clips.map(({ utterance }) => fileOf(utterance)));
    return task(writeClipsJob, {
      key: [files, sound.keyOf(pieces), sound.snrs],
      seconds: 2 * sound.seconds(pieces),
      needs: [sound.beds],
      saved: false,
      input: async (get) => ({ ...(await sound.input(pieces, get)), files }),
    });
  });
}

/** Tasks that write each utterance's audio as a sweep with the study's seed tests it: at one SNR, or in a condition's one sound. */
export async function writeAudioTasks(
  survey: Survey,
  snr: number | SoundPlan,
  fileOf: (utterance: number) => string,
): Promise<Step<void>[]> {
  if (typeof snr !== 'number') return writePlayedTasks(snr, fileOf);
  const audible = audibleClips(survey);
  const noise = await planNoise(survey, survey.study.seed, audible.length > 0 && snr < Infinity);
  return clipBatches(audible).map((clips) => {
    const files = clips.map(({ utterance }) => fileOf(utterance));
    return task(writeClipsJob, {
      key: [files, snr],
      seconds: 2 * decodingSeconds(speechSeconds(survey, clips)),
      needs: [noise.beds],
      saved: false,
      input: async (get) => ({ ...(await noise.input(clips, () => [snr], get)), files }),
    });
  });
}
