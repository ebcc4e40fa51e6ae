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
 * Decodes a sound's whole file. Resampling takes longer than the features do, and many tasks read parts of a long
 * recording, so the samples are kept in `mono` unless the file can be read as it is.
 */
export async function decodeRecording(sound: Sound): Promise<Float32Array> {
  const { file, channel, copy, mono } = sound;
  const samples = await readAudio(file, channel, copy);
  if (!mono || plainRecording(sound)) return samples;
  await writing(mono, () => mkdir(dirname(mono), { recursive: true }));
  await saveFile(mono, wavParts(samples));
  return samples;
}

export async function openRecording(sound: Sound): Promise<Recording> {
  const plain = plainRecording(sound);
  if (plain) return plain;
  const samples = await decodeRecording(sound);
  return { length: samples.length, read: async ({ from, to }) => samples.subarray(from, to) };
}
