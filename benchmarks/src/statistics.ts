export function correlation(pairs: [number, number][]): number {
  const [meanA, meanB] = [0, 1].map(
    (side) => pairs.reduce((sum, pair) => sum + pair[side]!, 0) / pairs.length,
  ) as [number, number];
  const sum = (term: (a: number, b: number) => number): number =>
    pairs.reduce((total, [a, b]) => total + term(a - meanA, b - meanB), 0);
  return sum((a, b) => a * b) / Math.sqrt(sum((a) => a * a) * sum((_, b) => b * b));
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
}
