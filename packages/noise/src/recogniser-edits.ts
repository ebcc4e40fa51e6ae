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
  let total = 0;
  for (let at = 0; at < weights.length; at++) total += weights[at]!;
  let left = random.uniform() * total;
  for (let at = 0; at < weights.length; at++) {
    left -= weights[at]!;
    if (left < 0) return at;
  }
  return weights.findLastIndex(Boolean);
}

/** Edits in the manner of a recogniser: a word goes wrong at most once, and once all have, only insertions are left. */
export const recogniserEdits =
  (model: ErrorModel): Editor['start'] =>
  (reference, random) => {
    const risks = reference.map((word) => model.risk(word));
    const heard: (string | undefined)[] = [...reference];
    const inserted = Array.from({ length: reference.length + 1 }, (): string[] => []);
    function edit(): void {
      if (random.uniform() < model.insertions || !risks.some(Boolean)) {
        random.pick(inserted).push(model.inserted(random));
        return;
      }
      const place = drawWeighted(risks, random);
      risks[place] = 0;
      heard[place] = model.mishear(reference[place]!, random);
    }
    function words(): string[] {
      const all: string[] = [];
      for (let place = 0; place < inserted.length; place++) {
        for (const word of inserted[place]!) all.push(word);
        if (heard[place] !== undefined) all.push(heard[place]!);
      }
      return all;
    }
    return { edit, words };
  };
