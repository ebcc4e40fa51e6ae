import { embedSentences, fineTune, type Embedding, type Tensors, type Tuning } from '@noisegrid/encoders';
import { openEngine } from '@noisegrid/engine';
import { task, type Job, type Step } from '@noisegrid/tasks';
import type { Encoding } from '../planning/encoding.ts';
import type { Context, KeyedFold } from '../planning/features.ts';
import type { Survey } from '../survey/survey.ts';
import { tokensIn } from './embed.ts';

interface TuneInput {
  /** Of the token states under the layers that are trained. */
  embedding: Embedding;
  tuning: Tuning;
  sentences: string[];
  labels: number[];
  classes: number;
  seed: number;
}

export const tuneJob = {
  name: 'tune',
  stage: 'fine-tuning',
  async run({ embedding, tuning, sentences, labels, classes, seed }: TuneInput): Promise<Tensors> {
    const states = await embedSentences(embedding, sentences);
    const engine = await openEngine('onnx', embedding.device);
    return fineTune(engine, embedding.model, tuning, states, labels, classes, [seed]);
  },
} satisfies Job;

/** A training step costs as much as this many passes forward. */
const STEP_PASSES = 4.5;

/** The token states under the layers that are fine-tuned. */
export const statesUnder = ({ embedding, tuning }: Encoding): Embedding => ({
  ...embedding,
  layer: tuning!.from,
  states: true,
});

/** Fine-tunes on the clean text of one fold's training rows, once the `states` tasks have cached what is under the layers. */
export function tuningTask(
  survey: Survey,
  encoding: Encoding,
  { training, seed }: Context,
  { key, fold, states }: { key: string; fold: KeyedFold; states: Step<unknown>[] },
): Step<Tensors> {
  const tuning = encoding.tuning!;
  const layers = tuning.to - tuning.from;
  const spoken = fold.fit.filter((utterance) => survey.words[utterance]!.length > 0);
  const sentences = spoken.map((utterance) => survey.words[utterance]!.join(' '));
  const labels = spoken.map((utterance) => training!.labels[utterance]!);
  return task(tuneJob, {
    key: [key, fold.key],
    // A training step reads every weight back, so a GPU is no faster than a core.
    seconds: encoding.seconds(STEP_PASSES * tuning.epochs * tokensIn(sentences), layers, {
      device: 'cpu',
      precision: 'float32',
    }),
    needs: states,
    ...encoding.needs(8 * layers),
    async input(get) {
      await Promise.all(states.map(get));
      return {
        embedding: statesUnder(encoding),
        tuning,
        sentences,
        labels,
        classes: training!.classes,
        seed,
      };
    },
  });
}
