import { groupBy } from '../corpus.ts';

/** Returns a function that replaces whole words and phrases, the longest first. */
export function respeller(spellings: Map<string, string>): (words: string[]) => string[] {
  const phrases = Array.from(spellings, ([from, to]) => ({ from: from.split(' '), to: to.split(' ') }));
  phrases.sort((a, b) => b.from.length - a.from.length);
  const byFirstWord = groupBy(phrases, ({ from }) => from[0]);
  return (words) => {
    const respelled: string[] = [];
    for (let place = 0; place < words.length;) {
      const phrase = byFirstWord
        .get(words[place])
        ?.find(({ from }) => from.every((word, offset) => words[place + offset] === word));
      if (phrase) respelled.push(...phrase.to);
      else respelled.push(words[place]!);
      place += phrase?.from.length ?? 1;
    }
    return respelled;
  };
}
