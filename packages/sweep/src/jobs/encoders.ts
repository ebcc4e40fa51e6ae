import {
  embedClips,
  embedSentences,
  fineTune,
  type Embedding,
  type Tensors,
  type Tuning,
} from '@noisegrid/encoders';
import { openEngine } from '@noisegrid/engine';
import { mix } from '@noisegrid/noise';
import { noisyClips, type NoisyClips } from './audio.ts';

/** A vector for each sentence. Token states only go into the cache, where fine-tuning finds them. */
export async function embedText({
  embedding,
  sentences,
}: {
  embedding: Embedding;
  sentences: string[];
}): Promise<Float32Array[]> {
  const vectors = await embedSentences(embedding, sentences);
  return embedding.states ? [] : vectors;
}

/** For each clip, a vector for each gain. */
export async function embedAudio({
  embedding,
  ...input
}: NoisyClips & { embedding: Embedding }): Promise<Float32Array[][]> {
  const mixtures: Float32Array[][] = [];
  for await (const { at, speech, noise, gains } of noisyClips(input))
    mixtures[at] = gains.map((gain) => mix(speech, noise, gain));
  const vectors = await embedClips(embedding, mixtures.flat());
  return mixtures.map(({ length }) => vectors.splice(0, length));
}

export interface TuneInput {
  /** Of the token states under the layers that are trained. */
  embedding: Embedding;
  tuning: Tuning;
  sentences: string[];
  labels: number[];
  classes: number;
  seed: number;
}

export async function tune({
  embedding,
  tuning,
  sentences,
  labels,
  classes,
  seed,
}: TuneInput): Promise<Tensors> {
  const states = await embedSentences(embedding, sentences);
  return fineTune(
    await openEngine('onnx', embedding.device),
    embedding.model,
    tuning,
    states,
    labels,
    classes,
    [seed],
  );
}
