import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { fileWith, fixture, folderWith, openFace, tone, TONE_FILES } from '../../../fixtures/files.ts';
import { encodeWav, FACE_COLUMNS, rangeOf, readAudio, readTrack } from '../src/index.ts';

const original = await readAudio(fixture('audio/tone-16k-float.wav'));

test.each(TONE_FILES)('%s is the same sound at 16 kHz, the second time too', async (name) => {
  const samples = await readAudio(fixture(`audio/${name}`));
  expect(Math.abs(samples.length - 16_000)).toBeLessThan(200);
  expect(
    Math.max(...original.subarray(1000, 7000).map((sample, at) => Math.abs(sample - samples[1000 + at]))),
  ).toBeLessThan(0.03);
  expect(await readAudio(fixture(`audio/${name}`))).toEqual(samples);
});

test('written audio keeps samples over full scale', async () => {
  expect(await readAudio(fileWith('loud.wav', encodeWav(tone(0.1, 3))))).toEqual(tone(0.1, 3));
});

test('without ffmpeg, other formats say how to install it and built-in ones are read', async () => {
  vi.stubEnv('PATH', folderWith());
  onTestFinished(() => vi.unstubAllEnvs());
  await expect(readAudio(fixture('audio/tone.m4a'))).rejects.toThrow(/needs ffmpeg.*brew install ffmpeg/s);
  expect((await readAudio(fixture('audio/tone-16k.flac'))).length).toBeGreaterThan(0);
});

test('audio that cannot be read is refused with the command that converts it', async () => {
  await expect(readAudio(fileWith("it's.wav", 'RIFF....WAVEnone'))).rejects.toThrow(
    /ffmpeg -i '.*it'\\''s.wav' -vn/,
  );
  await expect(
    readAudio(fileWith('cut.flac', readFileSync(fixture('audio/tone-16k.flac')).subarray(0, -500))),
  ).rejects.toThrow(/cut short/);
  await expect(readAudio(fixture('audio/tone-8k.wav'), 1)).rejects.toThrow(
    /channel 2 is asked for, but it has 1/,
  );
});

test('a long recording is cut by its times, and a clip that is cut already is not', () => {
  function lengthOf(start, end, alone) {
    const range = rangeOf(original.length, { span: { start, end }, alone });
    return range && range.to - range.from;
  }
  expect([
    lengthOf(0.25, 0.75, false),
    lengthOf(0.25, 0.75, true),
    lengthOf(60, 61, true),
    lengthOf(0.2, 1.2, true),
    lengthOf(60, 61, false),
  ]).toEqual([8000, 8000, 16_000, 16_000, undefined]);
});

const FACES = openFace(30, (frame) => [
  { x: -150.5, au: frame / 10 },
  { id: 1, x: 150, au: 2 },
]);
const read = async (text, blocks = ['action-units']) => ({
  ...(await readTrack(fileWith('faces.csv', text), blocks)),
  rows: undefined,
});

test.each([
  ['plain commas', FACES.replaceAll(', ', ',')],
  ['semicolons and decimal commas', FACES.replaceAll(', ', ';').replaceAll('.', ',')],
  [
    'quoted cells, a title and Windows line ends',
    `Faces\n\n${FACES.replaceAll(/[^, \n]+/g, '"$&"').replaceAll(', ', ',')}\n`.replaceAll('\n', '\r\n'),
  ],
  ['an unfinished last row', `${FACES.trimEnd()}\n31, 0, 1.0, 1, -15`],
  ['no face_id', FACES.replaceAll(/^([^,]*), [^,]*/gm, '$1')],
  ['a header in capitals', FACES.replace(/.*/, (header) => `\uFEFF${header.toUpperCase()}`)],
  ['its rows in another order', [FACES.split('\n')[0], ...FACES.split('\n').slice(1).reverse()].join('\n')],
])('an OpenFace file with %s reads the same', async (_, text) => {
  expect(await read(text)).toEqual(await read(FACES));
});

test('columns go by name, and x and X differ', async () => {
  const { values } = await read('frame, timestamp, success, eye_lmk_X_0, eye_lmk_x_0\n1, 0, 1, 5, 7\n', [
    'gaze',
  ]);
  expect(values[FACE_COLUMNS.gaze.indexOf('eye_lmk_x_0')]).toBe(7);
  expect(Object.values(FACE_COLUMNS).map(({ length }) => length)).toEqual([35, 120, 6, 52]);
});

test.each([
  [`${FACES.slice(0, -12)}\n`, ['action-units'], /row 61: it has \d cells under a header of 7/],
  [FACES.replace('-150.5', 'left'), ['action-units'], /row 2: "left" is no value for pose_Tx/],
  [FACES.replaceAll(/(?<=, )[\d.]+$/gm, ''), ['action-units'], /row 2: its column AU\w+ is empty/],
  [FACES, ['gaze'], /it has no columns for "gaze"/],
  ['id,text\n', ['pose'], /no OpenFace header/],
])('a faulty OpenFace file is refused with its row', async (text, blocks, message) => {
  await expect(read(text, blocks)).rejects.toThrow(message);
});
