import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Decoded, Decoder, Source } from './audio-source.ts';
import { chunksOf, peek } from './files.ts';
import { InputError } from './problems.ts';
import { pathArgument } from './shell.ts';
import { decodeSound } from './video/sound.ts';
import { openWav } from './wav.ts';

async function whenReady(decoder: Decoder & { ready: Promise<void> }): Promise<Source> {
  await decoder.ready;
  return { decoder };
}

const openMp3 = async (): Promise<Source> => whenReady(new (await import('mpg123-decoder')).MPEGDecoder());

/** Formats by how their files start, read as Latin-1. `offset` is where that is, behind any tag. */
const FORMATS: [RegExp, (file: string, offset: number) => Promise<Source>][] = [
  [/^(RIFF|RF64|BW64)....WAVE/s, async (file, offset) => openWav(file, offset)],
  [/^fLaC/, async (file, offset) => (await import('./flac.ts')).openFlac(file, offset)],
  [
    /^OggS.*vorbis/s,
    async () => whenReady(new (await import('@wasm-audio-decoders/ogg-vorbis')).OggVorbisDecoder()),
  ],
  [/^\xff[\xe2-\xe7\xf2-\xf7\xfa-\xff]/, openMp3],
];

/** The fix for audio that cannot be read. */
export const conversion = (file: string): string =>
  `Convert it: ffmpeg -i ${pathArgument(file)} -vn -ar 16000 ${pathArgument(file.replace(/(\.\w+)?$/, '.16k.wav'))}`;

/** The length of the ID3v2 tag that a file starts with, or 0. Its size has seven bits to a byte. */
function tagLength(file: string): number {
  const header = peek(file, 0, 10);
  if (header.length < 10 || header.toString('latin1', 0, 3) !== 'ID3') return 0;
  const footer = header[5]! & 0x10 ? 10 : 0;
  return header.length + header.subarray(6).reduce((size, byte) => 128 * size + byte, 0) + footer;
}

/** Undefined if the file is of no format that is built in. */
function openSource(file: string): Promise<Source> | undefined {
  const offset = tagLength(file);
  const start = peek(file, offset, 64).toString('latin1');
  const [, open] = FORMATS.find(([pattern]) => pattern.test(start)) ?? [];
  if (open) return open(file, offset);
  // An MP3 file may have padding or more tags before its first frame.
  return offset > 0 ? openMp3() : undefined;
}

async function* decodeSource(file: string, { decoder, start, end }: Source): AsyncGenerator<Decoded> {
  try {
    for await (const chunk of chunksOf(file, { most: 1 << 18, start, end }))
      yield await decoder.decode(new Uint8Array(chunk));
    if (decoder.flush) yield await decoder.flush();
  } finally {
    decoder.free();
  }
}

/** Decodes with ffmpeg into `copy`, unless that is done already. Without a place for a copy, nothing is kept. */
async function* decodeCopy(file: string, copy?: string): AsyncGenerator<Decoded> {
  const wav = copy ?? join(tmpdir(), `noisegrid-${randomUUID()}`, 'sound.wav');
  try {
    if (!existsSync(wav)) await decodeSound(file, wav);
    yield* decodeSource(wav, await openSource(wav)!);
  } finally {
    if (!copy) await rm(dirname(wav), { recursive: true, force: true });
  }
}

/** The channels of an audio or video file, a piece at a time. */
export async function* decodeChunks(file: string, copy?: string): AsyncGenerator<Decoded> {
  try {
    const source = await openSource(file);
    for await (const decoded of source ? decodeSource(file, source) : decodeCopy(file, copy)) {
      if (decoded.errors?.length) throw new Error('it is damaged');
      if (decoded.channelData[0]?.length) yield decoded;
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    const cause = `the audio cannot be decoded (${(error as Error).message}).`;
    throw new InputError({ file, cause, fix: conversion(file) });
  }
}
