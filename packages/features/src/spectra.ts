import { SAMPLE_RATE } from '@noisegrid/corpus';
import FFT from 'fft.js';

/**
 * Values that are quadratic in the gain g of the added noise: `a + g·b + g²·c`. The power spectrum of
 * speech plus noise is one, and so is anything linear in it, so one transform per frame serves every SNR.
 */
export class Quadratic {
  readonly a: Float64Array;
  readonly b: Float64Array;
  readonly c: Float64Array;

  constructor(length: number) {
    [this.a, this.b, this.c] = [new Float64Array(length), new Float64Array(length), new Float64Array(length)];
  }

  at(index: number, gain: number): number {
    return this.a[index]! + gain * (this.b[index]! + gain * this.c[index]!);
  }

  evaluate(gain: number, out: Float64Array): void {
    const { a, b, c } = this;
    for (let at = 0; at < a.length; at++) out[at] = a[at]! + gain * (b[at]! + gain * c[at]!);
  }
}

/** A weighted sum over neighbouring bins of a spectrum. */
export interface Band {
  from: number;
  weights: Float64Array;
}

/** The power spectrum of one windowed frame of speech plus noise. */
export class Spectrum extends Quadratic {
  readonly #fft: FFT;
  readonly #input: Float64Array;
  readonly #output: Float64Array;
  readonly window: Float64Array;
  readonly size: number;

  constructor(window: Float64Array, size: number, bins = size / 2 + 1) {
    super(bins);
    [this.window, this.size] = [window, size];
    [this.#fft, this.#input, this.#output] = [
      new FFT(size),
      new Float64Array(2 * size),
      new Float64Array(2 * size),
    ];
  }

  hertz(bin: number): number {
    return (bin * SAMPLE_RATE) / this.size;
  }

  /** The bins that `weight` gives any weight. */
  band(weight: (hertz: number) => number): Band {
    const weights = this.a.map((_, bin) => weight(this.hertz(bin)));
    const from = weights.findIndex(Boolean);
    return { from, weights: weights.slice(from, weights.findLastIndex(Boolean) + 1) };
  }

  /** Analyses the frame that starts at `from`. Both signals are real, so they share one complex transform. */
  analyse(speech: Float64Array, noise: Float64Array, from: number): void {
    const { window, size, a, b, c } = this;
    const [input, output] = [this.#input, this.#output];
    for (let at = 0; at < window.length; at++) {
      input[2 * at] = window[at]! * speech[from + at]!;
      input[2 * at + 1] = window[at]! * noise[from + at]!;
    }
    this.#fft.transform(output, input);
    for (let bin = 0; bin < a.length; bin++) {
      const mirror = 2 * ((size - bin) & (size - 1));
      const speechReal = (output[2 * bin]! + output[mirror]!) / 2;
      const speechImaginary = (output[2 * bin + 1]! - output[mirror + 1]!) / 2;
      const noiseReal = (output[2 * bin + 1]! + output[mirror + 1]!) / 2;
      const noiseImaginary = (output[mirror]! - output[2 * bin]!) / 2;
      a[bin] = speechReal * speechReal + speechImaginary * speechImaginary;
      b[bin] = 2 * (speechReal * noiseReal + speechImaginary * noiseImaginary);
      c[bin] = noiseReal * noiseReal + noiseImaginary * noiseImaginary;
    }
  }

  sum(bands: Band[], out: Quadratic): void {
    const { a, b, c } = this;
    for (let band = 0; band < bands.length; band++) {
      const { from, weights } = bands[band]!;
      let sumA = 0;
      let sumB = 0;
      let sumC = 0;
      for (let at = 0; at < weights.length; at++) {
        sumA += weights[at]! * a[from + at]!;
        sumB += weights[at]! * b[from + at]!;
        sumC += weights[at]! * c[from + at]!;
      }
      out.a[band] = sumA;
      out.b[band] = sumB;
      out.c[band] = sumC;
    }
  }
}

export const hann = (length: number): Float64Array =>
  Float64Array.from({ length }, (_, at) => Math.sin((Math.PI * (at + 0.5)) / length) ** 2);

export const hamming = (length: number): Float64Array => hann(length).map((value) => 0.08 + 0.92 * value);

const mel = (hertz: number): number => 1127 * Math.log(1 + hertz / 700);

/** Triangular bands, evenly spaced on the mel scale from `low` to `high` hertz. */
export function melBands(spectrum: Spectrum, count: number, low: number, high: number): Band[] {
  const step = (mel(high) - mel(low)) / (count + 1);
  return Array.from({ length: count }, (_, band) =>
    spectrum.band((hertz) => Math.max(0, 1 - Math.abs((mel(hertz) - mel(low)) / step - band - 1))),
  );
}
