/** Six decimals, with no trailing zeros and no exponent. */
export const decimal = (value: number | null): string =>
  value === null ? '' : String(Math.round(value * 1e6) / 1e6);
