import { chunksOf } from './files.ts';
import { InputError } from './problems.ts';
import { pathArgument } from './shell.ts';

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

/** The fix for audio that cannot be read. */
export const conversion = (file: string): string =>
  `Convert it: ffmpeg -i ${pathArgument(file)} -vn -ar 16000 ${pathArgument(file.replace(/(\.\w+)?$/, '.16k.wav'))}`;

function openDecoder(file: string, start: Buffer): Promise<Decoder> {
  const format = FORMATS.find(([pattern]) => pattern.test(start.toString('latin1', 0, 64)));
  if (!format)
    throw new InputError({
      file,
      cause: 'it is not WAV, FLAC, MP3 or Ogg Vorbis audio.',
      fix: conversion(file),
    });
  return format[1](Buffer.concat([start], 64));
}

/** The channels of an audio file, a piece at a time. */
export async function* decodeChunks(file: string): AsyncGenerator<Decoded> {
  let decoder: Decoder | undefined;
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
    for await (const chunk of chunksOf(file, 1 << 18)) {
      decoder ??= await openDecoder(file, chunk);
      yield* await decode(() => decoder!.decode(new Uint8Array(chunk)));
    }
    decoder ??= await openDecoder(file, Buffer.alloc(0));
    yield* await decode(() => decoder!.flush?.());
  } finally {
    decoder?.free();
  }
}
