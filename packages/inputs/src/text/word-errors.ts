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
import { DEFAULT_GRID } from '@noisegrid/study';
import type { Job } from '@noisegrid/tasks';
import { DRAW_VARIANTS, drawLevels, drawStream, levelVariant, variantCount } from '../planning/variants.ts';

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
  if (errors === 'sound-alike') return soundAlikeEdits(utterances, await loadPronunciations());
  return learnedEdits(errors);
}

/** For each draw, each utterance's words. Every draw has word errors of its own. */
function drawnWords({ utterances, seed }: TextRequest, editor: Editor): string[][][] {
  const levels = DEFAULT_GRID.wer;
  const drawn = utterances.map(({ id }) =>
    drawLevels(drawStream(seed, 'wer', id), 0, (random) => random.below(levels.length)),
  );
  return DRAW_VARIANTS.map((_, draw) => {
    const { versions } = addWordErrors(utterances, levels, editor, [seed, 'draw', draw]);
    return versions.map((edited, utterance) => wordsAt(edited, drawn[utterance]![draw]!));
  });
}

/** The corpus's text clean, in each training draw, at each level and as each recogniser heard it. */
async function corruptText(request: TextRequest): Promise<NoisyText> {
  const { utterances, levels, seed, heard } = request;
  const variants = variantCount(levels.length + heard.length);
  const index = new Int32Array(utterances.length * variants);
  const errors = new Uint16Array(utterances.length * levels.length);
  const numbers = new Map<string, number>();
  function numberOf(words: string[]): number {
    const sentence = words.join(' ');
    if (!numbers.has(sentence)) numbers.set(sentence, numbers.size);
    return numbers.get(sentence)!;
  }

  const editor = await editorOf(request);
  const { versions } = addWordErrors(utterances, levels, editor, [seed, 'grid']);
  const draws = request.draws ? drawnWords(request, editor) : [];
  for (const [utterance, { words }] of utterances.entries()) {
    const sentences = index.subarray(utterance * variants, (utterance + 1) * variants);
    const counts = errors.subarray(utterance * levels.length, (utterance + 1) * levels.length);
    sentences.fill(numberOf(words));
    for (const version of versions[utterance]!) {
      sentences.fill(numberOf(version.words), levelVariant(version.from));
      counts.fill(editDistance(words, version.words), version.from);
    }
    for (const [recogniser, output] of heard.entries())
      sentences[levelVariant(levels.length + recogniser)] = numberOf(output[utterance]!);
    for (const [draw, copy] of draws.entries()) sentences[DRAW_VARIANTS[draw]!] = numberOf(copy[utterance]!);
  }
  return { sentences: [...numbers.keys()], index, errors };
}

export const corruptTextJob = {
  name: 'corruptText',
  stage: 'text features',
  compress: true,
  run: corruptText,
} satisfies Job;
