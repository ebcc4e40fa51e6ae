let row = new Int32Array(256);

/** The fewest substitutions, deletions and insertions that turn one sequence into another. */
export function editDistance<T>(a: ArrayLike<T>, b: ArrayLike<T>): number {
  if (row.length <= b.length) row = new Int32Array(2 * b.length);
  for (let j = 0; j <= b.length; j++) row[j] = j;
  for (let i = 1; i <= a.length; i++) {
    let diagonal = row[0]!;
    row[0] = i;
    for (let j = 1; j <= b.length; j++) {
      const substituted = diagonal + (a[i - 1] === b[j - 1] ? 0 : 1);
      diagonal = row[j]!;
      row[j] = Math.min(substituted, diagonal + 1, row[j - 1]! + 1);
    }
  }
  return row[b.length]!;
}
