import { embeddingName } from '@noisegrid/encoders';
import type { FeatureTable } from '@noisegrid/features';
import { textIn } from '@noisegrid/noise';
import type { Grid } from '@noisegrid/study';
import { keyOf, type Step } from '@noisegrid/tasks';
import { encodingOf } from '../planning/encoding.ts';
import type { Context, Features, Inputs } from '../planning/features.ts';
import { CLEAN_VARIANT, DRAW_VARIANTS } from '../planning/variants.ts';
import type { Survey } from '../survey/survey.ts';
import { embeddingTasks, embedTextJob, sentenceTable, type SentenceBatch } from './embed.ts';
import { placesOf, planText, type TextPlan } from './sentences.ts';
import { textSignals } from './signals.ts';
import { statesUnder, tuneJob, tuningTask } from './tune.ts';

/** For each fold, the sentences that it trains or is tested on. The word errors are made at once, so that the cost of encoding them is known. */
async function neededSentences(survey: Survey, plan: TextPlan, context: Context): Promise<string[][]> {
  const folds = context.training?.folds ?? [{ fit: [], validation: [], test: survey.order }];
  const texts = await context.scheduler.all(folds.map((_, fold) => plan.unheard(fold)));
  const places = placesOf(survey);
  const all = Array.from({ length: plan.variants }, (_, variant) => variant);
  const trained = survey.study.training.includes('matched') ? all : [CLEAN_VARIANT, ...DRAW_VARIANTS];
  const tested = all.filter((variant) => !DRAW_VARIANTS.includes(variant));

  return folds.map(({ fit, validation, test }, fold) => {
    const { index, sentences } = texts[fold]!;
    const needed = new Set<number>();
    function add(utterances: number[], variants: number[]): void {
      for (const utterance of utterances) {
        const start = places[utterance]! * plan.variants;
        for (const variant of variants) needed.add(index[start + variant]!);
      }
    }
    add([...fit, ...validation], trained);
    add(test, tested);
    return Array.from(needed, (sentence) => textIn(sentences, sentence));
  });
}

async function planEncoder(survey: Survey, grid: Grid, context: Context): Promise<Inputs> {
  const encoding = await encodingOf(survey, 'text', context);
  const { embedding, tuning, description, width } = encoding;
  const draws = context.draws && survey.study.training.includes('mixed');
  const plan = planText(survey, grid.wer, { ...context, draws });
  const needed = await neededSentences(survey, plan, context);
  const cleanKey = keyOf(plan.cleanKey, await embeddingName(embedding), tuning);
  const key = keyOf(cleanKey, plan.key);
  const heard = context.extras?.heard ?? [];
  const { distinct, measured } = plan;
  const signals = textSignals(survey, plan);
  const inputs = {
    key,
    cleanKey,
    signals,
    embedding,
    about: { description, precision: embedding.precision },
    width: width + 1,
    distinct,
    measured,
  };
  const tableOf = (fold: number, batches: SentenceBatch[]): Step<FeatureTable> =>
    sentenceTable(survey, plan.sentences(fold), plan.variants, batches);

  if (!tuning || !context.training) {
    const tuned = tuning && context.tuned && { ...context.tuned, from: tuning.from };
    const batches = await embeddingTasks(encoding, { ...embedding, tuned }, { known: needed.flat(), heard });
    const tables = needed.map((_, fold) => tableOf(fold, batches));
    return { ...inputs, table: (fold) => tables[fold]! };
  }

  const stateBatches = await embeddingTasks(encoding, statesUnder(encoding), { known: needed.flat(), heard });
  const states = stateBatches.map(({ step }) => step);
  const tunings = context.training.folds.map((fold) =>
    tuningTask(survey, encoding, context, { key: cleanKey, fold, states }),
  );
  const tables: Step<FeatureTable>[] = [];
  for (const [fold, layers] of tunings.entries()) {
    const tuned = { name: layers.key, from: tuning.from };
    const batches = await embeddingTasks(
      encoding,
      { ...embedding, tuned },
      { known: needed[fold]!, heard },
      {
        layers,
        states,
      },
    );
    tables.push(tableOf(fold, batches));
  }
  return { ...inputs, table: (fold) => tables[fold]!, tuned: (fold) => tunings[fold]! };
}

/** Any name that is not built in is a pretrained model's. */
export const textEncoderFeatures: Features = {
  name: 'text encoder',
  modality: 'text',
  isChosen: () => true,
  jobs: [embedTextJob, tuneJob],
  plan: planEncoder,
};
