import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fileWith, fixture } from '../../../fixtures/files.ts';
import { readAudio } from '../src/index.ts';

const little = (value, bytes) => Buffer.from(new BigInt64Array([BigInt(value)]).buffer, 0, bytes);
const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part, 'latin1')));
const chunk = (id, body, size = body.length) => join(id, little(size, 4), body);
const fields = (tag, bits) => {
  const bytes = Math.ceil(bits / 8);
  const rates = join(little(16_000, 4), little(16_000 * bytes, 4));
  return join(little(tag, 2), little(1, 2), rates, little(bytes, 2), little(bits, 2));
};
const format = (tag, bits) => chunk('fmt ', fields(tag, bits));
const wav = (magic, ...chunks) => chunk(magic, join('WAVE', ...chunks));
const read = async (bytes) => Array.from(await readAudio(fileWith('a.wav', bytes)));

/** The samples 0.5 and -0.5. */
const whole = (bytes) => join(little(2 ** (8 * bytes - 2), bytes), little(-(2 ** (8 * bytes - 2)), bytes));
const PCM = format(1, 16);
const DATA = chunk('data', whole(2));
const NOTES = chunk('LIST', 'INFO');
const LONG = [chunk('ds64', join(little(0, 8), little(4, 8), little(2, 8), little(0, 4))), PCM];
const EXTENSIBLE = chunk(
  'fmt ',
  join(fields(0xfffe, 24), little(22, 2), little(20, 6), little(1, 2), Buffer.alloc(14)),
);

test.each([
  ['a padded odd chunk', wav('RIFF', PCM, chunk('note', 'abc'), '\0', DATA)],
  ['an odd chunk with no padding', wav('RIFF', PCM, chunk('note', 'abc'), DATA)],
  ['a chunk after the samples', wav('RIFF', PCM, DATA, NOTES)],
  ['a data size of 0', wav('RIFF', PCM, chunk('data', whole(2), 0))],
  ['a data size of 0xFFFFFFFF', wav('RIFF', PCM, chunk('data', whole(2), -1))],
  ['RF64', wav('RF64', ...LONG, chunk('data', whole(2), -1), NOTES)],
  ['BW64', wav('BW64', ...LONG, chunk('data', whole(2), -1), NOTES)],
  ['an extensible header', wav('RIFF', EXTENSIBLE, chunk('data', whole(3)))],
  ['8 bits', wav('RIFF', format(1, 8), chunk('data', '\xc0\x40'))],
  ['12 bits', wav('RIFF', format(1, 12), DATA)],
  ['32 bits', wav('RIFF', format(1, 32), chunk('data', whole(4)))],
  ['doubles', wav('RIFF', format(3, 64), chunk('data', Buffer.from(Float64Array.of(0.5, -0.5).buffer)))],
  ['A-law', wav('RIFF', format(6, 8), chunk('data', '\xba\x3a'))],
  ['µ-law', wav('RIFF', format(7, 8), chunk('data', '\x90\x10'))],
])('WAV with %s is read', async (_, bytes) => {
  expect(await read(bytes)).toEqual([expect.closeTo(0.5, 1), expect.closeTo(-0.5, 1)]);
});

test('notes behind no samples are not sound', async () => {
  expect(await read(wav('RIFF', PCM, chunk('data', ''), NOTES))).toEqual([]);
});

test('a WAV file that ends before its samples is refused, not taken for silence', async () => {
  await expect(read(wav('RIFF', PCM))).rejects.toThrow(/header is damaged or cut short/);
});

test.each([12, 20])('%i-bit FLAC gives the samples that went in', async (bits) => {
  for (const channel of [0, 1]) {
    const samples = await readAudio(fixture(`audio/stereo-${bits}bit.flac`), channel);
    const original = await readAudio(fixture('audio/stereo.wav'), channel);
    expect(Array.from(samples, (sample) => sample * 2048)).toEqual(
      Array.from(original, (sample) => Math.round(sample * 2048)),
    );
  }
});

test('FLAC is found behind an ID3 tag', async () => {
  const file = fixture('audio/tone-16k.flac');
  const tagged = join('ID3\x04\0\0\0\0\x01\x02', Buffer.alloc(130), readFileSync(file));
  expect(await read(tagged)).toEqual(Array.from(await readAudio(file)));
});
