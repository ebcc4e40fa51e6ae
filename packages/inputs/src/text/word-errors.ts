import { memoised } from '@noisegrid/corpus';
import {
  addWordErrors,
  editedWords,
  Random,
  SentenceBook,
  type Editor,
  type Sentence,
  type SentenceList,
} from '@noisegrid/noise';
import type { Job } from '@noisegrid/tasks';
import type { Extras } from '../planning/features.ts';
import { DRAW_VARIANTS, drawLevels, drawStream, levelVariant } from '../planning/variants.ts';
import { editorOf, type ErrorSource } from './kinds.ts';

export interface TextRequest {
  utterances: Sentence[];
  levels: number[];
  seed: number;
  errors: ErrorSource;
  /** Whether training draws are made. If not, their variants are the clean one. */
  draws: boolean;
  /** Each recogniser's words for each utterance. They become variants after the levels. */
  heard: string[][][];
  /** Another kind of errors, whose levels become variants after those. */
  otherErrors?: Extras['otherErrors'];
  /** How many more variants are left clean, for words that are not known yet. */
  spare: number;
}

export interface NoisyText {
  /** Every distinct sentence. */
  sentences: SentenceList;
  /** For each utterance, the sentence of each variant. */
  index: Int32Array;
  /** For each utterance, its word errors at each level, by alignment. */
  errors: Uint16Array;
}

/** One utterance's words in each draw. Most draws have few errors, as most recognisers do, but they reach to an edit for every word. */
function drawnWords(sentence: Sentence, editor: Editor, seed: number): string[][] {
  const rates = drawLevels(drawStream(seed, 'wer', sentence.id), 0, (random) => random.uniform() ** 2);
  const random = new Random(seed, 'drawn edits', sentence.id);
  return rates.map((rate) => editedWords(sentence, rate, editor, random));
}

/** The corpus's text clean, in each training draw, at each level and as each recogniser heard it. */
async function corruptText(request: TextRequest): Promise<NoisyText> {
  // With one copy of each word, most comparisons need not read it.
  const firstCopy = memoised((word: string) => word);
  const utterances = request.utterances.map(({ id, words }) => ({ id, words: words.map(firstCopy) }));
  const { levels, seed, heard, otherErrors, spare } = request;
  const otherLevels = otherErrors?.levels ?? [];
  const firstOther = levelVariant(levels.length + heard.length);
  const variants = firstOther + otherLevels.length + spare;
  const index = new Int32Array(utterances.length * variants);
  const errors = new Uint16Array(utterances.length * levels.length);
  const book = new SentenceBook();
  const options = { seed: [seed, 'grid'], book };
  const editor = await editorOf(utterances, request.errors);
  const { versions } = addWordErrors(utterances, levels, editor, options);
  const others =
    otherErrors && addWordErrors(utterances, otherLevels, await editorOf(utterances, otherErrors), options);

  function fillVariants(sentence: Sentence, utterance: number): void {
    const clean = book.numberOf(sentence.words);
    const numberOf = (words: string[]): number => (words === sentence.words ? clean : book.numberOf(words));
    const sentences = index.subarray(utterance * variants, (utterance + 1) * variants);
    const counts = errors.subarray(utterance * levels.length, (utterance + 1) * levels.length);
    sentences.fill(clean);
    for (const version of versions[utterance]!) {
      sentences.fill(version.sentence, levelVariant(version.from), levelVariant(levels.length));
      counts.fill(version.errors, version.from);
    }
    for (const [recogniser, output] of heard.entries())
      sentences[levelVariant(levels.length + recogniser)] = numberOf(output[utterance]!);
    for (const version of others?.versions[utterance] ?? [])
      sentences.fill(version.sentence, firstOther + version.from, firstOther + otherLevels.length);
    if (request.draws) sentences.set(drawnWords(sentence, editor, seed).map(numberOf), DRAW_VARIANTS[0]);
  }
  utterances.forEach(fillVariants);
  return { sentences: book.list(), index, errors };
}

export const corruptTextJob = {
  name: 'corruptText',
  stage: 'text features',
  run: corruptText,
} satisfies Job;
