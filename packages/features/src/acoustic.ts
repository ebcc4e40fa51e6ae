import { DESCRIPTORS, eachDescriptorFrame } from './descriptors.ts';
import { SPECTRAL } from './spectral.ts';

const PERCENTILES = [5, 20, 50, 80, 95];
const PITCH = DESCRIPTORS.indexOf('pitch');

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

function percentiles(values: number[]): number[] {
  const sorted = Float64Array.from(values).sort();
  return PERCENTILES.map((rank) => {
    const place = (rank / 100) * (sorted.length - 1);
    return (
      sorted[Math.floor(place)]! + (place % 1) * (sorted[Math.ceil(place)]! - sorted[Math.floor(place)]!)
    );
  });
}

const SUMS = 6;

/** Running sums over the frames of one level. The "loud" statistics weigh frames by loudness, which favours speech over pauses. */
class Summary {
  readonly #sums = new Float64Array(SUMS * DESCRIPTORS.length);
  readonly #loudness: number[] = [];
  readonly #pitch: number[] = [];
  readonly #voicedAt: number[] = [];
  #weight = 0;

  add(values: Float64Array, voiced: boolean): void {
    const sums = this.#sums;
    const frame = this.#loudness.push(values[0]!) - 1;
    const weight = values[0]! * values[0]!;
    this.#weight += weight;
    for (let at = 0, place = 0; at < SPECTRAL.length; at++, place += SUMS) {
      const value = values[at]!;
      sums[place]! += value;
      sums[place + 1]! += value * value;
      if (frame > 0) sums[place + 2]! += Math.abs(value - sums[place + 5]!);
      sums[place + 3]! += weight * value;
      sums[place + 4]! += weight * value * value;
      sums[place + 5] = value;
    }
    if (!voiced) return;
    this.#pitch.push(values[PITCH]!);
    this.#voicedAt.push(frame);
    for (let at = SPECTRAL.length; at < values.length; at++) {
      const value = values[at]!;
      if (Number.isNaN(value)) continue;
      sums[SUMS * at]! += value;
      sums[SUMS * at + 1]! += value * value;
      sums[SUMS * at + 2]!++;
    }
  }

  features(): number[] {
    const [frames, weight, pitch, times] = [this.#loudness.length, this.#weight, this.#pitch, this.#voicedAt];
    const out: number[] = [];
    for (let at = 0; at < DESCRIPTORS.length; at++) {
      const [sum = 0, squares = 0, third = 0, loudSum = 0, loudSquares = 0] = this.#sums.subarray(SUMS * at);
      if (at >= SPECTRAL.length) out.push(sum / third, deviation(sum, squares, third));
      else
        out.push(
          sum / frames,
          deviation(sum, squares, frames),
          third / (frames - 1),
          loudSum / weight,
          deviation(loudSum, loudSquares, weight),
        );
    }
    const middle = times.reduce((a, b) => a + b, 0) / times.length;
    let [product, squares, steps, change] = [0, 0, 0, 0];
    for (const [at, time] of times.entries()) {
      product += (time - middle) * pitch[at]!;
      squares += (time - middle) ** 2;
      if (times[at - 1] !== time - 1) continue;
      // A jump of more than two semitones in 20 ms is the tracker's, not the voice's.
      change += Math.min(2, Math.abs(pitch[at]! - pitch[at - 1]!));
      steps++;
    }
    const loudness = percentiles(this.#loudness);
    // Loud frames over quiet ones, in dB of power: a blind estimate of the SNR.
    const contrast = (10 / 0.33) * Math.log10(loudness.at(-1)! / loudness[0]!);
    return [
      ...out,
      ...loudness,
      ...percentiles(pitch),
      product / Math.sqrt(squares * times.length),
      change / steps,
      pitch.length / frames,
      Math.min(60, contrast),
    ];
  }
}

/** The descriptors of `speech + gain × noise`, summarised: a row for each gain. Voice features are NaN if no frame is voiced. */
export function acousticFeatures(speech: Float32Array, noise: Float32Array, gains: number[]): Float32Array {
  const summaries = gains.map(() => new Summary());
  eachDescriptorFrame(speech, noise, gains, (level, values, voiced) => summaries[level]!.add(values, voiced));
  const out = new Float32Array(gains.length * FEATURES.length);
  for (const [level, summary] of summaries.entries()) out.set(summary.features(), level * FEATURES.length);
  return out;
}
