import { dictionaryOf, shareInts, termRows, VOCABULARY, type FeatureTable } from '@noisegrid/features';
import { countWords, type SentenceList } from '@noisegrid/noise';
import type { Grid } from '@noisegrid/study';
import { gather, keyOf, task, type Job, type Step } from '@noisegrid/tasks';
import { namesBuiltIn, type Context, type Features, type Inputs } from '../planning/features.ts';
import type { Survey } from '../survey/survey.ts';
import { learnsErrors } from './kinds.ts';
import { planText, reindex } from './sentences.ts';
import { textSignals } from './signals.ts';

const termsJob = {
  name: 'textTerms',
  stage: 'text features',
  run: ({ sentences, ends }: { sentences: SentenceList; ends: boolean }) => termRows(sentences, ends),
} satisfies Job;

/** Terms are made in shared memory, but not read into it from the run folder. */
const asShared = (values: Int32Array): Int32Array =>
  values.buffer instanceof SharedArrayBuffer ? values : shareInts(values);

function planTfidf(survey: Survey, grid: Grid, context: Context): Inputs {
  const { training, asWritten } = survey.study;
  const ends = !asWritten;
  // Learned errors are made again for each fold, so their draws are too dear to make in case they are wanted later.
  const draws = context.draws && (!learnsErrors(survey.study) || training.includes('mixed'));
  const plan = planText(survey, grid.wer, { ...context, draws });
  const { key, variants, sentences, measured, distinct } = plan;

  function termsOf(fold: number) {
    const text = sentences(fold);
    return task(termsJob, {
      key: [text.key, ends],
      seconds: plan.unheard(fold).seconds / 6,
      needs: [text],
      input: async (get) => ({ sentences: (await get(text)).sentences, ends }),
    });
  }
  const orderKey = keyOf(survey.order);
  function table(fold: number): Step<FeatureTable> {
    const terms = termsOf(fold);
    return gather(['text', terms.key, orderKey], [terms], async (get) => {
      const [{ index }, { rows }] = await Promise.all([get(sentences(fold)), get(terms)]);
      const shared = { ...rows, offsets: asShared(rows.offsets), terms: asShared(rows.terms) };
      return { rows: shared, variants, index: reindex(survey, index, variants) };
    });
  }
  function dictionary(fold: number): Step<string[]> {
    const terms = termsOf(fold);
    return gather(['dictionary', terms.key], [terms], async (get) => dictionaryOf((await get(terms)).names));
  }
  return {
    key,
    cleanKey: plan.cleanKey,
    table,
    signals: textSignals(survey, plan),
    dictionary,
    measured,
    distinct,
    width: Math.min(VOCABULARY, 4 * countWords(survey.words).size) + 2,
    about: { description: 'TF-IDF of words and word pairs' },
  };
}

export const tfidfFeatures: Features = {
  name: 'tfidf',
  modality: 'text',
  isChosen: (survey) => namesBuiltIn(survey, 'text', 'tfidf'),
  jobs: [termsJob],
  plan: planTfidf,
};
