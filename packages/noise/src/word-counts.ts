/** How often a corpus has each word, in alphabetical order, so that the order of its rows changes nothing. */
export function countWords(corpus: string[][]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const words of corpus) for (const word of words) counts.set(word, 1 + (counts.get(word) ?? 0));
  return new Map([...counts.keys()].sort().map((word) => [word, counts.get(word)!]));
}

/** Each word as often as it is counted. */
export function everyUse(counts: Map<string, number>): string[] {
  const uses: string[] = [];
  for (const [word, count] of counts) for (let use = 0; use < count; use++) uses.push(word);
  return uses;
}
