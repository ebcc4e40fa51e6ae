import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadCorpus, normaliseWords, SAMPLE_RATE } from '@noisegrid/corpus';
import {
  audioEncoder,
  findModel,
  textEncoder,
  type Encoder,
  type Precision,
  type Pretrained,
} from '@noisegrid/encoders';
import { openEngine } from '@noisegrid/engine';
import { addWordErrors, paperEdits, Random, textIn } from '@noisegrid/noise';
import { dataPath, realClips } from './data.ts';
import { WERS } from './icsi.ts';
import { askPeer, cpuSeconds, type Ratio } from './peer.ts';

const UTTERANCES = 32;
const CLIPS = 12;
const LAYERS = 12;

/** The mean cosine with transformers' float32 vectors that ours must pass. */
const LEAST_COSINE = { float32: 0.9999, int8: 0.995 };

/** One way's time for all the inputs, and its vector for each. */
interface Timing {
  way: string;
  seconds: number;
  vectors: ArrayLike<number>[];
}

function meanCosine({ vectors }: Timing, exact: Timing): number {
  const dot = (a: ArrayLike<number>, b: ArrayLike<number>): number =>
    Array.from(a).reduce((sum, value, column) => sum + value * b[column]!, 0);
  const cosines = exact.vectors.map((theirs, row) => {
    const ours = vectors[row]!;
    return dot(ours, theirs) / Math.sqrt(dot(ours, ours) * dot(theirs, theirs));
  });
  return cosines.reduce((sum, cosine) => sum + cosine) / cosines.length;
}

function demandSame(work: string, ours: Timing, exact: Timing, precision: Precision): void {
  const cosine = meanCosine(ours, exact);
  if (!(cosine > LEAST_COSINE[precision]))
    throw new Error(`${work}, ${ours.way}: the mean cosine with transformers is ${cosine}`);
}

async function timeOurs<T>(
  way: string,
  encoder: Encoder<T>,
  inputs: T[],
  clock = cpuSeconds,
): Promise<Timing> {
  await encoder.encode(inputs.slice(0, 2));
  const started = clock();
  const vectors = await encoder.encode(inputs);
  const seconds = clock() - started;
  await encoder.dispose();
  return { way, seconds, vectors };
}

/** Each distinct sentence of some utterances at all the WER levels. */
async function noisySentences(): Promise<string[]> {
  const { utterances } = await loadCorpus({ utterances: dataPath('icsi/paper-scale.csv') }, '.');
  const sample = new Random('sentences')
    .shuffle(utterances)
    .slice(0, UTTERANCES)
    .map(({ id, text }) => ({ id, words: normaliseWords(text!) }));
  const { versions, book } = addWordErrors(sample, WERS, paperEdits(sample), { seed: [1] });
  const list = book.list();
  return [...new Set(versions.flat().map(({ sentence }) => textIn(list, sentence)))].filter(Boolean);
}

/** The peer's ways for each modality. The first is transformers in float32. */
function timePeer(
  sentences: string[],
  clips: Float32Array[],
  models: Record<'text' | 'audio', string>,
): Record<'text' | 'audio', Timing[]> {
  const folder = mkdtempSync(join(tmpdir(), 'noisegrid-bench-'));
  try {
    const files = clips.map((_, clip) => join(folder, String(clip)));
    for (const [clip, file] of files.entries()) writeFileSync(file, clips[clip]!);
    const inputs = join(folder, 'inputs');
    writeFileSync(inputs, JSON.stringify({ sentences, clips: files }));
    return askPeer('encoders.py', { inputs, ...models });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Ours in 8 bits against the peer's fastest way, and against ours in float32. `units` divides a time. */
async function* compare(
  { work, unit, units }: { work: string; unit: string; units: number },
  peers: Timing[],
  time: (precision: Precision) => Promise<Timing>,
): AsyncGenerator<Ratio | string> {
  const exact = peers[0]!;
  const float32 = await time('float32');
  const int8 = await time('int8');
  demandSame(work, float32, exact, 'float32');
  demandSame(work, int8, exact, 'int8');
  const rate = ({ seconds }: Timing): number => (1e3 * seconds) / units;
  const fastest = peers.toSorted((a, b) => a.seconds - b.seconds)[0]!;
  yield { work: `${work}; the peer in ${fastest.way}`, unit, ours: rate(int8), peer: rate(fastest) };
  yield { work: `${work}, against our float32`, unit, ours: rate(int8), peer: rate(float32) };
  const all = [int8, float32, ...peers].map(
    (timing) => `${timing.way} ${rate(timing).toFixed(0)} (${meanCosine(timing, exact).toFixed(4)})`,
  );
  yield `${work}, ${unit} (mean cosine with transformers): ${all.join('; ')}.`;
}

const secondsIn = (clips: Float32Array[]): number =>
  clips.reduce((sum, { length }) => sum + length, 0) / SAMPLE_RATE;

/** Wav2Vec on the clips at 42 levels, by the wall's clock, against one core in float32. */
async function gpuRatio(model: Pretrained, clips: Float32Array[], exact: Timing): Promise<Ratio | string> {
  const gpu = await openEngine('onnx', 'gpu').catch(() => undefined);
  if (!gpu) return 'No GPU was found, so its row is left out.';
  const options = { layer: LAYERS };
  const atEachLevel = Array.from({ length: 42 }, () => clips).flat();
  const encoder = await audioEncoder(gpu, model, options);
  await encoder.encode(atEachLevel);
  const onGpu = await timeOurs('GPU', encoder, atEachLevel, () => performance.now() / 1000);
  demandSame('Audio embeddings', onGpu, exact, 'float32');
  const onCpu = await timeOurs('CPU', await audioEncoder(await openEngine('onnx'), model, options), clips);
  return {
    work: 'Audio embeddings in float32, GPU against one core',
    unit: 'ms/s of audio',
    ours: (1e3 * onGpu.seconds) / secondsIn(atEachLevel),
    peer: (1e3 * onCpu.seconds) / secondsIn(clips),
  };
}

/** BERT and Wav2Vec through all their layers, loaded already and with no cache. */
export async function* encoderRatios(): AsyncGenerator<Ratio | string> {
  const sentences = await noisySentences();
  const clips = await realClips(CLIPS);
  const bert = await findModel('bert', 'text', '.');
  const wav2vec = await findModel('wav2vec', 'audio', '.');
  const engine = await openEngine('onnx');
  const peers = timePeer(sentences, clips, { text: bert.name, audio: wav2vec.name });

  yield* compare(
    { work: 'Text embeddings, 101 WER levels', unit: 'ms/utterance', units: UTTERANCES },
    peers.text,
    async (precision) =>
      timeOurs(
        `ours, ${precision}`,
        await textEncoder(engine, bert, { layer: LAYERS, precision }),
        sentences,
      ),
  );
  yield* compare(
    { work: 'Audio embeddings', unit: 'ms/s of audio', units: secondsIn(clips) },
    peers.audio,
    async (precision) =>
      timeOurs(
        `ours, ${precision}`,
        await audioEncoder(engine, wav2vec, { layer: LAYERS, precision }),
        clips,
      ),
  );
  yield await gpuRatio(wav2vec, clips, peers.audio[0]!);
}
