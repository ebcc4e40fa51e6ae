import { termRows, type TermRows } from '@noisegrid/features';
import { addWordErrors, paperEdits, wordsAt, type Sentence } from '@noisegrid/noise';
import { DEFAULT_GRID } from '../study/grid.ts';
import { drawLevels, DRAWS, FIRST_LEVEL } from './draws.ts';

export interface NoisyText {
  /** Every distinct sentence, with single spaces between its words. */
  sentences: string[];
  /** For each utterance, the sentence of each variant. */
  index: Int32Array;
  /** The WER that each level really has. */
  measured: number[];
}

/** The corpus's text clean, in each training draw, and at each level. Every draw has word errors of its own. */
export function corruptText({ utterances, levels, seed }: { utterances: Sentence[]; levels: number[]; seed: number }): NoisyText {
  const variants = FIRST_LEVEL + levels.length;
  const index = new Int32Array(utterances.length * variants);
  const numbers = new Map<string, number>();
  const numberOf = (words: string[]): number => {
    const sentence = words.join(' ');
    return numbers.get(sentence) ?? numbers.set(sentence, numbers.size).size - 1;
  };
  const editor = paperEdits(utterances);

  const { versions, measured } = addWordErrors(utterances, levels, editor, [seed, 'grid']);
  for (const [at, { words }] of utterances.entries()) {
    index[at * variants] = numberOf(words);
    for (const version of versions[at]!) index.fill(numberOf(version.words), at * variants + FIRST_LEVEL + version.from, (at + 1) * variants);
  }
  const drawn = utterances.map(({ id }) => drawLevels(seed, 'wer', id, 0, (random) => random.below(DEFAULT_GRID.wer.length)));
  for (let draw = 0; draw < DRAWS; draw++) {
    const copy = addWordErrors(utterances, DEFAULT_GRID.wer, editor, [seed, 'draw', draw]).versions;
    for (const [at, own] of copy.entries()) index[at * variants + 1 + draw] = numberOf(wordsAt(own, drawn[at]![draw]!));
  }
  return { sentences: [...numbers.keys()], index, measured };
}

export const textTerms = ({ sentences }: Pick<NoisyText, 'sentences'>): { rows: TermRows; dictionary: string[] } =>
  termRows(sentences.map((sentence) => (sentence ? sentence.split(' ') : [])));
