import FFT from 'fft.js';

/** A filter's taps, ready to be run by overlap-add. `lead` of them come before the instant itself. */
export interface Filter {
  fft: FFT;
  spectrum: Float64Array;
  taps: number;
  lead: number;
}

export function filterOf(response: ArrayLike<number>, lead: number): Filter {
  const size = Math.max(1024, 2 ** Math.ceil(Math.log2(3 * response.length)));
  const fft = new FFT(size);
  const padded = new Float64Array(2 * size);
  for (let tap = 0; tap < response.length; tap++) padded[2 * tap] = response[tap]!;
  const spectrum = new Float64Array(2 * size);
  fft.transform(spectrum, padded);
  return { fft, spectrum, taps: response.length, lead };
}

/** The filtered samples, as many as were given and with no delay. */
export function applyFilter(samples: Float32Array, { fft, spectrum, taps, lead }: Filter): Float32Array {
  const size = spectrum.length / 2;
  const block = size - taps + 1;
  const signal = new Float64Array(2 * size);
  const product = new Float64Array(2 * size);
  const result = new Float32Array(samples.length);
  // The taps are real, so one complex transform filters two blocks: one in each of its parts.
  for (let start = 0; start < samples.length; start += 2 * block) {
    signal.fill(0);
    for (const part of [0, 1]) {
      const cut = samples.subarray(start + part * block, start + (part + 1) * block);
      for (let place = 0; place < cut.length; place++) signal[2 * place + part] = cut[place]!;
    }
    fft.transform(product, signal);
    for (let bin = 0; bin < product.length; bin += 2) {
      const real = product[bin]!;
      product[bin] = real * spectrum[bin]! - product[bin + 1]! * spectrum[bin + 1]!;
      product[bin + 1] = real * spectrum[bin + 1]! + product[bin + 1]! * spectrum[bin]!;
    }
    fft.inverseTransform(signal, product);
    for (const part of [0, 1]) {
      const first = start + part * block - lead;
      const end = Math.min(size, result.length - first);
      for (let place = Math.max(0, -first); place < end; place++)
        result[first + place]! += signal[2 * place + part]!;
    }
  }
  return result;
}
