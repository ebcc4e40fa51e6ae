import { FLACDecoder } from '@wasm-audio-decoders/flac';
import type { Decoded, Source } from './audio-source.ts';
import { concat } from './corpus.ts';
import { peek } from './files.ts';
import { decodeFrame, type FlacStream } from './flac-frames.ts';

const CRC = Uint16Array.from({ length: 256 }, (_, byte) => {
  let crc = byte << 8;
  for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc & 0x8000 ? 0x8005 : 0);
  return crc;
});

/** No frame is larger: 65,535 samples of 8 channels at 32 bits. */
const LARGEST_FRAME = 1 << 22;

/**
 * Cuts whole frames off the start of `bytes`. One ends where its checksum comes out at zero and the next header starts.
 * The decoder's own parser is not used: it loses or merges the last frame of about one file in ten.
 */
function cutFrames(bytes: Buffer, last: boolean): { frames: Buffer[]; rest: Buffer } {
  const frames: Buffer[] = [];
  let start = 0;
  // Every header of a stream has the same sync code, sample rate and sample size.
  const isHeader = (at: number): boolean =>
    at + 4 <= bytes.length && ((bytes.readInt32BE(at) ^ bytes.readInt32BE(0)) & 0xffff0f0f) === 0;
  const isEnd = (at: number): boolean =>
    last && (at === bytes.length || bytes.toString('latin1', at, at + 3) === 'TAG');
  for (let at = 0, crc = 0; at < bytes.length;) {
    crc = ((crc << 8) & 0xffff) ^ CRC[(crc >> 8) ^ bytes[at++]!]!;
    if (crc !== 0 || !(isHeader(at) || isEnd(at))) continue;
    frames.push(bytes.subarray(start, at));
    start = at;
  }
  return { frames, rest: bytes.subarray(start) };
}

/** Kept between files: a new WebAssembly instance costs ten times the decoding of a clip. */
const spares: FLACDecoder[] = [];

/** The library is the faster, but it can scale only these sample sizes. */
const LIBRARY_BITS = [8, 16, 24, 32];

/** `length` is in samples. It is 0 if unknown, as in a file that was written to a pipe. */
function readStreamInfo(file: string, offset: number): FlacStream & { length: number } {
  const fields = peek(file, offset + 18, 8);
  if (fields.length < 8) throw new Error('its header is cut short');
  const layout = fields.readUInt32BE();
  return {
    sampleRate: layout >>> 12,
    channels: ((layout >> 9) & 7) + 1,
    bits: ((layout >> 4) & 31) + 1,
    length: fields.readUIntBE(3, 5) % 2 ** 36,
  };
}

/** Where the first frame lies, behind the blocks of metadata. The last of those has its top bit set. */
function findFirstFrame(file: string, offset: number): number {
  let position = offset + 4;
  for (let isLast = false; !isLast;) {
    const header = peek(file, position, 4);
    if (header.length < 4) throw new Error('its header is cut short');
    isLast = header[0]! >= 0x80;
    position += 4 + header.readUIntBE(1, 3);
  }
  return position;
}

function decodeFrames(frames: Buffer[], stream: FlacStream): Decoded {
  const blocks = frames.map((frame) => decodeFrame(frame, stream));
  const channelData = Array.from({ length: stream.channels }, (_, channel) =>
    concat(blocks.map((block) => block[channel]!)),
  );
  return { channelData, sampleRate: stream.sampleRate };
}

/** A streaming decoder for FLAC that begins at `offset`. It throws unless it gets all the samples that the header promises. */
export async function openFlac(file: string, offset: number): Promise<Source> {
  const stream = readStreamInfo(file, offset);
  const start = findFirstFrame(file, offset);
  const library = spares.pop() ?? new FLACDecoder();
  await library.ready;
  let pending: Buffer = Buffer.alloc(0);
  let count = 0;
  let isWhole = false;

  async function decode(bytes: Uint8Array, last = false): Promise<Decoded> {
    const { frames, rest } = cutFrames(Buffer.concat([pending, bytes]), last);
    pending = rest;
    const decoded: Decoded = LIBRARY_BITS.includes(stream.bits)
      ? await library.decodeFrames(frames)
      : decodeFrames(frames, stream);
    count += decoded.channelData[0]?.length ?? 0;
    const hasAll = stream.length > 0 ? count === stream.length : rest.length === 0;
    isWhole = last && hasAll && !decoded.errors?.length;
    if ((last && !isWhole) || rest.length > LARGEST_FRAME)
      throw new Error(`it is damaged or cut short after ${count} samples`);
    return decoded;
  }

  function free(): void {
    if (isWhole) spares.push(library);
    else library.free();
  }

  return { start, decoder: { decode, flush: () => decode(new Uint8Array(), true), free } };
}
