import { canonical } from './cells.ts';
import { stemOf } from './files.ts';

/** Words and numbers of a name, so that "Pair_01" and "pair1" agree and "pair1" and "pair10" do not. */
export const nameParts = (name: string): string[] => (canonical(name).match(/\p{L}+|\d+/gu) ?? []).map((part) => part.replace(/^0+(?=\d)/, ''));

/** Returns a search for the longest of `names` that a file's name, or else its folder's, contains. */
export function nameFinder(names: Iterable<string>): (file: string) => string | undefined {
  const exact = new Map([...names].map((name) => [canonical(name), name]));
  const loose = new Map([...exact.values()].map((name) => [nameParts(name).join(' '), name]));
  const within = (text: string): string | undefined => {
    const parts = nameParts(text);
    for (let length = parts.length; length > 0; length--) {
      for (let from = 0; from + length <= parts.length; from++) {
        const name = loose.get(parts.slice(from, from + length).join(' '));
        if (name !== undefined) return name;
      }
    }
    return undefined;
  };
  return (file) => exact.get(canonical(stemOf(file))) ?? within(stemOf(file)) ?? within(file.split(/[\\/]/).at(-2) ?? '');
}
