import { cutAudio, groupBy, readAudio, type Utterance } from '@noisegrid/corpus';
import { hasSound } from '@noisegrid/noise';

/** What an audio job needs to know of an utterance. */
export type Clip = Pick<Utterance, 'id' | 'group'> & { audio: NonNullable<Utterance['audio']> };

/** The clips of each file and channel, so that each is decoded once. */
export const bySource = <T extends Clip>(clips: T[]): T[][] => [
  ...groupBy(clips, ({ audio }) => `${audio.channel}:${audio.file}`).values(),
];

/** The samples of each clip that has sound, with one file in memory at a time. */
export async function* readClips<T extends Clip>(
  clips: T[],
): AsyncGenerator<[clip: T, samples: Float32Array]> {
  for (const own of bySource(clips)) {
    const recording = await readAudio(own[0]!.audio.file, own[0]!.audio.channel);
    for (const clip of own) {
      const samples = cutAudio(recording, clip.audio);
      if (samples && hasSound(samples)) yield [clip, samples];
    }
  }
}
