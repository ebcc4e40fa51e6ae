import { FLACDecoder, type FLACDecodedAudio } from '@wasm-audio-decoders/flac';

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

/** A streaming FLAC decoder that throws unless it gets as many samples as the file's header promises. */
export async function openFlac(start: Buffer) {
  const decoder = spares.pop() ?? new FLACDecoder();
  await decoder.ready;
  const expected = start.readUIntBE(21, 5) % 2 ** 36;
  let pending: Buffer = Buffer.alloc(0);
  let [skip, inMetadata, count, whole] = [4, true, 0, false];

  async function decode(bytes: Uint8Array, last = false): Promise<FLACDecodedAudio> {
    pending = Buffer.concat([pending, bytes]);
    for (; inMetadata && skip + 4 <= pending.length; skip += 4 + pending.readUIntBE(skip + 1, 3))
      inMetadata = pending[skip]! < 0x80;
    const skipped = Math.min(skip, pending.length);
    [pending, skip] = [pending.subarray(skipped), skip - skipped];
    const { frames, rest } = inMetadata ? { frames: [], rest: pending } : cutFrames(pending, last);
    pending = rest;
    const decoded = await decoder.decodeFrames(frames);
    count += decoded.samplesDecoded;
    // A length of 0 is unknown, as in a file that was written to a pipe.
    whole = last && decoded.errors.length === 0 && (expected > 0 ? count === expected : rest.length === 0);
    if ((last && !whole) || rest.length > LARGEST_FRAME)
      throw new Error(`it is damaged or cut short after ${count} samples`);
    return decoded;
  }
  return {
    decode: (bytes: Uint8Array) => decode(bytes),
    flush: () => decode(new Uint8Array(), true),
    free: (): void => void (whole ? spares.push(decoder) : decoder.free()),
  };
}
