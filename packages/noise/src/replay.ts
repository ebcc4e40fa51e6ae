import { misheardDraft, type Mishearing } from './recogniser-edits.ts';
import { align } from './wer.ts';
import type { Editor, Sentence } from './word-noise.ts';

/**
 * Edits that are first a recogniser's own errors on each utterance, in a seeded order, and then go on as `beyond` does.
 * `heard` is its output by utterance id.
 */
export function replayEdits(said: Sentence[], heard: Map<string, string[]>, beyond: Mishearing): Editor {
  const scripts = new Map(said.map(({ id, words }) => [id, align(words, heard.get(id) ?? words)]));
  const errorsIn = (id: string): number => scripts.get(id)!.filter((pair) => pair.said !== pair.heard).length;
  const counts = new Map(said.map(({ id }) => [id, errorsIn(id)]));
  const errors = [...counts.values()].reduce((a, b) => a + b, 0);
  const words = said.reduce((sum, sentence) => sum + sentence.words.length, 0);
  return {
    start: (sentence, random) => misheardDraft(beyond.model, scripts.get(sentence.id)!, random),
    pace: beyond.pace,
    scripted: { countOf: (id) => counts.get(id)!, wer: errors / Math.max(words, 1) },
  };
}
