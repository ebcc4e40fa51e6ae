import type { Random } from './random.ts';
import type { AlignedPair } from './wer.ts';
import type { Draft, Editor } from './word-noise.ts';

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

/** A model of errors, and how fast each utterance attracts them. */
export interface Mishearing extends Pick<Editor, 'pace'> {
  model: ErrorModel;
}

/**
 * A draft that goes wrong as a recogniser does: a word goes wrong at most once, and once all have, only insertions are
 * left. Any errors in its `script` are made first, in a random order.
 */
export function misheardDraft(model: ErrorModel, script: AlignedPair[], random: Random): Draft {
  const heard = script.map(({ said }) => said);
  const scripted = [...script.keys()].filter((place) => script[place]!.said !== script[place]!.heard);
  if (scripted.length > 0) random.shuffle(scripted);
  const risks = script.map((pair) => (pair.said === pair.heard ? model.risk(pair.said!) : 0));
  const inserted: (string[] | undefined)[] = [];

  function edit(): void {
    const next = scripted.pop();
    if (next !== undefined) heard[next] = script[next]!.heard;
    else if (random.uniform() < model.insertions || !risks.some(Boolean)) {
      const gap = random.below(script.length + 1);
      inserted[gap] ??= [];
      inserted[gap].push(model.inserted(random));
    } else {
      const place = drawWeighted(risks, random);
      risks[place] = 0;
      heard[place] = model.mishear(script[place]!.said!, random);
    }
  }
  function words(): string[] {
    const all: string[] = [];
    for (let place = 0; place <= script.length; place++) {
      if (place < inserted.length && inserted[place]) for (const word of inserted[place]!) all.push(word);
      if (place < heard.length && heard[place] !== undefined) all.push(heard[place]!);
    }
    return all;
  }
  return { edit, words };
}

/** Edits in the manner of a recogniser, from the first on. */
export function recogniserEdits({ model, pace }: Mishearing): Editor {
  const start: Editor['start'] = ({ words }, random) => {
    const unscripted = words.map((word) => ({ said: word, heard: word }));
    return misheardDraft(model, unscripted, random);
  };
  return { start, pace };
}
