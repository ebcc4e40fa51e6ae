import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import type { Excerpt } from './corpus.ts';
import { unreadable } from './files.ts';
import { InputError, shortPath } from './problems.ts';

/** All audio is analysed at this rate, in hertz. */
export const SAMPLE_RATE = 16_000;

export const MAX_AUDIO_HOURS = 8;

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

async function whenReady<T extends Decoder & { ready: Promise<void> }>(decoder: T): Promise<T> {
  await decoder.ready;
  return decoder;
}

/** Formats by how their files start, read as Latin-1. */
const FORMATS: [RegExp, () => Promise<Decoder>][] = [
  [/^RIFF....WAVE/s, async () => (await import('@audio/decode-wav')).decoder()],
  [/^fLaC/, async () => whenReady(new (await import('@wasm-audio-decoders/flac')).FLACDecoder())],
  [/^OggS.*vorbis/s, async () => whenReady(new (await import('@wasm-audio-decoders/ogg-vorbis')).OggVorbisDecoder())],
  [/^(ID3|\xff[\xe2-\xe7\xf2-\xf7\xfa-\xff])/, async () => whenReady(new (await import('mpg123-decoder')).MPEGDecoder())],
];

const conversion = (file: string): string => {
  const quote = (path: string): string => `'${shortPath(path).replace(/^-/, './-').replaceAll("'", "'\\''")}'`;
  return `Convert it: ffmpeg -i ${quote(file)} -vn -ar ${SAMPLE_RATE} ${quote(file.replace(/(\.\w+)?$/, '.16k.wav'))}`;
};

async function openDecoder(file: string): Promise<Decoder> {
  const handle = await open(file).catch((error: unknown) => Promise.reject(unreadable(file, error)));
  const { buffer } = await handle.read(Buffer.alloc(64), 0, 64, 0).finally(() => handle.close());
  const format = FORMATS.find(([start]) => start.test(buffer.toString('latin1')));
  if (!format) throw new InputError({ file, cause: 'it is not WAV, FLAC, MP3 or Ogg Vorbis audio.', fix: conversion(file) });
  return format[1]();
}

async function* decodeChunks(file: string): AsyncGenerator<Decoded> {
  const decoder = await openDecoder(file);
  const damaged = (detail: string): InputError => new InputError({ file, cause: `the audio cannot be decoded (${detail}).`, fix: conversion(file) });
  const decode = async (step: () => Decoded | Promise<Decoded> | undefined): Promise<Decoded[]> => {
    const decoded = await (async () => step())().catch((error: Error) => Promise.reject(damaged(error.message)));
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

function mono(channels: Float32Array[]): Float32Array {
  if (channels.length === 1) return channels[0]!;
  const mean = new Float32Array(channels[0]!.length);
  for (const channel of channels) for (let at = 0; at < mean.length; at++) mean[at]! += channel[at]! / channels.length;
  return mean;
}

interface Resampler {
  full(samples: Float32Array): Float32Array;
  destroy(): void;
}

async function openResampler(rate: number): Promise<Resampler> {
  const { default: library } = await import('@alexanderolsen/libsamplerate-js');
  return library.create(1, rate, SAMPLE_RATE);
}

/** One channel of an audio file, or the mean of all, at 16 kHz. The file is decoded in chunks. */
export async function readAudio(file: string, channel?: number): Promise<Float32Array> {
  const parts: Float32Array[] = [];
  let resampler: Resampler | undefined;
  let seconds = 0;
  try {
    for await (const { channelData, sampleRate } of decodeChunks(file)) {
      if (channel !== undefined && channel >= channelData.length) {
        throw new InputError({ file, cause: `channel ${channel + 1} is asked for, but it has ${channelData.length}.`, fix: 'Channels count from 1.' });
      }
      const samples = channel === undefined ? mono(channelData) : channelData[channel]!;
      seconds += samples.length / sampleRate;
      if (!(sampleRate >= 1000 && sampleRate <= 192_000) || !samples.every(Number.isFinite)) {
        throw new InputError({ file, cause: 'its sample rate is outside 1 to 192 kHz, or its samples are not numbers.', fix: conversion(file) });
      }
      if (seconds > MAX_AUDIO_HOURS * 3600) {
        throw new InputError({ file, cause: `it is over the limit of ${MAX_AUDIO_HOURS} hours.`, fix: 'Split it into several recordings.' });
      }
      if (sampleRate === SAMPLE_RATE) parts.push(samples);
      else {
        resampler ??= await openResampler(sampleRate);
        for (let from = 0; from < samples.length; from += 1 << 15) parts.push(resampler.full(samples.subarray(from, from + (1 << 15))));
      }
    }
    // Silence pushes the last samples out of the resampler's filter.
    if (resampler) parts.push(resampler.full(new Float32Array(4096)));
  } finally {
    resampler?.destroy();
  }
  const all = new Float32Array(Math.round(seconds * SAMPLE_RATE));
  let at = 0;
  for (const part of parts) {
    if (at < all.length) all.set(part.subarray(0, all.length - at), at);
    at += part.length;
  }
  return all;
}

/** Seconds by which a transcript may run past the end of its audio. */
const OVERRUN = 0.5;

/** The samples of one utterance. Undefined if its times lie outside the file. */
export function cutAudio(samples: Float32Array, { span, alone }: Excerpt): Float32Array | undefined {
  const seconds = samples.length / SAMPLE_RATE;
  // A clip of its own that lasts as long as the utterance is cut already: its times are the recording's.
  if (!span || (alone && (Math.abs(span.end - span.start - seconds) < 0.02 || span.end > seconds + OVERRUN))) return samples;
  if (span.end > seconds + OVERRUN) return undefined;
  return samples.subarray(Math.round(span.start * SAMPLE_RATE), Math.round(span.end * SAMPLE_RATE));
}

/** A mono 16 kHz WAV file. Floats hold any level without clipping; 16-bit samples are half the size. */
export function encodeWav(samples: Float32Array | Int16Array): Buffer {
  const bytes = samples.BYTES_PER_ELEMENT;
  const header = Buffer.alloc(44);
  header.write('RIFF....WAVEfmt ');
  header.writeUInt32LE(36 + samples.byteLength, 4);
  header.writeUInt32LE(16, 16);
  header.writeUInt16LE(samples instanceof Float32Array ? 3 : 1, 20);
  header.writeUInt16LE(1, 22);
  header.writeUInt32LE(SAMPLE_RATE, 24);
  header.writeUInt32LE(SAMPLE_RATE * bytes, 28);
  header.writeUInt16LE(bytes, 32);
  header.writeUInt16LE(8 * bytes, 34);
  header.write('data', 36);
  header.writeUInt32LE(samples.byteLength, 40);
  return Buffer.concat([header, new Uint8Array(samples.buffer, samples.byteOffset, samples.byteLength)]);
}
