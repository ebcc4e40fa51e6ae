import { InputError } from '@noisegrid/corpus';
import { tokenDistance } from './edit-distance.ts';
import { Random, type Seed } from './random.ts';
import { SentenceBook, wordsIn } from './sentence-book.ts';

export interface Sentence {
  id: string;
  words: string[];
}

/** An utterance that gets slightly worse with each edit. */
export interface Draft {
  edit(): void;
  words(): string[];
}

/** One kind of word error. */
export interface Editor {
  start: (sentence: Sentence, random: Random) => Draft;
  /** How fast an utterance attracts edits, where an average word counts 1. Default: its number of words. */
  pace?: (reference: string[]) => number;
  /** Where each utterance's first edits are fixed: how many it has, and the WER that all of them make. They come before any other. */
  scripted?: { countOf: (id: string) => number; wer: number };
}

/** An utterance's words from the level with index `from` up to that of its next version. */
export interface Version {
  from: number;
  /** Its number in the book. */
  sentence: number;
  /** Its word errors, by alignment. */
  errors: number;
}

export interface WordNoise {
  /** For each utterance, its distinct versions in order of level. */
  versions: Version[][];
  book: SentenceBook;
  /** The corpus WER that each level really has. */
  measured: number[];
}

/** Edits per word in one pass, and in all. Edits undo each other, so WER 1 can take several for each word. */
const PASS = 0.25;
const MOST_EDITS = 100;

const inOrderOfTime = (edits: { time: number; utterance: number }[]): number[] =>
  edits.sort((a, b) => Math.sign(a.time - b.time)).map(({ utterance }) => utterance);

/** The utterance of each scripted edit, in a seeded order. */
function scriptedOrder(sentences: Sentence[], { scripted }: Editor, seed: Seed): number[] {
  if (!scripted) return [];
  const edits = sentences.flatMap(({ id }, utterance) => {
    const random = new Random(...seed, 'scripted times', id);
    return Array.from({ length: scripted.countOf(id) }, () => ({ time: random.uniform(), utterance }));
  });
  return inOrderOfTime(edits);
}

/** When an utterance's next edit is due, and the mean wait between two. */
interface Clock {
  utterance: number;
  random: Random;
  wait: number;
  due: number;
}

/** Runs the clocks on, and returns the utterance of each edit that falls due. */
function editsUntil(clocks: Clock[], until: number): number[] {
  const edits: { time: number; utterance: number }[] = [];
  for (const clock of clocks)
    for (; clock.due < until; clock.due += clock.random.exponential(clock.wait))
      edits.push({ time: clock.due, utterance: clock.utterance });
  return inOrderOfTime(edits);
}

/** The utterance that each next edit falls on, a pass at a time. Every utterance has a seeded clock of its own. */
function* editOrder(sentences: Sentence[], editor: Editor, seed: Seed): Generator<number[]> {
  yield scriptedOrder(sentences, editor, seed);
  const clocks = sentences.map(({ id, words }, utterance) => {
    const random = new Random(...seed, 'edit times', id);
    const wait = 1 / (editor.pace?.(words) ?? words.length);
    return { utterance, random, wait, due: random.exponential(wait) };
  });
  for (let until = PASS; until <= MOST_EDITS; until += PASS) yield editsUntil(clocks, until);
}

/**
 * Corrupts a corpus to each of the ascending WER `levels`. Edits come at seeded random times, which puts
 * all the corpus's edits in one order; a level is the shortest prefix of it whose measured WER reaches it.
 * So levels are nested, and none depends on which others are asked for.
 */
export function addWordErrors(
  sentences: Sentence[],
  levels: number[],
  editor: Editor,
  { seed, book = new SentenceBook() }: { seed: Seed; book?: SentenceBook },
): WordNoise {
  const total = sentences.reduce((sum, { words }) => sum + words.length, 0);
  const references = sentences.map(({ words }) => book.tokensOf(words));
  const versions = references.map((tokens): Version[] => [
    { from: 0, sentence: book.numberOfTokens(tokens), errors: 0 },
  ]);
  const drafts = sentences.map((): Draft | undefined => undefined);
  const measured: number[] = [];

  // An edit adds at most one error, so edits are made and aligned only when those that are due could reach a level.
  const due = new Int32Array(sentences.length);
  const unaligned: number[] = [];
  let mostErrors = 0;
  let alignedErrors = 0;
  const reachesLevel = (): boolean => mostErrors >= (levels[measured.length] ?? Infinity) * total - 1e-9;
  const errors = sentences.map(() => 0);
  // Most alignments are overtaken before a level is reached, so only then do they go into the book.
  const changed = new Map<number, number[]>();
  function align(utterance: number): void {
    const sentence = sentences[utterance]!;
    const draft = (drafts[utterance] ??= editor.start(sentence, new Random(...seed, 'edits', sentence.id)));
    for (; due[utterance]! > 0; due[utterance]!--) draft.edit();
    const tokens = book.tokensOf(draft.words());
    const distance = tokenDistance(references[utterance]!, tokens);
    alignedErrors += distance - errors[utterance]!;
    errors[utterance] = distance;
    changed.set(utterance, tokens);
  }
  function addVersion(tokens: number[], utterance: number): void {
    const earlier = versions[utterance]!;
    if (measured.length === 0) earlier.pop();
    earlier.push({
      from: measured.length,
      sentence: book.numberOfTokens(tokens),
      errors: errors[utterance]!,
    });
  }
  function recordLevels(): void {
    // In the corpus's order, which is that of memory.
    Int32Array.from(unaligned.splice(0)).sort().forEach(align);
    mostErrors = alignedErrors;
    if (!reachesLevel()) return;
    changed.forEach(addVersion);
    changed.clear();
    while (reachesLevel()) measured.push(alignedErrors / Math.max(total, 1));
  }

  /** Returns whether that has reached the last level. */
  function edit(utterance: number): boolean {
    if (due[utterance]!++ === 0) unaligned.push(utterance);
    mostErrors++;
    if (reachesLevel()) recordLevels();
    return measured.length === levels.length;
  }

  const noise = { versions, book, measured };
  recordLevels();
  if (measured.length === levels.length) return noise;
  for (const pass of editOrder(sentences, editor, seed)) if (pass.some(edit)) return noise;
  throw new InputError({
    cause: `word errors cannot reach WER ${levels[measured.length]} on this corpus.`,
    fix: 'End the WER axis lower.',
  });
}

/** One utterance with about `rate` edits to a word. Training needs no exact WER, and this needs no alignment. */
export function editedWords(sentence: Sentence, rate: number, editor: Editor, random: Random): string[] {
  const { scripted, pace } = editor;
  let edits = 0;
  if (scripted)
    for (let left = scripted.countOf(sentence.id); left > 0; left--)
      edits += Number(random.uniform() * scripted.wer < rate);
  const expected = (rate - (scripted?.wer ?? 0)) * (pace?.(sentence.words) ?? sentence.words.length);
  for (let time = random.exponential(1); time < expected; time += random.exponential(1)) edits++;
  if (edits === 0) return sentence.words;
  const draft = editor.start(sentence, random);
  for (; edits > 0; edits--) draft.edit();
  return draft.words();
}

/** Each utterance's words at the level with this index. */
export function wordsAt({ versions, book }: WordNoise, level: number): string[][] {
  const list = book.list();
  return versions.map((edited) => wordsIn(list, edited.findLast(({ from }) => from <= level)!.sentence));
}
