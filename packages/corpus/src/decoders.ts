import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { unreadable } from './files.ts';
import { InputError, shortPath } from './problems.ts';

interface Decoded {
  channelData: Float32Array[];
  sampleRate: number;
  errors?: unknown[];
}

interface Decoder {
  decode(bytes: Uint8Array): Decoded | Promise<Decoded>;
  flush?(): Decoded | Promise<Decoded>;
  free(): void;
}

async function whenReady<T extends { ready: Promise<void> }>(decoder: T): Promise<T> {
  await decoder.ready;
  return decoder;
}

/** Formats by how their files start, read as Latin-1. */
const FORMATS: [RegExp, (start: Buffer) => Promise<Decoder>][] = [
  [/^RIFF....WAVE/s, async () => (await import('@audio/decode-wav')).decoder()],
  [/^fLaC/, async (start) => (await import('./flac.ts')).openFlac(start)],
  [
    /^OggS.*vorbis/s,
    async () => whenReady(new (await import('@wasm-audio-decoders/ogg-vorbis')).OggVorbisDecoder()),
  ],
  [
    /^(ID3|\xff[\xe2-\xe7\xf2-\xf7\xfa-\xff])/,
    async () => whenReady(new (await import('mpg123-decoder')).MPEGDecoder()),
  ],
];

/** The fix for audio that cannot be read. The paths are quoted for a POSIX shell. */
export function conversion(file: string): string {
  const quote = (path: string): string =>
    `'${shortPath(path).replace(/^-/, './-').replaceAll("'", "'\\''")}'`;
  return `Convert it: ffmpeg -i ${quote(file)} -vn -ar 16000 ${quote(file.replace(/(\.\w+)?$/, '.16k.wav'))}`;
}

async function openDecoder(file: string): Promise<Decoder> {
  const handle = await open(file).catch((error: unknown) => Promise.reject(unreadable(file, error)));
  const { buffer } = await handle.read(Buffer.alloc(64), 0, 64, 0).finally(() => handle.close());
  const format = FORMATS.find(([start]) => start.test(buffer.toString('latin1')));
  if (!format)
    throw new InputError({
      file,
      cause: 'it is not WAV, FLAC, MP3 or Ogg Vorbis audio.',
      fix: conversion(file),
    });
  return format[1](buffer);
}

/** The channels of an audio file, a piece at a time. */
export async function* decodeChunks(file: string): AsyncGenerator<Decoded> {
  const decoder = await openDecoder(file);
  const damaged = (detail: string): InputError =>
    new InputError({ file, cause: `the audio cannot be decoded (${detail}).`, fix: conversion(file) });
  const decode = async (step: () => Decoded | Promise<Decoded> | undefined): Promise<Decoded[]> => {
    const decoded = await (async () => step())().catch((error: Error) =>
      Promise.reject(damaged(error.message)),
    );
    if (decoded?.errors?.length) throw damaged('it is damaged');
    return decoded?.channelData[0]?.length ? [decoded] : [];
  };
  try {
    for await (const chunk of createReadStream(file, { highWaterMark: 1 << 18 })) {
      yield* await decode(() => decoder.decode(new Uint8Array(chunk as Buffer)));
    }
    yield* await decode(() => decoder.flush?.());
  } finally {
    decoder.free();
  }
}
