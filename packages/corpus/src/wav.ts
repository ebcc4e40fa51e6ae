import { decoder } from '@audio/decode-wav';
import type { Decoder, Source } from './audio-source.ts';
import { peek } from './files.ts';

/** The data size that a recorder leaves until it has finished, and that RF64 leaves for good. */
const UNKNOWN_SIZE = 0xffff_ffff;

/** Format tags. That of WAVE_FORMAT_EXTENSIBLE says that the real one comes later in the chunk. */
const WHOLE_NUMBERS = 1;
const EXTENSIBLE = 0xfffe;

/** Whole numbers, floats, A-law and µ-law have the same bytes for every sample. */
export const PLAIN_TAGS = [WHOLE_NUMBERS, 3, 6, 7];

/** No real format chunk is longer, and no real file has more chunks before its samples. */
const LONGEST_FORMAT = 4096;
const MOST_CHUNKS = 1000;

interface Chunk {
  id: string;
  /** Where its contents begin in the file. */
  start: number;
  size: number;
}

function chunkAt(file: string, position: number): Chunk | undefined {
  const header = peek(file, position, 8);
  const id = header.toString('latin1', 0, 4);
  if (header.length < 8 || !/^[ -~]{4}$/.test(id)) return undefined;
  return { id, start: position + 8, size: header.readUInt32LE(4) };
}

/** The chunks up to the samples, by id. */
function findChunks(file: string, offset: number): Map<string, Chunk> {
  const chunks = new Map<string, Chunk>();
  let chunk = chunkAt(file, offset + 12);
  for (let count = 0; chunk && count < MOST_CHUNKS; count++) {
    chunks.set(chunk.id, chunk);
    if (chunk.id === 'data') break;
    // A zero pads a chunk of odd size, but some programs leave it out.
    const end = chunk.start + chunk.size;
    chunk = chunkAt(file, end) ?? chunkAt(file, end + (chunk.size % 2));
  }
  return chunks;
}

/** Where the samples end. Undefined if the header was never finished, so that they run to the end of the file. */
function endOfSamples(file: string, data: Chunk, sizes?: Chunk): number | undefined {
  if (data.size > 0 && data.size < UNKNOWN_SIZE) return data.start + data.size;
  const longSize = sizes ? Number(peek(file, sizes.start + 8, 8).readBigInt64LE()) : 0;
  if (longSize > 0) return data.start + longSize;
  const isEmpty = /^(LIST|id3 |ID3 |cue |iXML)$/.test(chunkAt(file, data.start)?.id ?? '');
  return isEmpty ? data.start : undefined;
}

/** A format chunk, and the fields of it that place the samples. */
interface Format {
  chunk: Buffer;
  tag: number;
  channels: number;
  rate: number;
  blockSize: number;
}

function formatOf(chunk: Buffer): Format {
  const channels = chunk.readUInt16LE(2);
  const blockSize = chunk.readUInt16LE(12);
  if (channels === 0 || blockSize === 0) throw new Error('its header gives no channels or no sample size');
  const isExtended = chunk.readUInt16LE(0) === EXTENSIBLE && chunk.length >= 26;
  return {
    chunk,
    tag: chunk.readUInt16LE(isExtended ? 24 : 0),
    channels,
    rate: chunk.readUInt32LE(4),
    blockSize,
  };
}

/** A decoder that takes the samples alone. It is given the header of a stream of unknown length. */
export function decoderFor({ chunk, tag }: Format): Decoder {
  // Samples of 12 or 20 bits fill whole bytes from the top, so they are read as 16 or 24.
  if (tag === WHOLE_NUMBERS || tag === EXTENSIBLE)
    chunk.writeUInt16LE(8 * Math.ceil(chunk.readUInt16LE(14) / 8), 14);
  const opening = Buffer.from('RIFF\0\0\0\0WAVEfmt \0\0\0\0', 'latin1');
  opening.writeUInt32LE(chunk.length, 16);
  const wav: Decoder = decoder();
  void wav.decode(Buffer.concat([opening, chunk, Buffer.from('data\0\0\0\0', 'latin1')]));
  return wav;
}

/** Finds the samples of a WAV, RF64 or BW64 file that begins at `offset`. The library knows neither padding nor RF64. */
export function layoutOf(file: string, offset: number): { format: Format; start: number; end?: number } {
  const chunks = findChunks(file, offset);
  const format = chunks.get('fmt ');
  const data = chunks.get('data');
  if (!format || !data || format.size < 16) throw new Error('its header is damaged or cut short');
  return {
    format: formatOf(peek(file, format.start, Math.min(format.size, LONGEST_FORMAT))),
    start: data.start,
    end: endOfSamples(file, data, chunks.get('ds64')),
  };
}

export function openWav(file: string, offset: number): Source {
  const { format, start, end } = layoutOf(file, offset);
  return { decoder: decoderFor(format), start, end };
}
