import { statSync } from 'node:fs';
import { SAMPLE_RATE, type SampleRange } from './audio.ts';
import { peek } from './files.ts';
import { decoderFor, layoutOf, PLAIN_TAGS } from './wav.ts';

/** One channel at 16 kHz, of which any part can be read. */
export interface Recording {
  length: number;
  read(range: SampleRange): Promise<Float32Array>;
}

function wavLayout(file: string): ReturnType<typeof layoutOf> | undefined {
  try {
    return peek(file, 8, 4).toString('latin1') === 'WAVE' ? layoutOf(file, 0) : undefined;
  } catch {
    return undefined;
  }
}

/** A file whose parts can be read as they are: a whole WAV at 16 kHz, with one channel or a chosen one. Undefined for any other. */
export function openPlainWav(file: string, channel?: number): Recording | undefined {
  const layout = wavLayout(file);
  if (!layout) return undefined;
  const { format, start, end } = layout;
  const { tag, channels, rate, blockSize } = format;
  const hasChannel = channel === undefined ? channels === 1 : channel < channels;
  const isWhole = end !== undefined && end <= statSync(file).size;
  if (!PLAIN_TAGS.includes(tag) || rate !== SAMPLE_RATE || !hasChannel || !isWhole) return undefined;
  return {
    length: Math.floor((end - start) / blockSize),
    async read({ from, to }) {
      if (to <= from) return new Float32Array();
      const bytes = peek(file, start + from * blockSize, (to - from) * blockSize);
      const { channelData } = await decoderFor(format).decode(bytes);
      return channelData[channel ?? 0]!;
    },
  };
}
