import { describeMixtures, DESCRIPTORS, momentsIn } from './descriptors.ts';
import { COMPRESSION } from './spectral-sums.ts';
import { SPECTRAL } from './spectral.ts';
import { VOICED } from './voice.ts';

const PERCENTILES = [5, 20, 50, 80, 95];

const FEATURES = [
  ...DESCRIPTORS.flatMap((descriptor, at) =>
    (at < SPECTRAL.length
      ? ['mean', 'deviation', 'change', 'loud-mean', 'loud-deviation']
      : ['mean', 'deviation']
    ).map((statistic) => [descriptor, statistic] as const),
  ),
  ...['loudness', 'pitch'].flatMap((descriptor) =>
    PERCENTILES.map((rank) => [descriptor, `p${rank}`] as const),
  ),
  ...['slope', 'change', 'voiced-share'].map((statistic) => ['pitch', statistic] as const),
  ['loudness', 'contrast'] as const,
];

/** The names of the acoustic features, such as `pitch-mean`. */
export const ACOUSTIC_FEATURES = FEATURES.map((parts) => parts.join('-'));

/** The feature that tells how noisy a clip is. */
export const SNR_CUE = ACOUSTIC_FEATURES.indexOf('loudness-contrast');

const columnsOf = (descriptors: RegExp): number[] =>
  [...FEATURES.keys()].filter((column) => descriptors.test(FEATURES[column]![0]));

/** The columns of each choice of acoustic features. The paper counts ten pitch descriptors without naming them. */
export const ACOUSTIC_SETS = {
  acoustic: columnsOf(/./),
  loudness: columnsOf(/^loudness$/),
  pitch: columnsOf(/^(pitch|jitter|shimmer|hnr)$|frequency|bandwidth/),
  mfcc: columnsOf(/^mfcc/),
};

const deviation = (sum: number, squares: number, weight: number): number =>
  Math.sqrt(Math.max(0, squares / weight - (sum / weight) ** 2));

/** It sorts the values. */
function percentiles(values: Float64Array): number[] {
  const sorted = values.sort();
  return PERCENTILES.map((rank) => {
    const place = (rank / 100) * (sorted.length - 1);
    return (
      sorted[Math.floor(place)]! + (place % 1) * (sorted[Math.ceil(place)]! - sorted[Math.floor(place)]!)
    );
  });
}

const SPECTRAL_SUMS = 6;
const VOICED_SUMS = 3;

/** Running sums over the moments of one level. The "loud" statistics weigh moments by loudness, which favours speech over pauses. */
class SpectralSummary {
  readonly loudness: Float64Array;
  readonly #sums = new Float64Array(SPECTRAL_SUMS * SPECTRAL.length);
  #count = 0;
  #weight = 0;

  constructor(moments: number) {
    this.loudness = new Float64Array(moments);
  }

  add(values: Float64Array): void {
    const sums = this.#sums;
    const moment = this.#count++;
    const weight = values[0]! * values[0]!;
    this.loudness[moment] = values[0]!;
    this.#weight += weight;
    for (let descriptor = 0, place = 0; descriptor < values.length; descriptor++, place += SPECTRAL_SUMS) {
      const value = values[descriptor]!;
      sums[place]! += value;
      sums[place + 1]! += value * value;
      if (moment > 0) sums[place + 2]! += Math.abs(value - sums[place + 5]!);
      sums[place + 3]! += weight * value;
      sums[place + 4]! += weight * value * value;
      sums[place + 5] = value;
    }
  }

  /** Adds each descriptor's statistics to `out`. */
  write(out: number[]): void {
    const sums = this.#sums;
    const count = this.#count;
    for (let place = 0; place < sums.length; place += SPECTRAL_SUMS) {
      out.push(sums[place]! / count, deviation(sums[place]!, sums[place + 1]!, count));
      out.push(sums[place + 2]! / (count - 1));
      out.push(sums[place + 3]! / this.#weight, deviation(sums[place + 3]!, sums[place + 4]!, this.#weight));
    }
  }
}

/** Running sums over the voiced moments of one level. */
class VoiceSummary {
  readonly #sums = new Float64Array(VOICED_SUMS * VOICED.length);
  readonly #pitch: Float64Array;
  readonly #moments: Int32Array;
  #count = 0;

  constructor(moments: number) {
    this.#pitch = new Float64Array(moments);
    this.#moments = new Int32Array(moments);
  }

  add(values: Float64Array, moment: number): void {
    const sums = this.#sums;
    this.#pitch[this.#count] = values[0]!;
    this.#moments[this.#count++] = moment;
    for (let descriptor = 0, place = 0; descriptor < values.length; descriptor++, place += VOICED_SUMS) {
      const value = values[descriptor]!;
      if (Number.isNaN(value)) continue;
      sums[place]! += value;
      sums[place + 1]! += value * value;
      sums[place + 2]!++;
    }
  }

  /** Adds each descriptor's statistics to `out`. */
  write(out: number[]): void {
    const sums = this.#sums;
    for (let place = 0; place < sums.length; place += VOICED_SUMS)
      out.push(sums[place]! / sums[place + 2]!, deviation(sums[place]!, sums[place + 1]!, sums[place + 2]!));
  }

  /** The pitch's percentiles, slope, change and voiced share. */
  contour(): number[] {
    const count = this.#count;
    const pitch = this.#pitch.subarray(0, count);
    const moments = this.#moments;
    let middle = 0;
    for (let place = 0; place < count; place++) middle += moments[place]! / count;
    let product = 0;
    let squares = 0;
    let steps = 0;
    let change = 0;
    for (let place = 0; place < count; place++) {
      const offset = moments[place]! - middle;
      product += offset * pitch[place]!;
      squares += offset * offset;
      if (place === 0 || moments[place - 1] !== moments[place]! - 1) continue;
      // A jump of more than two semitones in 20 ms is the tracker's, not the voice's.
      change += Math.min(2, Math.abs(pitch[place]! - pitch[place - 1]!));
      steps++;
    }
    return [
      ...percentiles(pitch),
      product / Math.sqrt(squares * count),
      change / steps,
      count / moments.length,
    ];
  }
}

function featuresOf(spectral: SpectralSummary, voice: VoiceSummary): number[] {
  const features: number[] = [];
  spectral.write(features);
  voice.write(features);
  const loudness = percentiles(spectral.loudness);
  // Loud frames over quiet ones, in dB of power: a blind estimate of the SNR.
  const contrast = (10 / COMPRESSION) * Math.log10(loudness.at(-1)! / loudness[0]!);
  features.push(...loudness, ...voice.contour(), Math.min(60, contrast));
  return features;
}

/** The descriptors of `speech + gain × noise`, summarised: a row for each gain. Voice features are NaN if no frame is voiced. */
export async function acousticFeatures(
  speech: Float32Array,
  noise: Float32Array,
  gains: number[],
): Promise<Float32Array> {
  const moments = momentsIn(speech);
  const spectra = gains.map(() => new SpectralSummary(moments));
  const voices = gains.map(() => new VoiceSummary(moments));
  await describeMixtures(speech, noise, gains, {
    spectral: (level, values) => spectra[level]!.add(values),
    voiced: (level, values, moment) => voices[level]!.add(values, moment),
  });
  const out = new Float32Array(gains.length * FEATURES.length);
  for (const level of gains.keys())
    out.set(featuresOf(spectra[level]!, voices[level]!), level * FEATURES.length);
  return out;
}
