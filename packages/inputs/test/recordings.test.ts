import { existsSync, readFileSync, rmSync, statSync, truncateSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { encodeWav, openPlainWav, readAudio } from '@noisegrid/corpus';
import { expect, test } from 'vitest';
import { fileWith, fixture, folderWith, TONE_FILES } from '../../../fixtures/files.ts';
import { keepRecording, openRecording } from '../src/audio/recordings.ts';

async function decodeRecording(sound) {
  const samples = await readAudio(sound.file, sound.channel);
  await keepRecording(sound, samples);
  return samples;
}

function soundOf(name, channel) {
  const file = fileWith(name, readFileSync(fixture(`audio/${name}`)));
  return { file, channel, mono: join(folderWith(), 'tasks', 'mono.wav'), alone: false };
}

const SOURCES = [...TONE_FILES.map((name) => [name]), ['stereo.wav'], ['stereo.wav', 0], ['stereo.wav', 1]];

test.each(SOURCES)('a part of %s (channel %s) is that part of the whole', async (name, channel) => {
  const sound = soundOf(name, channel);
  const whole = await decodeRecording(sound);
  const recording = await openRecording(sound);
  expect(recording.length).toBe(whole.length);
  for (const [from, to] of [
    [0, 1],
    [101, 777],
    [300, 300],
    [whole.length - 9, whole.length],
  ])
    expect([...(await recording.read({ from, to }))]).toEqual([...whole.subarray(from, to)]);
});

test('a file that must be resampled is decoded only once, and one that need not be is not copied', async () => {
  const converted = soundOf('tone-48k.mp3');
  const { length } = await decodeRecording(converted);
  rmSync(converted.file);
  expect((await openRecording(converted)).length).toBe(length);
  const plain = soundOf('tone-16k-float.wav');
  await decodeRecording(plain);
  expect(existsSync(plain.mono)).toBe(false);
});

test.skipIf(process.platform === 'win32')('a new folder for the copy is closed to other users', async () => {
  const sound = soundOf('tone-48k.mp3');
  await decodeRecording(sound);
  expect(statSync(dirname(sound.mono)).mode & 0o077).toBe(0);
});

test.each([20, 5000])('a copy that was cut to %i bytes is made again', async (bytes) => {
  const sound = soundOf('tone-48k.mp3');
  const { length } = await decodeRecording(sound);
  const { size } = statSync(sound.mono);
  truncateSync(sound.mono, bytes);
  expect((await openRecording(sound)).length).toBe(length);
  expect(statSync(sound.mono).size).toBe(size);
});

test.each([
  ['whole numbers', 1, 500],
  ['ADPCM', 0x11, undefined],
])(
  'an extensible WAV of %s has %s as its tag and %s samples that can be read as they are',
  (_, tag, length) => {
    const plain = encodeWav(new Int16Array(500));
    const extension = Buffer.alloc(24);
    extension.writeUInt16LE(22, 0);
    extension.writeUInt16LE(tag, 8);
    const wav = Buffer.concat([plain.subarray(0, 36), extension, plain.subarray(36)]);
    wav.writeUInt32LE(40, 16);
    wav.writeUInt16LE(0xfffe, 20);
    expect(openPlainWav(fileWith('extensible.wav', wav))?.length).toBe(length);
  },
);
