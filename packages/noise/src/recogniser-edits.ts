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

/** What is to be heard at a place, whatever the model says. */
interface ScriptedError {
  place: number;
  heard?: string;
}

/** A class, since a sweep makes a hundred thousand and closures would weigh on the garbage collector. */
class MisheardDraft implements Draft {
  readonly #model: ErrorModel;
  readonly #random: Random;
  /** The last is made first. */
  readonly #scripted: ScriptedError[];
  /** Each place's word, if it has one. */
  readonly #heard: (string | undefined)[];
  /** For each place, 0 once it cannot go wrong. */
  readonly #risks: number[];
  /** The words that were inserted, in order, and the place that each comes before. */
  readonly #inserted: string[] = [];
  readonly #gaps: number[] = [];

  constructor(
    model: ErrorModel,
    said: (string | undefined)[],
    random: Random,
    scripted: ScriptedError[] = [],
  ) {
    this.#model = model;
    this.#random = random;
    this.#scripted = scripted;
    this.#heard = said.slice();
    this.#risks = [];
    for (const word of said) this.#risks.push(word === undefined ? 0 : model.risk(word));
    for (const { place } of scripted) this.#risks[place] = 0;
  }

  edit(): void {
    const next = this.#scripted.pop();
    if (next) this.#heard[next.place] = next.heard;
    else if (this.#random.uniform() < this.#model.insertions || !this.#risks.some(Boolean)) this.#insert();
    else {
      const place = drawWeighted(this.#risks, this.#random);
      this.#risks[place] = 0;
      this.#heard[place] = this.#model.mishear(this.#heard[place]!, this.#random);
    }
  }

  #insert(): void {
    const gap = this.#random.below(this.#heard.length + 1);
    const rank = this.#gaps.findLastIndex((earlier) => earlier <= gap) + 1;
    this.#gaps.splice(rank, 0, gap);
    this.#inserted.splice(rank, 0, this.#model.inserted(this.#random));
  }

  words(): string[] {
    const heard = this.#heard;
    const gaps = this.#gaps;
    const all: string[] = [];
    let next = 0;
    for (let place = 0; place <= heard.length; place++) {
      while (next < gaps.length && gaps[next] === place) all.push(this.#inserted[next++]!);
      if (place < heard.length && heard[place] !== undefined) all.push(heard[place]!);
    }
    return all;
  }
}

/**
 * A draft that goes wrong as a recogniser does: a word goes wrong at most once, and once all have, only insertions are
 * left. Any errors in its `script` are made first, in a random order.
 */
export function misheardDraft(model: ErrorModel, script: AlignedPair[], random: Random): Draft {
  const scripted = [...script.keys()].filter((place) => script[place]!.said !== script[place]!.heard);
  if (scripted.length > 0) random.shuffle(scripted);
  return new MisheardDraft(
    model,
    script.map(({ said }) => said),
    random,
    scripted.map((place) => ({ place, heard: script[place]!.heard })),
  );
}

/** Edits in the manner of a recogniser, from the first on. */
export function recogniserEdits({ model, pace }: Mishearing): Editor {
  return { start: ({ words }, random) => new MisheardDraft(model, words, random), pace };
}
