import { DECIBELS, exp2, log2 } from './logs.ts';
import { hamming, melBands, Quadratic, Spectrum, type Band } from './spectra.ts';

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

export const FRAME = 320;
const BANDS = 26;

/** Keeps the logarithm of digital silence finite: about the power of 16-bit rounding in one bin. */
const FLOOR = 1e-8;

/** Bins are 31.25 Hz apart. A 20 ms frame resolves only half as much, so above 500 Hz every second bin is enough. */
const BINS = Array.from({ length: 161 }, (_, bin) => bin).filter((bin) => bin <= 16 || bin % 2 === 0);
const placeOf = (hertz: number): number => BINS.indexOf(hertz / 31.25);
const [AT_500, AT_1500, AT_2000] = [500, 1500, 2000].map(placeOf) as [number, number, number];

/** Weights that give the least-squares slope, in dB per hertz, from the base-2 logarithms of bins `from` to `to`. */
function slopeWeights(from: number, to: number): Float64Array {
  const hertz = Float64Array.from(BINS.slice(from, to + 1), (bin) => bin * 31.25);
  const mean = hertz.reduce((a, b) => a + b) / hertz.length;
  const squares = hertz.reduce((sum, own) => sum + (own - mean) ** 2, 0);
  return hertz.map((own) => (DECIBELS * (own - mean)) / squares);
}
const [LOW_SLOPE, HIGH_SLOPE] = [slopeWeights(0, AT_500), slopeWeights(AT_500, AT_1500)];

const COSINES = Float64Array.from(
  { length: 4 * BANDS },
  (_, at) =>
    Math.LN2 * Math.sqrt(2 / BANDS) * Math.cos((Math.PI * ((at % 4) + 1) * ((at >> 2) + 0.5)) / BANDS),
);

/** Hermansky's (1990) equal-loudness curve. */
function equalLoudness(hertz: number): number {
  const w2 = (2 * Math.PI * hertz) ** 2;
  return ((w2 + 56.8e6) * w2 * w2) / ((w2 + 6.3e6) ** 2 * (w2 + 0.38e9));
}

/** The spectral descriptors of one 20 ms frame, at any noise gain. */
export class SpectralFrame {
  readonly spectrum = new Spectrum(hamming(FRAME), 512);
  readonly #bands: Band[];
  readonly #loudnessWeights: Float64Array;
  readonly #sums = new Quadratic(BANDS + 2);
  readonly #bins = new Quadratic(BINS.length);

  constructor() {
    const { spectrum } = this;
    const mel = melBands(spectrum, BANDS, 20, 8000);
    this.#loudnessWeights = Float64Array.from(
      mel,
      ({ from, weights }) =>
        equalLoudness(spectrum.hertz(from + weights.indexOf(Math.max(...weights)))) ** 0.33 / BANDS,
    );
    this.#bands = [
      ...mel,
      spectrum.band((hertz) => Number(hertz >= 50 && hertz < 1000)),
      spectrum.band((hertz) => Number(hertz >= 1000 && hertz < 5000)),
    ];
  }

  /** What `describe` keeps of a level's last frame. */
  static memory = (): Float64Array => new Float64Array(BINS.length).fill(NaN);

  analyse(speech: Float32Array, noise: Float32Array, from: number): void {
    const { spectrum } = this;
    spectrum.analyse(speech, noise, from);
    spectrum.sum(this.#bands, this.#sums);
    const { a, b, c } = this.#bins;
    for (let at = 0; at < BINS.length; at++) {
      a[at] = spectrum.a[BINS[at]!]! + FLOOR;
      b[at] = spectrum.b[BINS[at]!]!;
      c[at] = spectrum.c[BINS[at]!]!;
    }
    for (let band = 0; band < BANDS + 2; band++) this.#sums.a[band]! += 10 * FLOOR;
  }

  /** Adds `share` of each descriptor to `out`. */
  describe(gain: number, last: Float64Array, share: number, out: Float64Array): void {
    const sums = this.#sums;
    const weights = this.#loudnessWeights;
    let loudness = 0;
    let mfcc1 = 0;
    let mfcc2 = 0;
    let mfcc3 = 0;
    let mfcc4 = 0;
    for (let band = 0; band < BANDS; band++) {
      const level = log2(sums.a[band]! + gain * (sums.b[band]! + gain * sums.c[band]!));
      loudness += weights[band]! * exp2(0.33 * level);
      mfcc1 += COSINES[4 * band]! * level;
      mfcc2 += COSINES[4 * band + 1]! * level;
      mfcc3 += COSINES[4 * band + 2]! * level;
      mfcc4 += COSINES[4 * band + 3]! * level;
    }

    const { a, b, c } = this.#bins;
    let lowPeak = 0;
    let highPeak = 0;
    let lowSlope = 0;
    let highSlope = 0;
    let flux = 0;
    for (let at = 0; at < a.length; at++) {
      const power = a[at]! + gain * (b[at]! + gain * c[at]!);
      const magnitude = Math.sqrt(power);
      const change = magnitude - last[at]!;
      last[at] = magnitude;
      flux += at <= AT_500 ? change * change : 2 * change * change;
      if (at > AT_2000) highPeak = Math.max(highPeak, power);
      else lowPeak = Math.max(lowPeak, power);
      if (at > AT_1500) continue;
      const level = log2(power);
      if (at <= AT_500) lowSlope += LOW_SLOPE[at]! * level;
      if (at >= AT_500) highSlope += HIGH_SLOPE[at - AT_500]! * level;
    }
    out[0]! += share * loudness;
    out[1]! += share * DECIBELS * log2(sums.at(BANDS + 1, gain) / sums.at(BANDS, gain));
    out[2]! += share * DECIBELS * log2(lowPeak / highPeak);
    out[3]! += share * lowSlope;
    out[4]! += share * highSlope;
    // The first frame has none before it.
    out[5]! += share * (Math.sqrt(flux / 161) || 0);
    out[6]! += share * mfcc1;
    out[7]! += share * mfcc2;
    out[8]! += share * mfcc3;
    out[9]! += share * mfcc4;
  }
}
