import { memoised } from '@noisegrid/corpus';
import { openEngine, type Program } from '@noisegrid/engine';
import { DECIBELS, log2 } from './logs.ts';
import { Quadratic, type Band, type Spectrum } from './spectra.ts';
import { bandsOf, BIN_SETS, spectralSums, type SpectralSums } from './spectral-sums.ts';

/** The descriptors of every frame, voiced or not. */
export const SPECTRAL = [
  'loudness',
  'alpha-ratio',
  'hammarberg',
  'slope-0-500',
  'slope-500-1500',
  'flux',
  'mfcc1',
  'mfcc2',
  'mfcc3',
  'mfcc4',
];

/** Frames that are described in one call. The frame before them goes in too, for the flux. */
export const BLOCK_FRAMES = 32;
const ROWS = BLOCK_FRAMES + 1;

/** The most levels in one call, so that its work stays in the cache. */
const MOST_LEVELS = 48;

/** A call's levels are padded to a multiple of this. The runtime works on so many values at once, and rounds a remainder differently. */
const LANES = 4;

/** Keeps the logarithm of digital silence finite: about the power of 16-bit rounding in one bin. */
const FLOOR = 1e-8;

/** Keeps a power over zero where speech and noise cancel to within float32's rounding. */
const MARGIN = 1 + 1e-6;

const BAND_COUNT = 28;
const WIDTHS = [BAND_COUNT, ...BIN_SETS.map(({ length }) => length)];
const EVERY_BAND = Array.from({ length: BAND_COUNT }, (_, band) => band);

const programFor = memoised(async (levels: number): Promise<Program> => {
  const shapes = [[ROWS, levels, 3], ...WIDTHS.map((width) => [ROWS, 3, width])];
  const engine = await openEngine('onnx');
  return engine.compile(spectralSums, shapes);
});

/** The `gains` input of `spectralSums`. */
function gainPowers(gains: number[]): Float32Array {
  const row = new Float32Array(3 * LANES * Math.ceil(gains.length / LANES)).fill(1);
  row.set(gains.flatMap((gain) => [1, gain, gain * gain]));
  const powers = new Float32Array(ROWS * row.length);
  for (let frame = 0; frame < ROWS; frame++) powers.set(row, frame * row.length);
  return powers;
}

function writeRow(
  { a, b, c }: Quadratic,
  places: number[],
  floor: number,
  out: Float32Array,
  row: number,
): void {
  const width = places.length;
  for (let column = 0, cell = 3 * row * width; column < width; column++, cell++) {
    const place = places[column]!;
    out[cell] = MARGIN * a[place]! + floor;
    out[cell + width] = b[place]!;
    out[cell + 2 * width] = MARGIN * c[place]!;
  }
}

/** Writes the mean descriptors of two of a call's cells, all but the flux. */
function writeMeans(
  sums: SpectralSums<Float32Array>,
  first: number,
  second: number,
  out: Float64Array,
): void {
  const [loudness, cepstra, slopes, peakRatios] = sums;
  out[0] = (loudness[first]! + loudness[second]!) / 2;
  out[1] = (cepstra[5 * first]! + cepstra[5 * second]!) / 2;
  out[2] = (DECIBELS * (log2(peakRatios[first]!) + log2(peakRatios[second]!))) / 2;
  out[3] = (slopes[2 * first]! + slopes[2 * second]!) / 2;
  out[4] = (slopes[2 * first + 1]! + slopes[2 * second + 1]!) / 2;
  for (let mfcc = 1; mfcc < 5; mfcc++)
    out[5 + mfcc] = (cepstra[5 * first + mfcc]! + cepstra[5 * second + mfcc]!) / 2;
}

/** The spectral descriptors of one clip's 20 ms frames at some noise gains, a block of frames at a time. */
export class SpectralFrames {
  static #bands: Band[] | undefined;

  readonly #sums = new Quadratic(BAND_COUNT);
  readonly #coefficients = WIDTHS.map((width) => new Float32Array(ROWS * 3 * width).fill(1));
  readonly #calls: { first: number; count: number; powers: Float32Array }[] = [];
  #frames = 0;
  #isAtStart = true;

  constructor(gains: number[]) {
    for (let first = 0; first < gains.length; first += MOST_LEVELS) {
      const some = gains.slice(first, first + MOST_LEVELS);
      this.#calls.push({ first, count: some.length, powers: gainPowers(some) });
    }
  }

  /** Adds the spectrum's current frame to the block. */
  add(spectrum: Spectrum): void {
    const [bands, ...bins] = this.#coefficients;
    const row = ++this.#frames;
    spectrum.sum((SpectralFrames.#bands ??= bandsOf(spectrum)), this.#sums);
    writeRow(this.#sums, EVERY_BAND, 10 * FLOOR, bands!, row);
    for (const [set, part] of bins.entries()) writeRow(spectrum, BIN_SETS[set]!, FLOOR, part, row);
  }

  /** Calls `visit` with the means of each pair of the block's frames, in order within each level, and starts the next block. */
  async describe(visit: (level: number, values: Float64Array) => void): Promise<void> {
    const values = new Float64Array(SPECTRAL.length);
    for (const { first, count, powers } of this.#calls) {
      const levels = powers.length / (3 * ROWS);
      const program = await programFor(levels);
      const sums = (await program.run([powers, ...this.#coefficients])) as SpectralSums<Float32Array>;
      const fluxes = sums[4];
      // The clip's first frame has none before it.
      if (this.#isAtStart) fluxes.fill(0, 0, levels);
      for (let frame = 0; frame < this.#frames; frame += 2) {
        for (let level = 0, cell = frame * levels; level < count; level++, cell++) {
          writeMeans(sums, cell + levels, cell + 2 * levels, values);
          values[5] = (Math.sqrt(fluxes[cell]!) + Math.sqrt(fluxes[cell + levels]!)) / 2;
          visit(first + level, values);
        }
      }
    }
    for (const part of this.#coefficients) part.copyWithin(0, (part.length / ROWS) * BLOCK_FRAMES);
    this.#frames = 0;
    this.#isAtStart = false;
  }
}
