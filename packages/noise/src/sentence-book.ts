import { numberIn } from '@noisegrid/corpus';

/** Sentences as numbers. Sentence s has the `tokens` from `offsets[s]` up to `offsets[s + 1]`, and each is a place in `words`. */
export interface SentenceList {
  words: string[];
  offsets: Int32Array;
  tokens: Int32Array;
}

export function wordsIn({ words, offsets, tokens }: SentenceList, sentence: number): string[] {
  const found: string[] = [];
  for (let place = offsets[sentence]!; place < offsets[sentence + 1]!; place++)
    found.push(words[tokens[place]!]!);
  return found;
}

/** With single spaces between its words. */
export const textIn = (list: SentenceList, sentence: number): string => wordsIn(list, sentence).join(' ');

export const textsOf = (list: SentenceList): string[] =>
  Array.from({ length: list.offsets.length - 1 }, (_, sentence) => textIn(list, sentence));

/** Of 30 bits, which V8 holds as an integer. */
function hashOf(tokens: number[]): number {
  let hash = tokens.length;
  for (let place = 0; place < tokens.length; place++)
    hash = Math.imul(hash ^ (hash >>> 15) ^ tokens[place]!, 0x9e3779b1);
  return hash >>> 2;
}

/** Numbers distinct sentences in the order in which they first come. A sweep has too many to keep each as an array or a text. */
export class SentenceBook {
  readonly #wordNumbers = new Map<string, number>();
  /** A sentence whose hash is taken goes under the next that is free. */
  readonly #byHash = new Map<number, number>();
  readonly #offsets = [0];
  #tokens = new Int32Array(1024);

  /** The sentences of another book's list keep their numbers. */
  constructor(list?: SentenceList) {
    for (let sentence = 0; list && sentence < list.offsets.length - 1; sentence++)
      this.numberOf(wordsIn(list, sentence));
  }

  tokensOf(words: string[]): number[] {
    const tokens: number[] = [];
    for (const word of words) tokens.push(numberIn(this.#wordNumbers, word));
    return tokens;
  }

  numberOf(words: string[]): number {
    return this.numberOfTokens(this.tokensOf(words));
  }

  numberOfTokens(tokens: number[]): number {
    for (let hash = hashOf(tokens); ; hash++) {
      const sentence = this.#byHash.get(hash);
      if (sentence === undefined) return this.#add(tokens, hash);
      if (this.#holds(sentence, tokens)) return sentence;
    }
  }

  list(): SentenceList {
    return {
      words: [...this.#wordNumbers.keys()],
      offsets: new Int32Array(this.#offsets),
      tokens: this.#tokens.slice(0, this.#offsets.at(-1)),
    };
  }

  #holds(sentence: number, tokens: number[]): boolean {
    const start = this.#offsets[sentence]!;
    if (this.#offsets[sentence + 1]! - start !== tokens.length) return false;
    return tokens.every((token, place) => token === this.#tokens[start + place]);
  }

  #add(tokens: number[], hash: number): number {
    const sentence = this.#byHash.size;
    const start = this.#offsets[sentence]!;
    const end = start + tokens.length;
    if (end > this.#tokens.length) {
      const longer = new Int32Array(2 * end);
      longer.set(this.#tokens);
      this.#tokens = longer;
    }
    const all = this.#tokens;
    for (let place = start; place < end; place++) all[place] = tokens[place - start]!;
    this.#offsets.push(end);
    this.#byHash.set(hash, sentence);
    return sentence;
  }
}
