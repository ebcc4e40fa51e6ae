import type { Excerpt, Sound, Span } from './corpus.ts';
import { conversion, decodeChunks } from './decoders.ts';
import { Downmix, meanOf } from './downmix.ts';
import { InputError } from './problems.ts';

/** All audio is analysed at this rate, in hertz. */
export const SAMPLE_RATE = 16_000;

const MAX_AUDIO_HOURS = 8;

function allFinite(samples: Float32Array): boolean {
  let sum = 0;
  for (let at = 0; at < samples.length; at++) sum += samples[at]!;
  return Number.isFinite(sum);
}

interface Resampler {
  inputSampleRate: number;
  full(samples: Float32Array): Float32Array;
}

/** Kept between files, since each new one costs a garbage collection. Setting the rate clears its state. */
const spareResamplers: Resampler[] = [];

async function openResampler(rate: number): Promise<Resampler> {
  const loaded = await import('@alexanderolsen/libsamplerate-js');
  // Under tsx, which runs the benchmarks, the module has no default.
  const library = loaded.default ?? loaded;
  const resampler = spareResamplers.pop() ?? (await library.create(1, rate, SAMPLE_RATE));
  resampler.inputSampleRate = rate;
  return resampler;
}

/** A file as one channel at 16 kHz, which `select` makes from each decoded chunk. */
async function decodeMono(
  { file, copy }: Pick<Sound, 'file' | 'copy'>,
  select: (channels: Float32Array[]) => Float32Array,
): Promise<Float32Array> {
  const parts: Float32Array[] = [];
  let resampler: Resampler | undefined;
  let seconds = 0;
  try {
    for await (const { channelData, sampleRate } of decodeChunks(file, copy)) {
      const samples = select(channelData);
      seconds += samples.length / sampleRate;
      if (!(sampleRate >= 1000 && sampleRate <= 192_000) || !allFinite(samples)) {
        throw new InputError({
          file,
          cause: 'its sample rate is outside 1 to 192 kHz, or its samples are not numbers.',
          fix: conversion(file),
        });
      }
      if (seconds > MAX_AUDIO_HOURS * 3600) {
        throw new InputError({
          file,
          cause: `it is over the limit of ${MAX_AUDIO_HOURS} hours.`,
          fix: 'Split it into several recordings.',
        });
      }
      if (sampleRate === SAMPLE_RATE) parts.push(samples);
      else {
        resampler ??= await openResampler(sampleRate);
        for (let from = 0; from < samples.length; from += 1 << 15)
          parts.push(resampler.full(samples.subarray(from, from + (1 << 15))));
      }
    }
    // Silence pushes the last samples out of the resampler's filter.
    if (resampler) parts.push(resampler.full(new Float32Array(4096)));
  } finally {
    if (resampler) spareResamplers.push(resampler);
  }
  const all = new Float32Array(Math.round(seconds * SAMPLE_RATE));
  let at = 0;
  for (const part of parts) {
    if (at < all.length) all.set(part.subarray(0, all.length - at), at);
    at += part.length;
  }
  return all;
}

/** One channel of an audio file, or the mean of all, at 16 kHz. A channel that would cancel the others is left out. */
export async function readAudio(file: string, channel?: number, copy?: string): Promise<Float32Array> {
  const source = { file, copy };
  if (channel === undefined) {
    const downmix = new Downmix();
    const mean = await decodeMono(source, downmix.mix);
    const opposed = downmix.opposed();
    if (!opposed.includes(true)) return mean;
    return decodeMono(source, (channels) => meanOf(channels.filter((_, at) => !opposed[at])));
  }
  return decodeMono(source, (channels) => {
    if (channel < channels.length) return channels[channel]!;
    throw new InputError({
      file,
      cause: `channel ${channel + 1} is asked for, but it has ${channels.length}.`,
      fix: 'Channels count from 1.',
    });
  });
}

/** Seconds by which a transcript may run past the end of its audio. */
const OVERRUN = 0.5;

/** The samples from `from` up to `to`. */
export interface SampleRange {
  from: number;
  to: number;
}

/** The part of a span that lies in a recording of so many samples. */
export function samplesIn(length: number, { start, end }: Span): SampleRange {
  const sampleAt = (seconds: number): number =>
    Math.min(length, Math.max(0, Math.round(seconds * SAMPLE_RATE)));
  return { from: sampleAt(start), to: sampleAt(end) };
}

/** Where one utterance lies in a recording of so many samples. Undefined if its times lie outside it. */
export function rangeOf(length: number, { span, alone }: Excerpt): SampleRange | undefined {
  const seconds = length / SAMPLE_RATE;
  // A clip of its own that lasts as long as the utterance is cut already: its times are the recording's.
  if (!span || (alone && (Math.abs(span.end - span.start - seconds) < 0.02 || span.end > seconds + OVERRUN)))
    return { from: 0, to: length };
  return span.end > seconds + OVERRUN ? undefined : samplesIn(length, span);
}

/** The header and the data of a mono 16 kHz WAV file. Floats hold any level without clipping; 16-bit samples are half the size. */
export function wavParts(samples: Float32Array | Int16Array): Uint8Array[] {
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
  return [header, new Uint8Array(samples.buffer, samples.byteOffset, samples.byteLength)];
}

export const encodeWav = (samples: Float32Array | Int16Array): Buffer => Buffer.concat(wavParts(samples));
