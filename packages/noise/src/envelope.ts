/** The mean of the values within `reach` of each. */
export function movingMean(values: Float64Array, reach: number): Float64Array {
  // A running sum would carry the rounding of loud frames into quiet ones.
  return values.map((_, centre) => {
    const from = Math.max(0, centre - reach);
    const to = Math.min(values.length, centre + reach + 1);
    let sum = 0;
    for (let at = from; at < to; at++) sum += values[at]!;
    return sum / (to - from);
  });
}

/** The greatest of the values within `reach` of each. */
export function movingMaximum(values: Float64Array, reach: number): Float64Array {
  const maxima = new Float64Array(values.length);
  const falling = new Int32Array(values.length);
  let head = 0;
  let tail = 0;
  for (let at = 0; at < values.length + reach; at++) {
    if (at < values.length) {
      while (tail > head && values[falling[tail - 1]!]! <= values[at]!) tail--;
      falling[tail++] = at;
    }
    if (falling[head]! < at - 2 * reach) head++;
    if (at >= reach) maxima[at - reach] = values[falling[head]!]!;
  }
  return maxima;
}

/**
 * The highest level under the values that holds for a whole window of `reach` on each side: a morphological opening.
 * It passes under whatever is shorter than the window, and follows a step exactly.
 */
export function lowerEnvelope(values: Float64Array, reach: number): Float64Array {
  const negated = values.map((value) => -value);
  const minima = movingMaximum(negated, reach).map((value) => -value);
  // A window that hangs over either end would rise into speech that starts or ends there.
  const edge = Math.min(reach, (values.length - 1) >> 1);
  minima.fill(0, 0, edge);
  minima.fill(0, values.length - edge);
  return movingMaximum(minima, reach);
}

/** The value that this share of the values is under. NaN if there are none. */
export const quantile = (values: ArrayLike<number>, share: number): number =>
  Float64Array.from(values).sort()[Math.floor(share * values.length)] ?? NaN;
