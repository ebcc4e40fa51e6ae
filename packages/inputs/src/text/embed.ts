import { compareText } from '@noisegrid/corpus';
import {
  cacheOf,
  contentKey,
  embeddingName,
  embedSentences,
  type Embedding,
  type Tensors,
} from '@noisegrid/encoders';
import { denseTable, type FeatureTable } from '@noisegrid/features';
import { textsOf } from '@noisegrid/noise';
import { gather, task, type Get, type Job, type Step } from '@noisegrid/tasks';
import type { Encoding } from '../planning/encoding.ts';
import type { Survey } from '../survey/survey.ts';
import { reindex } from './sentences.ts';
import type { NoisyText } from './word-errors.ts';

/** Tokens in one task: enough to hide the loading of the model. */
const TASK_TOKENS = 20_000;

/** Roughly, before the tokeniser has seen them. */
export const tokensIn = (sentences: string[]): number =>
  sentences.reduce((sum, sentence) => sum + 2 + sentence.length / 4, 0);

/** A vector for each sentence. Token states only go into the cache, where fine-tuning finds them. */
export const embedTextJob = {
  name: 'embedText',
  stage: 'text embeddings',
  async run({
    embedding,
    sentences,
  }: {
    embedding: Embedding;
    sentences: string[];
  }): Promise<Float32Array[]> {
    const vectors = await embedSentences(embedding, sentences);
    return embedding.states ? [] : vectors;
  },
} satisfies Job;

/** Some sentences, and the task that embeds them. */
export interface SentenceBatch {
  sentences: (get: Get) => Promise<string[]>;
  step: Step<Float32Array[]>;
}

/** The distinct sentences in order of length, in batches of a task's worth. */
function sentenceBatches(sentences: string[]): string[][] {
  const sorted = [...new Set(sentences)]
    .filter(Boolean)
    .sort((a, b) => a.length - b.length || compareText(a, b));
  const batches: string[][] = [];
  let tokens = Infinity;
  for (const sentence of sorted) {
    if (tokens > TASK_TOKENS) {
      batches.push([]);
      tokens = 0;
    }
    batches.at(-1)!.push(sentence);
    tokens += tokensIn([sentence]);
  }
  return batches;
}

/** Layers that are still to be fine-tuned, and the tasks that cache the token states under them. */
interface PlannedTuning {
  layers: Step<Tensors>;
  states: Step<unknown>[];
}

/** Tasks that embed sentences. Their outputs live in the cache, which also says how much is left to do. */
export async function embeddingTasks(
  encoding: Encoding,
  embedding: Embedding,
  { known, heard }: { known: string[]; heard: Step<string[][]>[] },
  tuning?: PlannedTuning,
): Promise<SentenceBatch[]> {
  const cache = await cacheOf(embedding);
  const name = await embeddingName(embedding);
  const layers = embedding.model.config && embedding.layer - (embedding.tuned?.from ?? 0);

  function secondsFor(tokens: number): number {
    if (!embedding.tuned) return encoding.seconds(tokens, layers);
    const below = tuning ? 0 : encoding.seconds(tokens, embedding.tuned.from);
    return below + encoding.seconds(tokens, layers, { device: embedding.device, precision: 'float32' });
  }

  async function readyEmbedding(get: Get): Promise<Embedding> {
    if (!tuning) return embedding;
    await Promise.all(tuning.states.map(get));
    return { ...embedding, tuned: { ...embedding.tuned!, tensors: await get(tuning.layers) } };
  }
  function batchOf(
    key: unknown,
    tokens: number,
    sentences: SentenceBatch['sentences'],
    needs: Step<unknown>[],
  ): SentenceBatch {
    const step = task(embedTextJob, {
      key: [name, key],
      seconds: 0.1 + secondsFor(tokens),
      saved: false,
      needs: tuning ? [...needs, tuning.layers, ...tuning.states] : needs,
      ...(tokens > 0 && encoding.needs(layers)),
      input: async (get) => ({ sentences: await sentences(get), embedding: await readyEmbedding(get) }),
    });
    return { sentences, step };
  }
  const ofKnown = sentenceBatches(known).map((sentences) => {
    const tokensLeft = tokensIn(sentences.filter((sentence) => !cache.has(contentKey(sentence))));
    return batchOf(sentences, tokensLeft, async () => sentences, []);
  });
  // What a recogniser will hear is not known yet, so its cost is a guess.
  const ofHeard = heard.map((words) => {
    const sentences = async (get: Get): Promise<string[]> =>
      sentenceBatches((await get(words)).map((sentence) => sentence.join(' '))).flat();
    return batchOf(words.key, Math.min(tokensIn(known), 5 * TASK_TOKENS), sentences, [words]);
  });
  return [...ofKnown, ...ofHeard];
}

/** A table of the batches' vectors for one fold's text. Any other sentence, and the empty one, is missing. */
export function sentenceTable(
  survey: Survey,
  text: Step<NoisyText>,
  variants: number,
  batches: SentenceBatch[],
): Step<FeatureTable> {
  const steps = batches.map(({ step }) => step);
  return gather([text.key, steps.map(({ key }) => key), survey.order], [text, ...steps], async (get) => {
    const { sentences, index } = await get(text);
    const vectors = (await Promise.all(steps.map(get))).flat();
    const width = vectors[0]!.length;
    // Row 0 stays missing.
    const { rows } = denseTable(vectors.length + 1, 1, [width]);
    for (const [place, vector] of vectors.entries()) rows.values.set(vector, (place + 1) * width);
    const embedded = (await Promise.all(batches.map((batch) => batch.sentences(get)))).flat();
    const rowOfText = new Map(embedded.map((sentence, place) => [sentence, place + 1]));
    const rowOfNumber = textsOf(sentences).map((sentence) => rowOfText.get(sentence) ?? 0);
    return { rows, variants, index: reindex(survey, index, variants, rowOfNumber) };
  });
}
