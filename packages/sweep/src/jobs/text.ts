import { termRows, type TermRows } from '@noisegrid/features';
import {
  addWordErrors,
  editDistance,
  learnedEdits,
  loadPronunciations,
  paperEdits,
  soundAlikeEdits,
  wordsAt,
  type Editor,
  type Recognition,
  type Sentence,
} from '@noisegrid/noise';
import { DEFAULT_GRID } from '../study/grid.ts';
import { drawLevels, DRAWS, FIRST_LEVEL } from './draws.ts';

export interface TextRequest {
  utterances: Sentence[];
  levels: number[];
  seed: number;
  /** The kind of word errors, or the pairs to learn them from. */
  errors: 'paper' | 'sound-alike' | Recognition[];
  /** Whether training draws are made. If not, their variants are the clean one. */
  draws: boolean;
  /** Each recogniser's words for each utterance. They become variants after the levels. */
  heard: string[][][];
}

export interface NoisyText {
  /** Every distinct sentence, with single spaces between its words. */
  sentences: string[];
  /** For each utterance, the sentence of each variant. */
  index: Int32Array;
  /** For each utterance, its word errors at each level, by alignment. */
  errors: Uint16Array;
}

async function editorOf({ utterances, errors }: TextRequest): Promise<Editor> {
  if (errors === 'paper') return paperEdits(utterances);
  return errors === 'sound-alike'
    ? soundAlikeEdits(utterances, await loadPronunciations())
    : learnedEdits(errors);
}

/** The corpus's text clean, in each training draw, at each level and as each recogniser heard it. Every draw has word errors of its own. */
export async function corruptText(request: TextRequest): Promise<NoisyText> {
  const { utterances, levels, seed, heard } = request;
  const variants = FIRST_LEVEL + levels.length + heard.length;
  const [index, errors] = [
    new Int32Array(utterances.length * variants),
    new Uint16Array(utterances.length * levels.length),
  ];
  const numbers = new Map<string, number>();
  const numberOf = (words: string[]): number => {
    const sentence = words.join(' ');
    return numbers.get(sentence) ?? numbers.set(sentence, numbers.size).size - 1;
  };
  const editor = await editorOf(request);

  const { versions } = addWordErrors(utterances, levels, editor, [seed, 'grid']);
  for (const [at, { words }] of utterances.entries()) {
    const [start, end] = [at * variants, (at + 1) * variants - heard.length];
    index.fill(numberOf(words), start, end);
    for (const version of versions[at]!) {
      index.fill(numberOf(version.words), start + FIRST_LEVEL + version.from, end);
      errors.fill(
        editDistance(words, version.words),
        at * levels.length + version.from,
        (at + 1) * levels.length,
      );
    }
    index.set(
      heard.map((own) => numberOf(own[at]!)),
      end,
    );
  }
  const drawn = utterances.map(({ id }) =>
    drawLevels(seed, 'wer', id, 0, (random) => random.below(DEFAULT_GRID.wer.length)),
  );
  for (let draw = 0; request.draws && draw < DRAWS; draw++) {
    const copy = addWordErrors(utterances, DEFAULT_GRID.wer, editor, [seed, 'draw', draw]).versions;
    for (const [at, own] of copy.entries())
      index[at * variants + 1 + draw] = numberOf(wordsAt(own, drawn[at]![draw]!));
  }
  return { sentences: [...numbers.keys()], index, errors };
}

export const textTerms = ({
  sentences,
}: Pick<NoisyText, 'sentences'>): { rows: TermRows; dictionary: string[] } =>
  termRows(sentences.map((sentence) => (sentence ? sentence.split(' ') : [])));
