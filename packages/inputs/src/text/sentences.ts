import { sharedInts } from '@noisegrid/features';
import type { Fold } from '@noisegrid/models';
import { SentenceBook, textIn } from '@noisegrid/noise';
import { gather, keyOf, task, type Scheduler, type Step } from '@noisegrid/tasks';
import type { Context } from '../planning/features.ts';
import { levelVariant, variantCount } from '../planning/variants.ts';
import type { Survey } from '../survey/survey.ts';
import { errorSourceOf, learnsErrors, type ErrorSource } from './kinds.ts';
import { corruptTextJob, type NoisyText } from './word-errors.ts';

/** The noisy sentences of a corpus, whose index follows `survey.order`. */
export interface TextPlan {
  key: string;
  cleanKey: string;
  variants: number;
  /** Folds share a step unless word errors are learned from their training groups. */
  sentences: (fold: number) => Step<NoisyText>;
  /** The same before any built-in recogniser has run: its variants are still clean. */
  unheard: (fold: number) => Step<NoisyText>;
  measured: Step<number[]>;
  /** About how many distinct sentences an utterance has over the levels. */
  distinct: number;
}

type TextContext = Pick<Context, 'seed' | 'draws' | 'extras'> & { training?: { folds: Fold[] } };

/** On one core of machine A in docs/speed.md. */
const EDIT_SECONDS = 6e-6;

/** About how many edits to a word reach the last of some levels. The paper's undo each other, the more so near WER 1. */
function editsToReach(levels: number[], kind?: string): number {
  const wer = levels.at(-1) ?? 0;
  return kind === 'paper' ? wer + 3 * wer ** 4 : wer;
}

/** For each utterance, its place in `survey.order`. */
export function placesOf({ order }: Survey): number[] {
  const places: number[] = [];
  for (const [place, utterance] of order.entries()) places[utterance] = place;
  return places;
}

/** Puts built-in recognisers' words into a text's last variants. */
function withHeard(
  survey: Survey,
  text: Step<NoisyText>,
  variants: number,
  heard: Step<string[][]>[],
): Step<NoisyText> {
  if (heard.length === 0) return text;
  return gather([text.key, heard.map(({ key }) => key)], [text, ...heard], async (get) => {
    const known = await get(text);
    const book = new SentenceBook(known.sentences);
    const index = known.index.slice();
    for (const [extra, words] of (await Promise.all(heard.map(get))).entries()) {
      for (const [place, utterance] of survey.order.entries())
        index[(place + 1) * variants - heard.length + extra] = book.numberOf(words[utterance]!);
    }
    return { ...known, sentences: book.list(), index };
  });
}

/** The WER of each level, over the sentences that are tested. `steps` and `tests` follow the folds. */
function measuredWers(
  survey: Survey,
  levels: number,
  steps: Step<NoisyText>[],
  tests: number[][],
): Step<number[]> {
  return gather(['wer', steps.map(({ key }) => key), tests], steps, async (get) => {
    const places = placesOf(survey);
    const sums = Array.from({ length: levels }, () => 0);
    let words = 0;
    for (const [fold, { errors }] of (await Promise.all(steps.map(get))).entries()) {
      for (const utterance of tests[fold]!) {
        const start = places[utterance]! * levels;
        for (let level = 0; level < levels; level++) sums[level]! += errors[start + level]!;
        words += survey.words[utterance]!.length;
      }
    }
    return sums.map((sum) => sum / words);
  });
}

function distinctSentences({ words }: Survey, levels: number[]): number {
  const highest = levels.at(-1) ?? 0;
  const edits = words.reduce((sum, { length }) => sum + Math.min(levels.length - 1, length * highest), 0);
  return 1 + edits / words.length;
}

export function planText(survey: Survey, levels: number[], context: TextContext): TextPlan {
  const { corpus, order, words } = survey;
  const { seed, training, draws, extras } = context;
  const utterances = order.map((row) => ({ id: corpus.utterances[row]!.id, words: words[row]! }));
  const heard = training ? survey.heard.map((output) => order.map((row) => output[row] ?? [])) : [];
  const { otherErrors, heard: toHear = [] } = extras ?? {};
  const addsErrors = draws || levels.some(Boolean);
  const sourceOf = (taught: number[]): ErrorSource =>
    addsErrors ? errorSourceOf(survey, taught) : { kind: 'paper' };
  const cleanKey = keyOf(JSON.stringify(utterances));
  const key = keyOf(cleanKey, seed, sourceOf(order));
  const request = { levels, seed, draws, heard, otherErrors, spare: toHear.length };
  const forLevels =
    editsToReach(levels, survey.study.noise.text) +
    editsToReach(otherErrors?.levels ?? [], otherErrors?.kind);
  const edits = words.reduce((sum, { length }) => sum + length, 0) * (forLevels + (draws ? 0.8 : 0.2));

  const stepWith = (errors: ErrorSource): Step<NoisyText> =>
    task(corruptTextJob, {
      key: [key, request, errors],
      seconds: edits * EDIT_SECONDS,
      input: () => ({ ...request, utterances, errors }),
    });
  const folds = training?.folds ?? [{ fit: order, validation: [], test: order }];
  const shared = addsErrors && learnsErrors(survey.study) ? undefined : stepWith(sourceOf([]));
  const steps = folds.map(({ fit, validation }) => shared ?? stepWith(sourceOf([...fit, ...validation])));
  const variants = variantCount(
    levels.length + heard.length + (otherErrors?.levels.length ?? 0) + toHear.length,
  );
  const whole = steps.map((step) => withHeard(survey, step, variants, toHear));
  const tests = folds.map(({ test }) => test);
  return {
    key,
    cleanKey,
    variants,
    sentences: (fold) => whole[fold]!,
    unheard: (fold) => steps[fold]!,
    measured: measuredWers(survey, levels.length, steps, tests),
    distinct: distinctSentences(survey, levels),
  };
}

/** An index in the order of `corpus.utterances`, with each sentence's number mapped to its row, if `rows` gives another. */
export function reindex(
  { order }: Survey,
  sorted: Int32Array,
  variants: number,
  rows?: number[],
): Int32Array {
  const index = sharedInts(sorted.length);
  const mapped = rows ? sorted.map((sentence) => rows[sentence]!) : sorted;
  for (const [place, utterance] of order.entries())
    index.set(mapped.subarray(place * variants, (place + 1) * variants), utterance * variants);
  return index;
}

/** Each utterance's sentence at one WER, as a sweep with the study's seed and these folds tests it. */
export async function sentencesAt(
  survey: Survey,
  wer: number,
  scheduler: Scheduler,
  folds?: Fold[],
): Promise<string[]> {
  const plan = planText(survey, [wer], {
    seed: survey.study.seed,
    draws: false,
    training: folds && { folds },
  });
  const places = placesOf(survey);
  const tests = folds?.map(({ test }) => test) ?? [survey.order];
  const texts = await scheduler.all(tests.map((_, fold) => plan.sentences(fold)));
  const tested: string[] = [];
  for (const [fold, { sentences, index }] of texts.entries()) {
    for (const utterance of tests[fold]!)
      tested[utterance] = textIn(sentences, index[places[utterance]! * plan.variants + levelVariant(0)]!);
  }
  return tested;
}
