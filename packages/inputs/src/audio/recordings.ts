import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { openPlainWav, readAudio, wavParts, writing, type Recording, type Sound } from '@noisegrid/corpus';
import { saveFile } from '@noisegrid/tasks';

/** The first of a sound's files whose parts can be read as they are. */
function plainRecording({ file, channel, copy, mono }: Sound): Recording | undefined {
  const ofMono = mono === undefined ? undefined : openPlainWav(mono);
  const ofCopy = copy === undefined ? undefined : openPlainWav(copy, channel);
  return ofMono ?? ofCopy ?? openPlainWav(file, channel);
}

/**
 * Keeps a sound's decoded samples in `mono`, unless its file can be read as it is. Resampling takes longer than the
 * features do, and many tasks read parts of a long recording.
 */
export async function keepRecording(sound: Sound, samples: Float32Array): Promise<void> {
  const { mono } = sound;
  if (!mono || plainRecording(sound)) return;
  // The folder may lie in the system's temporary one, which others can read.
  await writing(mono, () => mkdir(dirname(mono), { recursive: true, mode: 0o700 }));
  await saveFile(mono, wavParts(samples));
}

export async function openRecording(sound: Sound): Promise<Recording> {
  const plain = plainRecording(sound);
  if (plain) return plain;
  const samples = await readAudio(sound.file, sound.channel, sound.copy);
  await keepRecording(sound, samples);
  return { length: samples.length, read: async ({ from, to }) => samples.subarray(from, to) };
}
