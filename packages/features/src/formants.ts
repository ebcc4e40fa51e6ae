import { Quadratic, type Spectrum } from './spectra.ts';

/** Linear prediction covers the band up to this frequency, as if the audio were sampled at twice that. */
const TOP = 5500;
const ORDER = 11;

/** Points at which the predictor's envelope is searched for peaks, up to 4.3 kHz. */
const [POINTS, STEP] = [44, 100];

const TWICE_COSINES = Float64Array.from(
  { length: POINTS },
  (_, point) => 2 * Math.cos((Math.PI * STEP * point) / TOP),
);

/** Pre-emphasis, so that the voice's own downward tilt does not pass for a formant. */
const emphasis = (hertz: number): number => 1 + 0.97 ** 2 - 2 * 0.97 * Math.cos((Math.PI * hertz) / TOP);

/** Points whose powers are worked out together, since one point's steps must wait for each other. */
const GROUP = 4;

/** Writes a filter's power at a group of points from `first`, by Goertzel's recursion. */
function writePowers(filter: Float64Array, first: number, powers: Float64Array): void {
  const turnA = TWICE_COSINES[first]!;
  const turnB = TWICE_COSINES[first + 1]!;
  const turnC = TWICE_COSINES[first + 2]!;
  const turnD = TWICE_COSINES[first + 3]!;
  let evenA = 0;
  let evenB = 0;
  let evenC = 0;
  let evenD = 0;
  let oddA = 0;
  let oddB = 0;
  let oddC = 0;
  let oddD = 0;
  for (let lag = 0; lag < ORDER; lag += 2) {
    const evenTap = filter[lag]!;
    evenA = evenTap - evenA + turnA * oddA;
    evenB = evenTap - evenB + turnB * oddB;
    evenC = evenTap - evenC + turnC * oddC;
    evenD = evenTap - evenD + turnD * oddD;
    const oddTap = filter[lag + 1]!;
    oddA = oddTap - oddA + turnA * evenA;
    oddB = oddTap - oddB + turnB * evenB;
    oddC = oddTap - oddC + turnC * evenC;
    oddD = oddTap - oddD + turnD * evenD;
  }
  powers[0] = oddA * oddA + evenA * (evenA - turnA * oddA);
  powers[1] = oddB * oddB + evenB * (evenB - turnB * oddB);
  powers[2] = oddC * oddC + evenC * (evenC - turnC * oddC);
  powers[3] = oddD * oddD + evenD * (evenD - turnD * oddD);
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
  readonly #powers = new Float64Array(GROUP);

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
    const powers = this.#powers;
    let found = 0;
    for (let point = 0, before = NaN, here = NaN; point < POINTS && found < 3; point++) {
      if (point % GROUP === 0) writePowers(this.#filter, point, powers);
      const after = powers[point % GROUP]!;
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
