import { InputError } from '@noisegrid/corpus';
import { sharedInts, shareInts, VOCABULARY } from '@noisegrid/features';
import { FIRST_LEVEL } from '../jobs/draws.ts';
import type { NoisyText, TextRequest } from '../jobs/text.ts';
import { keyOf } from '../run/store.ts';
import { gather, task, type Step } from '../run/task.ts';
import { costs } from './costs.ts';
import type { Context, Inputs } from './inputs.ts';
import type { Survey } from './survey.ts';

/** The noisy sentences of a corpus, whose index follows `survey.order`. */
export interface TextPlan {
  key: string;
  variants: number;
  /** Folds differ only where the word errors are learned from their training groups. */
  sentences: (fold: number) => Step<NoisyText>;
  measured: Step<number[]>;
  /** About how many distinct sentences an utterance has over the levels. */
  distinct: number;
}

/** A function of a fold, called once for each distinct result of `by`. */
function perFold<T>(by: (fold: number) => unknown, make: (fold: number) => T): (fold: number) => T {
  const made = new Map<unknown, T>();
  return (fold) => made.get(by(fold)) ?? made.set(by(fold), make(fold)).get(by(fold))!;
}

export function planText(
  survey: Survey,
  levels: number[],
  { seed, training, draws }: Pick<Context, 'seed' | 'training' | 'draws'>,
): TextPlan {
  const { study, corpus, order, words } = survey;
  const utterances = order.map((at) => ({ id: corpus.utterances[at]!.id, words: words[at]! }));
  const heardBy = (recogniser: number, at: number): string[] => survey.heard[recogniser]![at] ?? [];
  const heard = training
    ? corpus.recognisers.map((_, recogniser) => order.map((at) => heardBy(recogniser, at)))
    : [];
  const teacher = corpus.recognisers.findIndex(({ snr }) => snr === Infinity);
  const kind = draws || levels.some(Boolean) ? study.noise.text : 'paper';
  if (kind === 'learned' && teacher < 0)
    throw new InputError({
      cause: 'noise.text is "learned", but the corpus has no recogniser output to learn from.',
      fix: 'Add an "asr" column or corpus.asr.',
    });

  function errorsOf(fold: number): TextRequest['errors'] {
    if (kind !== 'learned') return kind;
    const own = training?.folds[fold];
    return (own ? [...own.fit, ...own.validation] : order)
      .filter((at) => corpus.utterances[at]!.heard[teacher] !== undefined)
      .map((at) => ({ said: words[at]!, heard: heardBy(teacher, at) }));
  }
  const key = keyOf(utterances, seed, kind, kind === 'learned' && order.map((at) => heardBy(teacher, at)));
  const total = words.reduce((sum, { length }) => sum + length, 0);
  const sentences = perFold(
    (fold) => kind === 'learned' && fold,
    (fold) => {
      const request = { utterances, levels, seed, draws, heard, errors: errorsOf(fold) };
      return task('corruptText', {
        key: [key, levels, draws, heard, request.errors],
        seconds: costs.text(total) * (draws ? 1 : 0.2),
        input: () => request,
      });
    },
  );

  const tests = training?.folds.map(({ test }) => test) ?? [order];
  const steps = tests.map((_, fold) => sentences(fold));
  const measured = gather(['wer', steps.map((step) => step.key), tests], steps, async (get) => {
    const [places, sums] = [new Map(order.map((at, place) => [at, place])), levels.map(() => 0)];
    for (const [fold, { errors }] of (await Promise.all(steps.map(get))).entries()) {
      for (const at of tests[fold]!)
        for (let level = 0, from = places.get(at)! * levels.length; level < levels.length; level++)
          sums[level]! += errors[from + level]!;
    }
    const scored = tests.flat().reduce((sum, at) => sum + words[at]!.length, 0);
    return sums.map((sum) => sum / scored);
  });
  const edits = words.reduce(
    (sum, { length }) => sum + Math.min(levels.length - 1, length * (levels.at(-1) ?? 0)),
    0,
  );
  return {
    key,
    variants: FIRST_LEVEL + levels.length + heard.length,
    sentences,
    measured,
    distinct: 1 + edits / words.length,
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
  for (const [at, utterance] of order.entries()) {
    for (let variant = 0; variant < variants; variant++)
      index[utterance * variants + variant] = rowOf(sorted[at * variants + variant]!);
  }
  return index;
}

export function tfidfInputs(survey: Survey, levels: number[], context: Context): Inputs {
  // Learned errors are made again for each fold, so their draws are too dear to make in case they are wanted later.
  const draws =
    context.draws && (survey.study.noise.text !== 'learned' || survey.study.training.includes('mixed'));
  const { key, variants, sentences, measured, distinct } = planText(survey, levels, { ...context, draws });
  const terms = perFold(sentences, (fold) => {
    const step = sentences(fold);
    return task('textTerms', {
      key: [step.key],
      seconds: step.seconds / 2,
      needs: [step],
      input: (get) => get(step),
    });
  });
  const table = perFold(sentences, (fold) =>
    gather(['text', terms(fold).key, survey.order], [terms(fold)], async (get) => {
      const [{ index }, { rows }] = await Promise.all([get(sentences(fold)), get(terms(fold))]);
      return {
        rows: { ...rows, offsets: shareInts(rows.offsets), terms: shareInts(rows.terms) },
        variants,
        index: reindex(survey, index, variants),
      };
    }),
  );
  return {
    key,
    table,
    measured,
    distinct,
    width: Math.min(VOCABULARY, 4 * new Set(survey.words.flat()).size) + 2,
    about: { description: `TF-IDF of up to ${VOCABULARY.toLocaleString('en')} words and word pairs` },
    dictionary: (fold) =>
      gather(
        ['dictionary', terms(fold).key],
        [terms(fold)],
        async (get) => (await get(terms(fold))).dictionary,
      ),
  };
}
