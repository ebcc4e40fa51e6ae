import type { Random } from './random.ts';
import type { Editor } from './word-noise.ts';

/** How a recogniser goes wrong. */
export interface ErrorModel {
  /** The share of edits that are insertions. */
  insertions: number;
  inserted(random: Random): string;
  /** How prone a word is to error, against 1 for the average. */
  risk(word: string): number;
  /** What is heard in a word's place, or undefined if nothing is. */
  mishear(word: string, random: Random): string | undefined;
}

/** An index drawn in proportion to its weight. */
export function drawWeighted(weights: number[], random: Random): number {
  let left = random.uniform() * weights.reduce((a, b) => a + b);
  const at = weights.findIndex((weight) => (left -= weight) < 0);
  return at < 0 ? weights.findLastIndex(Boolean) : at;
}

/** Edits in the manner of a recogniser: a word goes wrong at most once, and once all have, only insertions are left. */
export const recogniserEdits =
  (model: ErrorModel): Editor['start'] =>
  (reference, random) => {
    const risks = reference.map((word) => model.risk(word));
    const heard: (string | undefined)[] = [...reference];
    const inserted = Array.from({ length: reference.length + 1 }, (): string[] => []);
    return () => {
      if (random.uniform() < model.insertions || !risks.some(Boolean))
        random.pick(inserted).push(model.inserted(random));
      else {
        const at = drawWeighted(risks, random);
        [risks[at], heard[at]] = [0, model.mishear(reference[at]!, random)];
      }
      const words: string[] = [];
      for (let at = 0; at < inserted.length; at++) {
        for (const word of inserted[at]!) words.push(word);
        if (heard[at] !== undefined) words.push(heard[at]!);
      }
      return words;
    };
  };
