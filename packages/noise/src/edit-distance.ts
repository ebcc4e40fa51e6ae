import { distance } from 'fastest-levenshtein';

/** Returns a function that writes sequences with one character for each item, so that `distance` can compare them. It knows up to 65,536 different items. */
export function speller<T>(): (items: readonly T[]) => string {
  const characters = new Map<T, string>();
  return (items) => {
    let text = '';
    for (const item of items) {
      if (!characters.has(item)) characters.set(item, String.fromCharCode(characters.size));
      text += characters.get(item)!;
    }
    return text;
  };
}

/** The fewest substitutions, deletions and insertions that turn one sequence into another. */
export function editDistance<T>(a: readonly T[], b: readonly T[]): number {
  const spell = speller<T>();
  return distance(spell(a), spell(b));
}
