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

/** Up to this length, looking an item up in the sequence itself is faster than building a map. */
const SHORT = 32;

/** Writes each item as its first place in `alphabet`. The items that it lacks all get one other character. */
const spellByPlace = <T>(items: readonly T[], alphabet: readonly T[]): string =>
  String.fromCharCode(...items.map((item) => alphabet.indexOf(item) + 1));

/** The fewest substitutions, deletions and insertions that turn one sequence into another. */
export function editDistance<T>(a: readonly T[], b: readonly T[]): number {
  if (Math.max(a.length, b.length) <= SHORT) return distance(spellByPlace(a, a), spellByPlace(b, a));
  const spell = speller<T>();
  return distance(spell(a), spell(b));
}
