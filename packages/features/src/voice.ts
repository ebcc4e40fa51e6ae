import { SAMPLE_RATE } from '@noisegrid/corpus';
import { FormantFinder } from './formants.ts';
import { DECIBELS, log2 } from './logs.ts';
import { PitchTracker } from './pitch.ts';
import { hann, Spectrum } from './spectra.ts';

/** The descriptors that only a voiced frame has. */
export const VOICED = [
  'pitch',
  'jitter',
  'shimmer',
  'hnr',
  'h1-h2',
  'h1-a3',
  ...['f1', 'f2', 'f3'].flatMap((formant) =>
    ['frequency', 'bandwidth', 'amplitude'].map((part) => `${formant}-${part}`),
  ),
];

/** Samples in the window for pitch and harmonics: 60 ms. */
export const VOICE_WINDOW = 960;

/** The voice descriptors around one moment, at any noise gain. */
export class VoiceFrame {
  readonly #spectrum = new Spectrum(hann(VOICE_WINDOW), 1024, 353);
  readonly #pitch = new PitchTracker(this.#spectrum);
  readonly #formants: FormantFinder;
  #speech: Float64Array = new Float64Array();
  #noise: Float64Array = new Float64Array();
  #from = 0;
  #formantsReady = false;

  /** Formants come from `short`, the spectrum of the 20 ms frame at the same moment. */
  constructor(short: Spectrum) {
    this.#formants = new FormantFinder(short);
  }

  analyse(speech: Float64Array, noise: Float64Array, from: number): void {
    [this.#speech, this.#noise, this.#from, this.#formantsReady] = [speech, noise, from, false];
    this.#spectrum.analyse(speech, noise, from);
    this.#pitch.analyse();
  }

  /** The level in dB of the harmonic nearest to `hertz`. */
  #harmonic(hertz: number, pitch: number, gain: number): number {
    const spectrum = this.#spectrum;
    const bin = Math.min(
      351,
      Math.round((Math.max(1, Math.round(hertz / pitch)) * pitch) / spectrum.hertz(1)),
    );
    return (
      DECIBELS *
      log2(1e-8 + Math.max(spectrum.at(bin - 1, gain), spectrum.at(bin, gain), spectrum.at(bin + 1, gain)))
    );
  }

  /** Jitter and shimmer from the peak of each cycle. Peaks are not quadratic in the gain, so this mixes the samples. */
  #cycles(period: number, gain: number, out: Float64Array): void {
    const speech = this.#speech;
    const noise = this.#noise;
    let cycles = 0;
    let place = 0;
    let length = 0;
    let height = 0;
    let jitter = 0;
    let shimmer = 0;
    const end = this.#from + VOICE_WINDOW - 1;
    let from = this.#from + Math.max(1, Math.round(VOICE_WINDOW / 2 - 2.5 * period));
    for (let to = from + Math.round(period); cycles < 5 && to < end; cycles++) {
      let best = from;
      let peak = -Infinity;
      for (let sample = from; sample < to; sample++) {
        const value = speech[sample]! + gain * noise[sample]!;
        if (value <= peak) continue;
        peak = value;
        best = sample;
      }
      const before = speech[best - 1]! + gain * noise[best - 1]!;
      const after = speech[best + 1]! + gain * noise[best + 1]!;
      const exact =
        best + (before < peak && after < peak ? (after - before) / (4 * peak - 2 * before - 2 * after) : 0);
      const level = 2 * DECIBELS * log2(Math.abs(peak) + 1e-6);
      if (cycles > 1) jitter += Math.abs(exact - place - length);
      if (cycles > 0) shimmer += Math.abs(level - height);
      length = exact - place;
      place = exact;
      height = level;
      from = Math.round(exact + 0.9 * period);
      to = Math.round(exact + 1.1 * period) + 1;
    }
    out[1] = cycles > 2 ? jitter / (cycles - 2) / period : NaN;
    out[2] = shimmer / (cycles - 1);
  }

  /** Writes the descriptors, and returns whether the frame is voiced. If not, nothing is written. */
  describe(gain: number, out: Float64Array): boolean {
    this.#pitch.track(gain);
    const { hertz, strength } = this.#pitch;
    if (Number.isNaN(hertz)) return false;
    const formants = this.#formants;
    if (!this.#formantsReady) formants.analyse();
    this.#formantsReady = true;
    formants.find(gain);

    const first = this.#harmonic(hertz, hertz, gain);
    out[0] = 12 * log2(hertz / 27.5);
    this.#cycles(SAMPLE_RATE / hertz, gain, out);
    out[3] = DECIBELS * log2(strength / (1.001 - strength));
    out[4] = first - this.#harmonic(2 * hertz, hertz, gain);
    for (let formant = 0; formant < 3; formant++) {
      const frequency = formants.frequencies[formant]!;
      out[6 + 3 * formant] = frequency;
      out[7 + 3 * formant] = formants.bandwidths[formant]!;
      out[8 + 3 * formant] = Number.isNaN(frequency) ? NaN : this.#harmonic(frequency, hertz, gain) - first;
    }
    out[5] = -out[14]!;
    return true;
  }
}
