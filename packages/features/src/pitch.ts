import { SAMPLE_RATE } from '@noisegrid/corpus';
import FFT from 'fft.js';
import { Quadratic, type Spectrum } from './spectra.ts';

/** Pitch is sought in the band under 1.3 kHz, whose autocorrelation needs only this many lags a second. */
const LAG_RATE = 4000;
const [LOWEST, HIGHEST] = [62, 700];

/** A peak this high, as a share of the frame's power, is a voice. */
const VOICED = 0.65;

/** The autocorrelation at lag 0 of a hum about 70 dB under full scale, which is no voice. */
const SILENCE = 0.03;

/** Per octave, how much stronger a lower candidate must be to win; multiples of the period all peak alike. */
const OCTAVE_COST = 0.04;

/** A lag under this share of the frame's power cannot be interpolated to a peak that is a voice, or that beats one. */
const LEAST_HEIGHT = 0.25;

/** Whether `a + g·b + g²·c` is ever positive for a gain g of 0 or more. */
const isEverPositive = (a: number, b: number, c: number): boolean =>
  a > 0 || c > 0 || (b > 0 && b * b > 4 * a * c);

/** Finds a frame's pitch at any noise gain, from its autocorrelation divided by the window's (Boersma 1993). */
export class PitchTracker {
  /** Of the last frame: the pitch, or NaN without a voice, and the height of a voice's peak, up to 1. */
  hertz = NaN;
  strength = 0;

  readonly #spectrum: Spectrum;
  readonly #lags = new Quadratic(Math.ceil(LAG_RATE / LOWEST) + 2);
  /** The lags that can hold the frame's peak at some gain. */
  readonly #candidates = new Int32Array(this.#lags.a.length);
  #candidateCount = 0;
  readonly #costs = this.#lags.a.map((_, lag) => OCTAVE_COST * Math.log2(lag));
  readonly #correction: Float64Array;
  readonly #taper: Float64Array;
  readonly #fft: FFT;
  readonly #input: Float64Array;
  readonly #output: Float64Array;

  constructor(spectrum: Spectrum) {
    const { window } = spectrum;
    const size = (spectrum.size * LAG_RATE) / SAMPLE_RATE;
    this.#spectrum = spectrum;
    [this.#fft, this.#input, this.#output] = [
      new FFT(size),
      new Float64Array(2 * size),
      new Float64Array(2 * size),
    ];
    this.#taper = Float64Array.from({ length: size / 2 }, (_, bin) =>
      spectrum.hertz(bin) < 50 ? 0 : Math.max(0, Math.min(1, (1300 - spectrum.hertz(bin)) / 600)),
    );
    const overlap = (shift: number): number =>
      window.reduce((sum, value, at) => sum + value * (window[at + shift] ?? 0), 0);
    this.#correction = this.#lags.a.map((_, lag) => overlap(0) / overlap((lag * SAMPLE_RATE) / LAG_RATE));
  }

  /** Takes in the spectrum's current frame. */
  analyse(): void {
    const { a, b, c } = this.#spectrum;
    this.#correlate(a, this.#lags.a);
    this.#correlate(b, this.#lags.b, c, this.#lags.c);
    this.#findCandidates();
  }

  #findCandidates(): void {
    const { a, b, c } = this.#lags;
    const excess = (part: Float64Array, lag: number): number => part[lag]! - LEAST_HEIGHT * part[0]!;
    this.#candidateCount = 0;
    for (let lag = Math.floor(LAG_RATE / HIGHEST); lag < a.length - 1; lag++)
      if (isEverPositive(excess(a, lag), excess(b, lag), excess(c, lag)))
        this.#candidates[this.#candidateCount++] = lag;
  }

  /** Spectra are real and even, so two share a transform. */
  #correlate(
    first: Float64Array,
    firstOut: Float64Array,
    second?: Float64Array,
    secondOut?: Float64Array,
  ): void {
    const [input, output, taper] = [this.#input, this.#output, this.#taper];
    for (let bin = 1; bin < taper.length; bin++) {
      input[2 * bin] = input[input.length - 2 * bin] = taper[bin]! * first[bin]!;
      input[2 * bin + 1] = input[input.length - 2 * bin + 1] = second ? taper[bin]! * second[bin]! : 0;
    }
    this.#fft.transform(output, input);
    for (let lag = 0; lag < firstOut.length; lag++) {
      firstOut[lag] = output[2 * lag]! * this.#correction[lag]!;
      if (secondOut) secondOut[lag] = output[2 * lag + 1]! * this.#correction[lag]!;
    }
  }

  /** Sets `hertz` and `strength` for the frame at this gain. */
  track(gain: number): void {
    const lags = this.#lags;
    const candidates = this.#candidates;
    const power = lags.at(0, gain);
    let best = -Infinity;
    let period = NaN;
    let height = 0;
    for (let place = 0, count = this.#candidateCount; place < count; place++) {
      const lag = candidates[place]!;
      const here = lags.at(lag, gain);
      if (here <= LEAST_HEIGHT * power) continue;
      const after = lags.at(lag + 1, gain);
      if (here < after) continue;
      const before = lags.at(lag - 1, gain);
      if (here <= before) continue;
      const slope = (after - before) / 2;
      const shift = slope / (2 * here - before - after);
      const peak = Math.min(1, (here + (slope * shift) / 2) / power);
      if (peak - this.#costs[lag]! <= best) continue;
      best = peak - this.#costs[lag]!;
      period = lag + shift;
      height = peak;
    }
    this.strength = power > SILENCE ? height : 0;
    this.hertz = this.strength > VOICED ? LAG_RATE / period : NaN;
  }
}
