/** Two microphones that are apart may disagree a little. A lower correlation than this is a lead wired the wrong way round. */
const OPPOSED = -0.2;

/** The sum of the products of two signals about their means. */
function scatter(a: Float32Array, b: Float32Array): number {
  let products = 0;
  let sumA = 0;
  let sumB = 0;
  for (let at = 0; at < a.length; at++) {
    products += a[at]! * b[at]!;
    sumA += a[at]!;
    sumB += b[at]!;
  }
  return products - (sumA * sumB) / a.length;
}

export function meanOf(channels: Float32Array[]): Float32Array {
  const mean = new Float32Array(channels[0]!.length);
  for (const samples of channels)
    for (let at = 0; at < mean.length; at++) mean[at]! += samples[at]! / channels.length;
  return mean;
}

/** Averages the channels of one file a chunk at a time, and learns which of them cancel the others. */
export class Downmix {
  /** For each channel, its scatter with each channel up to itself. */
  readonly #scatters: number[][] = [];

  mix = (channels: Float32Array[]): Float32Array => {
    if (channels.length === 1) return channels[0]!;
    for (const [channel, samples] of channels.entries()) {
      const scatters = (this.#scatters[channel] ??= []);
      for (let other = 0; other <= channel; other++)
        scatters[other] = (scatters[other] ?? 0) + scatter(samples, channels[other]!);
    }
    return meanOf(channels);
  };

  /** For each channel seen so far, whether it opposes the loudest one. */
  opposed(): boolean[] {
    const between = (a: number, b: number): number => this.#scatters[Math.max(a, b)]![Math.min(a, b)]!;
    const powers = this.#scatters.map((_, channel) => between(channel, channel));
    const loudest = powers.indexOf(Math.max(...powers));
    return powers.map((power, channel) => {
      const correlation = between(channel, loudest) / Math.sqrt(power * powers[loudest]!);
      return correlation < OPPOSED;
    });
  }
}
