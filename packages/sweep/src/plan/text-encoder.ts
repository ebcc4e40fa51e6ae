import { compareText } from '@noisegrid/corpus';
import { cacheOf, contentKey, embeddingName, type Embedding, type Tensors } from '@noisegrid/encoders';
import { denseTable, type FeatureTable } from '@noisegrid/features';
import { FIRST_LEVEL } from '../jobs/draws.ts';
import type { NoisyText } from '../jobs/text.ts';
import { keyOf } from '../run/store.ts';
import { gather, task, type Step } from '../run/task.ts';
import type { Context, Inputs } from './inputs.ts';
import type { Encoding } from './pretrained.ts';
import type { Survey } from './survey.ts';
import { planText, reindex } from './text.ts';

/** Tokens in one task: enough to hide the loading of the model. */
const TASK_TOKENS = 20_000;

/** Roughly, before the tokeniser has seen it. */
const tokensIn = (sentence: string): number => 2 + sentence.length / 4;

interface Part {
  sentences: string[];
  step: Step<Float32Array[]>;
}

/** Tasks that embed sentences, in order of length. Their outputs live in the cache, which also says how much is left to do. */
async function embeddingTasks(
  encoding: Encoding,
  embedding: Embedding,
  sentences: Iterable<string>,
  tuned?: { step: Step<Tensors>; after: Step<unknown>[] },
): Promise<Part[]> {
  const [cache, name] = [await cacheOf(embedding), await embeddingName(embedding)];
  const layers = embedding.model.config && embedding.layer - (embedding.tuned?.from ?? 0);
  const chunks: string[][] = [];
  let tokens = Infinity;
  for (const sentence of [...new Set(sentences)]
    .filter(Boolean)
    .sort((a, b) => a.length - b.length || compareText(a, b))) {
    if (tokens > TASK_TOKENS) [chunks[chunks.length], tokens] = [[], 0];
    chunks.at(-1)!.push(sentence);
    tokens += tokensIn(sentence);
  }
  return chunks.map((own) => {
    const left = own.reduce(
      (sum, sentence) => sum + (cache.has(contentKey(sentence)) ? 0 : tokensIn(sentence)),
      0,
    );
    const step = task('embedText', {
      key: [name, own],
      seconds: 0.1 + encoding.seconds(left, layers),
      saved: false,
      needs: tuned ? [tuned.step, ...tuned.after] : [],
      async input(get) {
        await Promise.all(tuned?.after.map(get) ?? []);
        return {
          sentences: own,
          embedding: tuned
            ? { ...embedding, tuned: { ...embedding.tuned!, tensors: await get(tuned.step) } }
            : embedding,
        };
      },
    });
    return { sentences: own, step: { ...step, ...(left > 0 && encoding.needs(layers)) } };
  });
}

/** A table of the parts' vectors. Any other sentence, and the empty one, is missing. */
function tableOf(
  survey: Survey,
  text: NoisyText,
  variants: number,
  parts: Part[],
  name: string,
): Step<FeatureTable> {
  return gather(
    [name, parts.map(({ step }) => step.key), survey.order],
    parts.map(({ step }) => step),
    async (get) => {
      const rows = new Map(
        parts.flatMap(({ sentences }) => sentences).map((sentence, at) => [sentence, at + 1]),
      );
      const vectors = (await Promise.all(parts.map(({ step }) => get(step)))).flat();
      const table = denseTable(vectors.length + 1, 1, [vectors[0]!.length]);
      vectors.forEach((vector, at) => table.rows.values.set(vector, (at + 1) * vector.length));
      const rowOf = text.sentences.map((sentence) => rows.get(sentence) ?? 0);
      return {
        rows: table.rows,
        variants,
        index: reindex(survey, text.index, variants, (sentence) => rowOf[sentence]!),
      };
    },
  );
}

/** Text features from a pretrained encoder. The word errors are made at once, so that the cost of encoding them is known. */
export async function encodedTextInputs(
  survey: Survey,
  levels: number[],
  encoding: Encoding,
  context: Context,
): Promise<Inputs> {
  const { training, scheduler, seed } = context;
  const trainings = training ? survey.study.training : [];
  const plan = planText(survey, levels, { ...context, draws: context.draws && trainings.includes('mixed') });
  const { embedding, tuning, description, width } = encoding;
  const { variants } = plan;
  const places = new Map(survey.order.map((utterance, at) => [utterance, at]));
  const folds = training?.folds ?? [{ fit: [], validation: [], test: survey.order, key: '' }];
  const texts = await scheduler.all(folds.map((_, fold) => plan.sentences(fold)));
  const sentencesOf = (
    fold: number,
    utterances: number[],
    wanted: (variant: number) => boolean = () => true,
  ): string[] =>
    utterances.flatMap((utterance) => {
      const own = texts[fold]!.index.subarray(
        places.get(utterance)! * variants,
        (places.get(utterance)! + 1) * variants,
      );
      return [...new Set(own.filter((_, variant) => wanted(variant)))].map(
        (sentence) => texts[fold]!.sentences[sentence]!,
      );
    });
  const needed = folds.map(({ fit, validation, test }, fold) => [
    ...sentencesOf(
      fold,
      [...fit, ...validation],
      (variant) => variant < FIRST_LEVEL || trainings.includes('matched'),
    ),
    ...sentencesOf(fold, test, (variant) => variant >= FIRST_LEVEL || variant === 0),
  ]);
  const key = keyOf(plan.key, await embeddingName(embedding), tuning);
  const common = {
    key,
    embedding,
    about: { description },
    width: width + 1,
    distinct: plan.distinct,
    measured: plan.measured,
  };

  if (!tuning || !training) {
    const parts = await embeddingTasks(
      encoding,
      { ...embedding, tuned: tuning && context.tuned && { ...context.tuned, from: tuning.from } },
      needed.flat(),
    );
    const tables = texts.map((text, fold) =>
      tableOf(survey, text, variants, parts, plan.sentences(fold).key),
    );
    return { ...common, table: (fold) => tables[fold]! };
  }

  const below = { ...embedding, layer: tuning.from, states: true };
  const after = (await embeddingTasks(encoding, below, needed.flat())).map(({ step }) => step);
  const [tunes, tables]: [Step<Tensors>[], Step<FeatureTable>[]] = [[], []];
  for (const [fold, { fit, key: foldKey }] of folds.entries()) {
    const spoken = fit.filter((utterance) => survey.words[utterance]!.length > 0);
    const [sentences, labels] = [
      spoken.map((utterance) => survey.words[utterance]!.join(' ')),
      spoken.map((utterance) => training.design.labels[utterance]!),
    ];
    const top = tuning.to - tuning.from;
    const step = task('tune', {
      key: [key, foldKey],
      // A training step reads every weight back, so a GPU is no faster than a core.
      seconds: encoding.seconds(
        4.5 * tuning.epochs * sentences.reduce((sum, sentence) => sum + tokensIn(sentence), 0),
        top,
        'cpu',
      ),
      needs: after,
      async input(get) {
        await Promise.all(after.map(get));
        return { embedding: below, tuning, sentences, labels, classes: training.design.classes.length, seed };
      },
    });
    tunes.push({ ...step, ...encoding.needs(8 * top) });
    const parts = await embeddingTasks(
      encoding,
      { ...embedding, tuned: { name: step.key, from: tuning.from } },
      needed[fold]!,
      { step: tunes[fold]!, after },
    );
    tables.push(tableOf(survey, texts[fold]!, variants, parts, plan.sentences(fold).key));
  }
  return { ...common, table: (fold) => tables[fold]!, tuned: (fold) => tunes[fold]! };
}
