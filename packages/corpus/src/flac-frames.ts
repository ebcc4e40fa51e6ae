/** What a FLAC file's STREAMINFO block says of every frame. */
export interface FlacStream {
  sampleRate: number;
  channels: number;
  bits: number;
}

/** The coefficients of the fixed predictors, by order. The format is that of RFC 9639, section 9. */
const FIXED_PREDICTORS = [[], [1], [2, -1], [3, -3, 1], [4, -6, 4, -1]];

/** The codes of stereo in which one channel is the difference of left and right. */
const LEFT_SIDE = 8;
const SIDE_RIGHT = 9;
const MID_SIDE = 10;

class BitReader {
  #position = 0;
  readonly #bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  #bit(): number {
    const byte = this.#bytes[this.#position >> 3];
    if (byte === undefined) throw new Error('a frame is damaged');
    return (byte >> (7 - (this.#position++ & 7))) & 1;
  }

  unsigned(width: number): number {
    let value = 0;
    for (let bit = 0; bit < width; bit++) value = 2 * value + this.#bit();
    return value;
  }

  signed(width: number): number {
    const value = this.unsigned(width);
    return value >= 2 ** (width - 1) ? value - 2 ** width : value;
  }

  /** Counts the zeros before the next one. */
  unary(): number {
    let zeros = 0;
    while (this.#bit() === 0) zeros++;
    return zeros;
  }
}

function readBlockSize(reader: BitReader, code: number): number {
  if (code === 1) return 192;
  if (code === 6) return reader.unsigned(8) + 1;
  if (code === 7) return reader.unsigned(16) + 1;
  return code < 6 ? 144 << code : 1 << code;
}

function readHeader(reader: BitReader): { blockSize: number; stereo: number } {
  reader.unsigned(16); // The sync code
  const sizeCode = reader.unsigned(4);
  const rateCode = reader.unsigned(4);
  const stereo = reader.unsigned(4);
  reader.unsigned(4); // The sample size
  // The frame's number is coded like UTF-8: leading ones count its bytes.
  const numberBytes = Math.clz32(~(reader.unsigned(8) << 24));
  reader.unsigned(8 * Math.max(0, numberBytes - 1));
  const blockSize = readBlockSize(reader, sizeCode);
  if (rateCode >= 12) reader.unsigned(rateCode === 12 ? 8 : 16);
  reader.unsigned(8); // The header's checksum
  return { blockSize, stereo };
}

/** Fills `samples`, after the first `order`, with what the predictor leaves over. */
function readResidual(reader: BitReader, samples: Float64Array, order: number): void {
  const parameterWidth = 4 + reader.unsigned(2);
  const partitions = 1 << reader.unsigned(4);
  let sample = order;
  for (let partition = 1; partition <= partitions; partition++) {
    const end = (partition * samples.length) / partitions;
    const parameter = reader.unsigned(parameterWidth);
    if (parameter === (1 << parameterWidth) - 1) {
      const width = reader.unsigned(5);
      while (sample < end) samples[sample++] = reader.signed(width);
    }
    const step = 2 ** parameter;
    while (sample < end) {
      const folded = reader.unary() * step + reader.unsigned(parameter);
      samples[sample++] = folded & 1 ? -(folded + 1) / 2 : folded / 2;
    }
  }
}

function readLinearPredictor(reader: BitReader, order: number): number[] {
  const precision = reader.unsigned(4) + 1;
  const scale = 2 ** -reader.signed(5);
  return Array.from({ length: order }, () => reader.signed(precision) * scale);
}

function readPredicted(reader: BitReader, samples: Float64Array, type: number, bits: number): void {
  const isLinear = type >= 32;
  const order = isLinear ? type - 31 : type - 8;
  for (let sample = 0; sample < order; sample++) samples[sample] = reader.signed(bits);
  const coefficients = isLinear ? readLinearPredictor(reader, order) : FIXED_PREDICTORS[order];
  if (!coefficients) throw new Error('a frame is damaged');
  readResidual(reader, samples, order);
  for (let sample = order; sample < samples.length; sample++) {
    let prediction = 0;
    for (let lag = 0; lag < order; lag++) prediction += coefficients[lag]! * samples[sample - 1 - lag]!;
    samples[sample]! += Math.floor(prediction);
  }
}

function readSubframe(reader: BitReader, blockSize: number, bits: number): Float64Array {
  const type = reader.unsigned(7);
  const wastedBits = reader.unsigned(1) ? reader.unary() + 1 : 0;
  const width = bits - wastedBits;
  let samples = new Float64Array(blockSize);
  if (type === 0) samples.fill(reader.signed(width));
  else if (type === 1) samples = samples.map(() => reader.signed(width));
  else readPredicted(reader, samples, type, width);
  return wastedBits > 0 ? samples.map((sample) => sample * 2 ** wastedBits) : samples;
}

function restoreStereo(channels: Float64Array[], stereo: number): Float64Array[] {
  const [first, second] = channels as [Float64Array, Float64Array];
  if (stereo === LEFT_SIDE) return [first, first.map((left, sample) => left - second[sample]!)];
  if (stereo === SIDE_RIGHT) return [first.map((side, sample) => side + second[sample]!), second];
  if (stereo !== MID_SIDE) return channels;
  const left = first.map((mid, sample) => mid + Math.ceil(second[sample]! / 2));
  return restoreStereo([left, second], LEFT_SIDE);
}

/** The channels of one whole frame, at any sample size. */
export function decodeFrame(frame: Uint8Array, { channels, bits }: FlacStream): Float32Array[] {
  const reader = new BitReader(frame);
  const { blockSize, stereo } = readHeader(reader);
  const sideChannel = stereo === SIDE_RIGHT ? 0 : 1;
  const subframes = Array.from({ length: channels }, (_, channel) => {
    const isSide = stereo >= LEFT_SIDE && channel === sideChannel;
    return readSubframe(reader, blockSize, isSide ? bits + 1 : bits);
  });
  const fullScale = 2 ** (bits - 1);
  return restoreStereo(subframes, stereo).map(
    (samples) => new Float32Array(samples.map((sample) => sample / fullScale)),
  );
}
