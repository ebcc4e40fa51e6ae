import { InputError } from '@noisegrid/corpus';
import { Random, type Seed } from './random.ts';
import { editDistance } from './wer.ts';

export interface Sentence {
  id: string;
  words: string[];
}

/** One kind of word error. */
export interface Editor {
  /** Given an utterance once, it makes each next, slightly worse version. */
  start: (reference: string[], random: Random) => () => string[];
  /** How fast an utterance attracts edits, where an average word counts 1. Default: its number of words. */
  pace?: (reference: string[]) => number;
}

/** An utterance's words from the level with index `from` up to that of its next version. */
export interface Version {
  from: number;
  words: string[];
}

export interface WordNoise {
  /** For each utterance, its distinct versions in order of level. */
  versions: Version[][];
  /** The corpus WER that each level really has. */
  measured: number[];
}

/** Edits per word in one pass, and in all. Edits undo each other, so WER 1 can take several for each word. */
const [PASS, MOST_EDITS] = [0.25, 100];

/**
 * Corrupts a corpus to each of the ascending WER `levels`. Edits come at seeded random times, which puts
 * all the corpus's edits in one order; a level is the shortest prefix of it whose measured WER reaches it.
 * So levels are nested, and none depends on which others are asked for.
 */
export function addWordErrors(
  sentences: Sentence[],
  levels: number[],
  editor: Editor,
  seed: Seed,
): WordNoise {
  const total = sentences.reduce((sum, { words }) => sum + words.length, 0);
  const states = sentences.map(({ id, words }) => {
    const clock = new Random(...seed, 'edit times', id);
    const wait = 1 / (editor.pace?.(words) ?? words.length);
    return {
      id,
      words,
      clock,
      wait,
      due: clock.exponential(wait),
      errors: 0,
      next: undefined as (() => string[]) | undefined,
    };
  });
  const versions = sentences.map(({ words }): Version[] => [{ from: 0, words }]);
  const measured: number[] = [];
  let errors = 0;
  const done = (): boolean => {
    while (measured.length < levels.length && errors >= levels[measured.length]! * total - 1e-9)
      measured.push(errors / Math.max(total, 1));
    return measured.length === levels.length;
  };

  for (let until = PASS; !done(); until += PASS) {
    if (until > MOST_EDITS) {
      throw new InputError({
        cause: `word errors cannot reach WER ${levels[measured.length]} on this corpus.`,
        fix: 'End the WER axis lower.',
      });
    }
    const edits: { time: number; at: number }[] = [];
    for (const [at, state] of states.entries()) {
      for (; state.due < until; state.due += state.clock.exponential(state.wait))
        edits.push({ time: state.due, at });
    }
    for (const { at } of edits.sort((a, b) => a.time - b.time)) {
      const [state, own] = [states[at]!, versions[at]!];
      state.next ??= editor.start(state.words, new Random(...seed, 'edits', state.id));
      const words = state.next();
      const distance = editDistance(state.words, words);
      errors += distance - state.errors;
      state.errors = distance;
      if (own.at(-1)!.from === measured.length) own.pop();
      own.push({ from: measured.length, words });
      if (done()) break;
    }
  }
  return { versions, measured };
}

export const wordsAt = (versions: Version[], level: number): string[] =>
  versions.findLast(({ from }) => from <= level)!.words;
