import * as tf from '@tensorflow/tfjs-core';
import { hamming, melBands, Spectrum } from './spectra.ts';

export const FRAME = 320;

export const shortSpectrum = (): Spectrum => new Spectrum(hamming(FRAME), 512);

const MEL_BANDS = 26;
const MFCCS = 4;
const DECIBELS_PER_NEPER = 10 / Math.LN10;

/** Bins are 31.25 Hz apart. A 20 ms frame resolves only half as much, so above 500 Hz every second bin is enough, and counts twice. */
const BIN_HERTZ = 31.25;
const BIN_COUNT = 161;
const BINS = Array.from({ length: BIN_COUNT }, (_, bin) => bin).filter((bin) => bin <= 16 || bin % 2 === 0);

/** The bins up to 2 kHz, and those from there to 5 kHz. */
const LOW_BINS = BINS.filter((bin) => bin * BIN_HERTZ <= 2000);
const HIGH_BINS = BINS.slice(LOW_BINS.length);

/** The mel bands, and then the two of the alpha ratio. */
export const bandsOf = (spectrum: Spectrum) => [
  ...melBands(spectrum, MEL_BANDS, 20, 8000),
  spectrum.band((hertz) => Number(hertz >= 50 && hertz < 1000)),
  spectrum.band((hertz) => Number(hertz >= 1000 && hertz < 5000)),
];

/** Hermansky's (1990) equal-loudness curve. */
function equalLoudness(hertz: number): number {
  const w2 = (2 * Math.PI * hertz) ** 2;
  return ((w2 + 56.8e6) * w2 * w2) / ((w2 + 6.3e6) ** 2 * (w2 + 0.38e9));
}

/** Loudness grows as this power of a band's energy. */
export const COMPRESSION = 0.33;

function loudnessWeights(): number[] {
  const spectrum = shortSpectrum();
  return bandsOf(spectrum).map(({ from, weights }, band) => {
    const centre = spectrum.hertz(from + weights.indexOf(Math.max(...weights)));
    return band < MEL_BANDS ? equalLoudness(centre) ** COMPRESSION / MEL_BANDS : 0;
  });
}

const cosineWeights = (order: number): number[] => [
  ...Array.from(
    { length: MEL_BANDS },
    (_, band) => Math.sqrt(2 / MEL_BANDS) * Math.cos((Math.PI * order * (band + 0.5)) / MEL_BANDS),
  ),
  0,
  0,
];

const ALPHA_WEIGHTS = [...Array<number>(MEL_BANDS).fill(0), -DECIBELS_PER_NEPER, DECIBELS_PER_NEPER];

/** A slope's bins lie evenly about its middle, so it takes one logarithm for each pair: that of their powers' ratio. */
const SLOPE_PAIRS = [
  { from: 0, to: 16 },
  { from: 16, to: 48 },
].flatMap(({ from, to }, slope) => {
  const middle = (from + to) / 2;
  const uppers = BINS.filter((bin) => bin > middle && bin <= to);
  const squares = uppers.reduce((sum, bin) => sum + 2 * (bin - middle) ** 2, 0);
  return uppers.map((upper) => {
    const weight = (DECIBELS_PER_NEPER * (upper - middle)) / (squares * BIN_HERTZ);
    return { slope, upper, lower: from + to - upper, weight };
  });
});

/** The bins whose coefficients `spectralSums` takes after those of the bands. */
export const BIN_SETS = [
  LOW_BINS,
  HIGH_BINS,
  SLOPE_PAIRS.map(({ upper }) => upper),
  SLOPE_PAIRS.map(({ lower }) => lower),
];

/** Weights that give a least-squares slope, in dB per hertz. */
const slopeWeights = (slope: number): number[] =>
  SLOPE_PAIRS.map((pair) => (pair.slope === slope ? pair.weight : 0));

/** `[frames, levels, sums]`: a weighted sum over the last axis for each list of weights. */
function weigh(x: tf.Tensor, ...weights: number[][]): tf.Tensor {
  const sums = tf.matMul(tf.reshape(x, [-1, x.shape[2]!]), tf.tensor(weights), false, true);
  return tf.reshape(sums, x.shape.with(2, weights.length));
}

/** These bins' part of the mean squared change in magnitude, for each frame but the first. */
function squaredChange(powers: tf.Tensor, bins: number[]): tf.Tensor {
  const magnitudes = tf.sqrt(powers);
  const change = tf.sub(tf.slice(magnitudes, 1), tf.slice(magnitudes, 0, powers.shape[0]! - 1));
  return weigh(
    tf.square(change),
    bins.map((bin) => (bin <= 16 ? 1 : 2) / BIN_COUNT),
  );
}

/** What `spectralSums` returns for each frame and level. */
export type SpectralSums<T> = [
  loudness: T,
  alphaAndMfccs: T,
  slopes: T,
  peakRatio: T,
  /** It starts at the second frame. */
  squaredFlux: T,
];

/**
 * The work on every band and bin at every level. `gains` is `[frames, levels, 3]`: 1, the gain and its square.
 * The others are `[frames, 3, any]`: the coefficients of the powers of the bands, and of each set of bins.
 */
export function spectralSums([gains, ...coefficients]: tf.Tensor[]): SpectralSums<tf.Tensor> {
  const [bands, low, high, upper, lower] = coefficients.map((part) => tf.matMul(gains!, part));
  const levels = tf.log(bands!);
  const cosines = Array.from({ length: MFCCS }, (_, mfcc) => cosineWeights(mfcc + 1));
  return [
    weigh(tf.exp(tf.mul(levels, COMPRESSION)), loudnessWeights()),
    weigh(levels, ALPHA_WEIGHTS, ...cosines),
    weigh(tf.log(tf.div(upper!, lower!)), slopeWeights(0), slopeWeights(1)),
    tf.div(tf.max(low!, -1), tf.max(high!, -1)),
    tf.add(squaredChange(low!, LOW_BINS), squaredChange(high!, HIGH_BINS)),
  ];
}
