import { LONGEST_PHRASE, textOf, type Piece } from './pieces.ts';

/** The normalised words of `count` pieces, from `first` on. */
export interface Reading {
  first: number;
  count: number;
  words: string[];
}

/** Returns the readings that start at a piece: it alone, and each phrase that is not the sum of its words. */
export function pieceReader(
  pieces: Piece[],
  wordsOf: (text: string) => string[],
): (first: number) => Reading[] {
  const alone = pieces.map(({ text }) => wordsOf(text));

  function phraseOf(first: number, count: number): Reading | undefined {
    const words = wordsOf(textOf(pieces.slice(first, first + count)));
    const sum = alone.slice(first, first + count).flat();
    return words.join() === sum.join() ? undefined : { first, count, words };
  }

  return (first) => {
    const readings: Reading[] = [{ first, count: 1, words: alone[first]! }];
    const longest = Math.min(LONGEST_PHRASE, pieces.length - first);
    if (phraseOf(first, longest)) {
      for (let count = 2; count <= longest; count++) {
        const phrase = phraseOf(first, count);
        if (phrase) readings.push(phrase);
      }
    }
    return readings.filter(({ words }) => words.length > 0);
  };
}
