import { Quadratic, type Spectrum } from './spectra.ts';

/** Linear prediction covers the band up to this frequency, as if the audio were sampled at twice that. */
const TOP = 5500;
const ORDER = 11;

/** Points at which the predictor's envelope is searched for peaks, up to 4.3 kHz. */
const [POINTS, STEP] = [44, 100];

const COSINES = Float64Array.from({ length: POINTS }, (_, point) => Math.cos((Math.PI * STEP * point) / TOP));

/** Pre-emphasis, so that the voice's own downward tilt does not pass for a formant. */
const emphasis = (hertz: number): number => 1 + 0.97 ** 2 - 2 * 0.97 * Math.cos((Math.PI * hertz) / TOP);

/**
 * One part of a filter's response about its middle, as the coefficients of a polynomial in x = cos ω.
 * With `sign` 1 it is the real part over 2 cos(ω/2), and with −1 the imaginary part over 2 sin(ω/2).
 */
function writePolynomial(filter: Float64Array, sign: number, out: Float64Array): void {
  const a = filter[5]! + sign * filter[6]!;
  const b = filter[4]! + sign * filter[7]!;
  const c = filter[3]! + sign * filter[8]!;
  const d = filter[2]! + sign * filter[9]!;
  const e = filter[1]! + sign * filter[10]!;
  const f = filter[0]! + sign * filter[11]!;
  // Chebyshev's polynomials of the third and fourth kind.
  out[0] = a - c + e + sign * (d - b - f);
  out[1] = 2 * b - 4 * d + 6 * f + sign * (4 * e - 2 * c);
  out[2] = 4 * c - 12 * e + sign * (12 * f - 4 * d);
  out[3] = 8 * d - 32 * f - sign * 8 * e;
  out[4] = 16 * e - sign * 16 * f;
  out[5] = 32 * f;
}

/** The square of such a polynomial. */
function squareAt(terms: Float64Array, x: number): number {
  const upper = terms[3]! + x * (terms[4]! + x * terms[5]!);
  const value = terms[0]! + x * (terms[1]! + x * (terms[2]! + x * upper));
  return value * value;
}

/** The first three formants of a frame at any noise gain, from linear prediction on its autocorrelation. */
export class FormantFinder {
  /** Of the last frame, in hertz; NaN for one that was not found. */
  readonly frequencies = new Float64Array(3);
  readonly bandwidths = new Float64Array(3);

  readonly #spectrum: Spectrum;
  readonly #waves;
  readonly #lags = new Quadratic(ORDER + 1);
  readonly #correlation = new Float64Array(ORDER + 1);
  readonly #filter = new Float64Array(ORDER + 1);
  readonly #real = new Float64Array(6);
  readonly #imaginary = new Float64Array(6);

  constructor(spectrum: Spectrum) {
    this.#spectrum = spectrum;
    const hertz = Float64Array.from({ length: Math.floor(TOP / spectrum.hertz(1)) + 1 }, (_, bin) =>
      spectrum.hertz(bin),
    );
    this.#waves = Array.from({ length: ORDER + 1 }, (_, lag) => ({
      from: 0,
      weights: hertz.map(
        (own) => emphasis(own) * Math.cos((Math.PI * own * lag) / TOP) * (own % TOP ? 1 : 0.5),
      ),
    }));
  }

  /** Takes in the spectrum's current frame. */
  analyse(): void {
    this.#spectrum.sum(this.#waves, this.#lags);
  }

  /** Levinson and Durbin's recursion. */
  #predict(gain: number): void {
    const correlation = this.#correlation;
    const filter = this.#filter;
    this.#lags.evaluate(gain, correlation);
    let error = correlation[0]! * (1 + 1e-9);
    filter[0] = 1;
    for (let order = 1; order <= ORDER; order++) {
      let sum = 0;
      for (let lag = 0; lag < order; lag++) sum += filter[lag]! * correlation[order - lag]!;
      const reflection = -sum / error;
      filter[order] = 0;
      for (let low = 0, high = order; low <= high; low++, high--) {
        const first = filter[low]!;
        const second = filter[high]!;
        filter[low] = first + reflection * second;
        filter[high] = second + reflection * first;
      }
      error *= 1 - reflection * reflection;
    }
  }

  /** A formant is a dip in the inverse filter's power, and its bandwidth is where the parabola through the dip doubles. */
  find(gain: number): void {
    this.#predict(gain);
    const real = this.#real;
    const imaginary = this.#imaginary;
    writePolynomial(this.#filter, 1, real);
    writePolynomial(this.#filter, -1, imaginary);
    let found = 0;
    for (let point = 0, before = NaN, here = NaN; point < POINTS && found < 3; point++) {
      const x = COSINES[point]!;
      // Half the power, which has the same dips.
      const after = (1 + x) * squareAt(real, x) + (1 - x) * squareAt(imaginary, x);
      if (here < before && here <= after) {
        const curvature = (before + after) / 2 - here;
        const shift = (before - after) / (4 * curvature);
        this.frequencies[found] = STEP * (point - 1 + shift);
        this.bandwidths[found++] = 2 * STEP * Math.sqrt(Math.max(0.01, here / curvature - shift * shift));
      }
      before = here;
      here = after;
    }
    for (; found < 3; found++) this.frequencies[found] = this.bandwidths[found] = NaN;
  }
}
