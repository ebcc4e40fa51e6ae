import { hash } from 'node:crypto';
import { openEngine, type Device } from '@noisegrid/engine';
import type { Encoder } from './batches.ts';
import { EmbeddingCache } from './cache.ts';
import type { Pretrained } from './model.ts';
import { onnxAudioEncoder, onnxTextEncoder } from './onnx-encoder.ts';
import { textEncoder, tunedEncoder } from './text.ts';
import type { Precision, Tensors } from './transformer.ts';
import { audioEncoder } from './wav2vec.ts';

/** Which vectors to take from which model. */
export interface Embedding {
  model: Pretrained;
  device: Device;
  /** The layer whose output is taken, from 0 for the input of the first. An ONNX model has only its own output. */
  layer: number;
  /** Of the frozen layers of a model that has a `config`; by default float32. Fine-tuned layers are never rounded. */
  precision?: Precision;
  /** Every token's state in place of their mean, as the input of fine-tuning. */
  states?: boolean;
  /** Fine-tuned layers from `from` up, and a name for all that went into them. Planning has no `tensors` yet. */
  tuned?: { name: string; from: number; tensors?: Tensors };
}

/** Raised whenever a change to this package changes an embedding, so that cached ones are not used. */
const CACHE_FORMAT = 1;

/** A name for all that decides an embedding, except its input. */
export async function embeddingName({
  model,
  device,
  layer,
  precision = 'float32',
  states = false,
  tuned,
}: Embedding): Promise<string> {
  const { runtime } = await openEngine('onnx', device);
  return hash(
    'sha256',
    JSON.stringify([CACHE_FORMAT, model.revision, runtime, layer, precision, states, tuned?.name]),
  ).slice(0, 24);
}

const caches = new Map<string, EmbeddingCache>();

export async function cacheOf(embedding: Embedding): Promise<EmbeddingCache> {
  const name = await embeddingName(embedding);
  return (caches.get(name) ?? caches.set(name, new EmbeddingCache(name)).get(name)!).refresh();
}

/** The GPU keeps its last model. A worker lets go of its own after each job, so only running jobs hold weights. */
let onGpu: { name: string; encoder: Encoder<never> } | undefined;

async function encodeWith<T>(
  embedding: Embedding,
  open: () => Promise<Encoder<T>>,
  inputs: T[],
): Promise<Float32Array[]> {
  if (embedding.device === 'cpu') {
    const encoder = await open();
    return encoder.encode(inputs).finally(() => encoder.dispose());
  }
  const name = await embeddingName(embedding);
  if (onGpu?.name !== name) {
    await onGpu?.encoder.dispose();
    onGpu = { name, encoder: await open() };
  }
  return (onGpu.encoder as Encoder<T>).encode(inputs);
}

/** The vector of each sentence, from the cache where it is there. */
export async function embedSentences(embedding: Embedding, sentences: string[]): Promise<Float32Array[]> {
  const { model, device, layer, precision, tuned } = embedding;
  const engine = await openEngine('onnx', device);
  return (await cacheOf(embedding)).through(sentences, async (missing) => {
    if (!tuned)
      return encodeWith(
        embedding,
        () => (model.config ? textEncoder(engine, model, embedding) : onnxTextEncoder(model, device)),
        missing,
      );
    const below = await embedSentences(
      { model, device, layer: tuned.from, precision, states: true },
      missing,
    );
    return encodeWith(embedding, () => tunedEncoder(engine, model, tuned.from, layer, tuned.tensors!), below);
  });
}

/** The vector of each 16 kHz clip, from the cache where it is there. */
export async function embedClips(embedding: Embedding, clips: Float32Array[]): Promise<Float32Array[]> {
  const { model, device } = embedding;
  const engine = await openEngine('onnx', device);
  return (await cacheOf(embedding)).through(clips, (missing) =>
    encodeWith(
      embedding,
      () => (model.config ? audioEncoder(engine, model, embedding) : onnxAudioEncoder(model, device)),
      missing,
    ),
  );
}
