import { sharedInts, VOCABULARY } from '@noisegrid/features';
import { FIRST_LEVEL } from '../jobs/draws.ts';
import type { NoisyText } from '../jobs/text.ts';
import { keyOf } from '../run/store.ts';
import { gather, task, type Step } from '../run/task.ts';
import { costs } from './costs.ts';
import type { Inputs } from './inputs.ts';
import type { Survey } from './survey.ts';

/** The noisy sentences of a corpus. Their index follows `survey.order`. */
export function noisyText({ corpus, order, words }: Survey, levels: number[], seed: number): { key: string; step: Step<NoisyText> } {
  const utterances = order.map((at) => ({ id: corpus.utterances[at]!.id, words: words[at]! }));
  const key = keyOf(utterances, seed);
  const seconds = costs.text(words.reduce((sum, { length }) => sum + length, 0));
  return { key, step: task('corruptText', { key: [key, levels], seconds, input: () => ({ utterances, levels, seed }) }) };
}

export function textInputs(survey: Survey, levels: number[], seed: number): Inputs {
  const { order, words } = survey;
  const { key, step } = noisyText(survey, levels, seed);
  const terms = task('textTerms', { key: [step.key], seconds: step.seconds / 2, needs: [step], saved: false, input: (get) => get(step) });
  const variants = FIRST_LEVEL + levels.length;
  const table = gather(['text', step.key, order], [terms], async (get) => {
    const [{ index: sorted }, { rows }] = [await get(step), await get(terms)];
    const index = sharedInts(sorted.length);
    order.forEach((utterance, at) => index.set(sorted.subarray(at * variants, (at + 1) * variants), utterance * variants));
    return { rows, variants, index };
  });
  const edits = words.reduce((sum, { length }) => sum + Math.min(levels.length - 1, 1.4 * length * levels.at(-1)!), 0);
  const width = Math.min(VOCABULARY, 4 * new Set(words.flat()).size) + 1;
  const about = { description: `TF-IDF of up to ${VOCABULARY.toLocaleString('en')} words and word pairs` };
  return { key, about, table, width, distinct: 1 + edits / words.length, measured: gather(['wer', step.key], [step], async (get) => (await get(step)).measured) };
}
