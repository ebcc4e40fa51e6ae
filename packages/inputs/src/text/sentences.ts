import { InputError } from '@noisegrid/corpus';
import { sharedInts } from '@noisegrid/features';
import type { Fold } from '@noisegrid/models';
import type { Recognition } from '@noisegrid/noise';
import { gather, keyOf, task, type Scheduler, type Step } from '@noisegrid/tasks';
import type { Context } from '../planning/features.ts';
import { levelVariant, variantCount } from '../planning/variants.ts';
import type { Survey } from '../survey/survey.ts';
import { corruptTextJob, type NoisyText, type TextRequest } from './word-errors.ts';

/** The noisy sentences of a corpus, whose index follows `survey.order`. */
export interface TextPlan {
  key: string;
  variants: number;
  /** Folds share a step unless the word errors are learned from their training groups. */
  sentences: (fold: number) => Step<NoisyText>;
  measured: Step<number[]>;
  /** About how many distinct sentences an utterance has over the levels. */
  distinct: number;
}

type TextContext = Pick<Context, 'seed' | 'draws'> & { training?: { folds: Fold[] } };

/** On one core of the machine in docs/speed.md, with draws. */
const WORD_SECONDS = 1e-5;

/** For each utterance, its place in `survey.order`. */
export function placesOf({ order }: Survey): number[] {
  const places: number[] = [];
  for (const [place, utterance] of order.entries()) places[utterance] = place;
  return places;
}

/** The recogniser that `learned` errors copy: the first that heard the recording itself. */
function teacherOf({ corpus }: Survey): number {
  const teacher = corpus.recognisers.findIndex(({ snr }) => snr === Infinity);
  if (teacher >= 0) return teacher;
  throw new InputError({
    cause: 'noise.text is "learned", but the corpus has no recogniser output to learn from.',
    fix: 'Add an "asr" column or corpus.asr.',
  });
}

/** What was said and heard in those of some utterances that the teacher has an output for. */
function recognitionsOf(survey: Survey, utterances: number[]): Recognition[] {
  const output = survey.heard[teacherOf(survey)]!;
  return utterances.flatMap((utterance) => {
    const heard = output[utterance];
    return heard ? { said: survey.words[utterance]!, heard } : [];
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

export function planText(survey: Survey, levels: number[], { seed, training, draws }: TextContext): TextPlan {
  const { study, corpus, order, words } = survey;
  const utterances = order.map((row) => ({ id: corpus.utterances[row]!.id, words: words[row]! }));
  const heard = training ? survey.heard.map((output) => order.map((row) => output[row] ?? [])) : [];
  const addsErrors = draws || levels.some(Boolean);
  const kind = addsErrors ? study.noise.text : 'paper';
  const wordCount = words.reduce((sum, { length }) => sum + length, 0);
  const key = keyOf(utterances, seed, kind, kind === 'learned' && recognitionsOf(survey, order));

  const stepWith = (errors: TextRequest['errors']): Step<NoisyText> =>
    task(corruptTextJob, {
      key: [key, levels, draws, heard, errors],
      seconds: wordCount * WORD_SECONDS * (draws ? 1 : 0.2),
      input: () => ({ utterances, levels, seed, draws, heard, errors }),
    });
  const folds = training?.folds ?? [{ fit: order, validation: [], test: order }];
  const shared = kind === 'learned' ? undefined : stepWith(kind);
  const steps = folds.map(
    ({ fit, validation }) => shared ?? stepWith(recognitionsOf(survey, [...fit, ...validation])),
  );
  const tests = folds.map(({ test }) => test);
  return {
    key,
    variants: variantCount(levels.length + heard.length),
    sentences: (fold) => steps[fold]!,
    measured: measuredWers(survey, levels.length, steps, tests),
    distinct: distinctSentences(survey, levels),
  };
}

/** An index in the order of `corpus.utterances`, with each sentence's number mapped to its row. */
export function reindex(
  { order }: Survey,
  sorted: Int32Array,
  variants: number,
  rowOf = (sentence: number): number => sentence,
): Int32Array {
  const index = sharedInts(sorted.length);
  for (const [place, utterance] of order.entries()) {
    for (let variant = 0; variant < variants; variant++)
      index[utterance * variants + variant] = rowOf(sorted[place * variants + variant]!);
  }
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
      tested[utterance] = sentences[index[places[utterance]! * plan.variants + levelVariant(0)]!]!;
  }
  return tested;
}
