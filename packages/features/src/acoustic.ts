import { PitchTracker } from './pitch.ts';
import { hann, melBands, Quadratic, Spectrum } from './spectra.ts';

const [WINDOW, HOP] = [768, 320];
const [BANDS, CEPSTRA] = [26, 13];

/** Keeps the logarithm of digital silence finite: about the power of 16-bit rounding in one band. */
const FLOOR = 1e-7;

const DESCRIPTORS = [...Array.from({ length: CEPSTRA }, (_, at) => `mfcc${at}`), 'loudness', 'centroid', 'voicing'];
const STATISTICS = ['mean', 'deviation', 'change', 'loud-mean'];

export const ACOUSTIC_FEATURES = [
  ...STATISTICS.flatMap((statistic) => DESCRIPTORS.map((descriptor) => `${descriptor}-${statistic}`)),
  ...['pitch-mean', 'pitch-deviation', 'pitch-slope', 'voiced-share'],
];

const COSINES = Float64Array.from({ length: CEPSTRA * BANDS }, (_, at) => Math.sqrt(2 / BANDS) * Math.cos((Math.PI * Math.floor(at / BANDS) * ((at % BANDS) + 0.5)) / BANDS));

/** Running sums over the frames of one level. */
class Summary {
  readonly #sums = new Float64Array(4 * DESCRIPTORS.length);
  readonly #last = new Float64Array(DESCRIPTORS.length);
  readonly #pitch = { count: 0, sum: 0, squares: 0, time: 0, timeSquares: 0, product: 0 };
  #frames = 0;
  #weight = 0;

  add(values: Float64Array, loudness: number, semitones: number): void {
    const [sums, last, pitch] = [this.#sums, this.#last, this.#pitch];
    if (this.#frames === 0) last.set(values);
    for (let at = 0; at < values.length; at++) {
      const value = values[at]!;
      sums[4 * at]! += value;
      sums[4 * at + 1]! += value * value;
      sums[4 * at + 2]! += Math.abs(value - last[at]!);
      sums[4 * at + 3]! += value * loudness * loudness;
      last[at] = value;
    }
    const time = this.#frames++;
    this.#weight += loudness * loudness;
    if (Number.isNaN(semitones)) return;
    pitch.count++;
    pitch.sum += semitones;
    pitch.squares += semitones * semitones;
    pitch.time += time;
    pitch.timeSquares += time * time;
    pitch.product += time * semitones;
  }

  write(out: Float32Array): void {
    const [sums, frames, width] = [this.#sums, this.#frames, DESCRIPTORS.length];
    const deviation = (sum: number, squares: number, count: number): number => Math.sqrt(Math.max(0, squares / count - (sum / count) ** 2));
    for (let at = 0; at < width; at++) {
      out[at] = sums[4 * at]! / frames;
      out[width + at] = deviation(sums[4 * at]!, sums[4 * at + 1]!, frames);
      out[2 * width + at] = sums[4 * at + 2]! / Math.max(1, frames - 1);
      out[3 * width + at] = sums[4 * at + 3]! / this.#weight;
    }
    const { count, sum, squares, time, timeSquares, product } = this.#pitch;
    const slope = count < 2 ? NaN : (product / count - (time * sum) / count ** 2) / deviation(time, timeSquares, count);
    out.set([sum / count, deviation(sum, squares, count), slope, count / frames], 4 * width);
  }
}

/**
 * Spectral, loudness and pitch statistics of `speech + gain × noise`, a row for each gain.
 * Pitch statistics cover voiced frames only, and are NaN if there are none.
 */
export function acousticFeatures(speech: Float32Array, noise: Float32Array, gains: number[]): Float32Array {
  analysers ??= makeAnalysers();
  const { spectrum, bands, pitch } = analysers;
  const [energies, current, values] = [new Quadratic(BANDS), new Float64Array(BANDS), new Float64Array(DESCRIPTORS.length)];
  const summaries = gains.map(() => new Summary());
  for (let from = 0; from + WINDOW <= speech.length; from += HOP) {
    spectrum.analyse(speech, noise, from);
    spectrum.sum(bands, energies);
    pitch.analyse();
    for (let level = 0; level < gains.length; level++) {
      energies.evaluate(gains[level]!, current);
      let [loudness, centroid] = [0, 0];
      for (let band = 0; band < BANDS; band++) {
        const energy = Math.max(current[band]!, 0) + FLOOR;
        const compressed = Math.sqrt(Math.sqrt(energy));
        loudness += compressed;
        centroid += band * compressed;
        current[band] = Math.log(energy);
      }
      for (let order = 0; order < CEPSTRA; order++) {
        let sum = 0;
        for (let band = 0; band < BANDS; band++) sum += COSINES[order * BANDS + band]! * current[band]!;
        values[order] = sum;
      }
      pitch.track(gains[level]!);
      values[CEPSTRA] = loudness;
      values[CEPSTRA + 1] = centroid / loudness;
      values[CEPSTRA + 2] = pitch.strength;
      summaries[level]!.add(values, loudness, pitch.semitones);
    }
  }
  const width = ACOUSTIC_FEATURES.length;
  const out = new Float32Array(gains.length * width);
  for (const [level, summary] of summaries.entries()) summary.write(out.subarray(level * width));
  return out;
}

function makeAnalysers() {
  const spectrum = new Spectrum(hann(WINDOW), 1024);
  return { spectrum, bands: melBands(spectrum, BANDS, 20, 7000), pitch: new PitchTracker(spectrum) };
}
let analysers: ReturnType<typeof makeAnalysers> | undefined;
