import { canonical } from './cells.ts';
import { stemOf } from './files.ts';

/** Words and numbers of a name, so that "Pair_01" and "pair1" agree and "pair1" and "pair10" do not. */
export const nameParts = (name: string): string[] =>
  (canonical(name).match(/\p{L}+|\d+/gu) ?? []).map((part) => part.replace(/^0+(?=\d)/, ''));

/** Returns a search for the longest of `names` that a file's name, or else its folder's, contains. A tie finds none. */
export function nameFinder(names: Iterable<string>): (file: string) => string | undefined {
  const exact = new Map([...names].map((name) => [canonical(name), name]));
  const loose = new Map([...exact.values()].map((name) => [nameParts(name).join(' '), name]));
  const within = (text: string): string[] => {
    const parts = nameParts(text);
    for (let length = parts.length; length > 0; length--) {
      const found = new Set(
        parts
          .slice(length - 1)
          .flatMap((_, from) => loose.get(parts.slice(from, from + length).join(' ')) ?? []),
      );
      if (found.size > 0) return [...found];
    }
    return [];
  };
  return (file) => {
    const found = [stemOf(file), file.split(/[\\/]/).at(-2) ?? '']
      .map(within)
      .find(({ length }) => length > 0);
    return exact.get(canonical(stemOf(file))) ?? (found?.length === 1 ? found[0] : undefined);
  };
}

/** Whether a name fits a pattern in which * stands for anything. Case and spacing are ignored. */
export function matchesName(pattern: string, name: string): boolean {
  const escaped = canonical(pattern).replaceAll(/[^\w\s*]/g, '\\$&');
  return new RegExp(`^${escaped.replaceAll('*', '.*')}$`).test(canonical(name));
}

/** The parts of a name that are left when other names, such as its recording's, are taken out of it. */
export function nameWithout(name: string, others: Iterable<string>): string[] {
  let rest = ` ${nameParts(name).join(' ')} `;
  for (const other of others) rest = rest.replaceAll(` ${nameParts(other).join(' ')} `, ' ');
  return rest.split(' ').filter(Boolean);
}
