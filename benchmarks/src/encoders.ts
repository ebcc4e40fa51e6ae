import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadCorpus, normaliseWords } from '@noisegrid/corpus';
import { audioEncoder, findModel, textEncoder } from '@noisegrid/encoders';
import { openEngine, type Device } from '@noisegrid/engine';
import { addWordErrors, paperEdits, Random, textIn } from '@noisegrid/noise';
import { dataPath, realClips } from './data.ts';
import { WERS } from './icsi.ts';
import { askPeer, cpuSeconds, type Ratio } from './peer.ts';

const [UTTERANCES, CLIPS, LAYERS] = [32, 12, 12];

const wallSeconds = (): number => performance.now() / 1000;

/** The time of one run of something too long to repeat. */
async function secondsOf(work: () => unknown, clock: () => number): Promise<number> {
  const started = clock();
  await work();
  return clock() - started;
}

function demandSame(work: string, ours: Float32Array, theirs: number[]): void {
  const cosine =
    ours.reduce((sum, value, at) => sum + value * theirs[at]!, 0) /
    Math.hypot(...ours) /
    Math.hypot(...theirs);
  if (!(cosine > 0.9999)) throw new Error(`${work}: the cosine with transformers is ${cosine}`);
}

/** BERT and Wav2Vec through all their layers, loaded already and with no cache, against transformers. */
export async function* encoderRatios(): AsyncGenerator<Ratio | string> {
  const { utterances } = await loadCorpus({ utterances: dataPath('icsi/paper-scale.csv') }, '.');
  const sample = new Random('sentences')
    .shuffle(utterances)
    .slice(0, UTTERANCES)
    .map(({ id, text }) => ({ id, words: normaliseWords(text!) }));
  const { versions, book } = addWordErrors(sample, WERS, paperEdits(sample), { seed: [1] });
  const list = book.list();
  const sentences = [...new Set(versions.flat().map(({ sentence }) => textIn(list, sentence)))].filter(
    Boolean,
  );
  const [clips, bert, wav2vec] = [
    await realClips(CLIPS),
    await findModel('bert', 'text', '.'),
    await findModel('wav2vec', 'audio', '.'),
  ];

  const folder = mkdtempSync(join(tmpdir(), 'noisegrid-bench-'));
  const files = clips.map((_, at) => join(folder, String(at)));
  files.forEach((file, at) => writeFileSync(file, clips[at]!));
  writeFileSync(join(folder, 'inputs'), JSON.stringify({ sentences, clips: files }));
  const peer = askPeer<Record<'text' | 'audio', [number, number[]]>>('encoders.py', {
    inputs: join(folder, 'inputs'),
    text: bert.name,
    audio: wav2vec.name,
  });
  rmSync(folder, { recursive: true });

  const text = await textEncoder(await openEngine('onnx'), bert, LAYERS);
  demandSame('Text', (await text.encode([sentences[0]!]))[0]!, peer.text[1]);
  const ours = await secondsOf(() => text.encode(sentences), cpuSeconds);
  await text.dispose();
  yield {
    work: 'Text embeddings, 101 WER levels',
    unit: 'ms/utterance',
    ours: (1e3 * ours) / UTTERANCES,
    peer: (1e3 * peer.text[0]) / UTTERANCES,
  };

  /** Milliseconds for a second of audio. */
  async function hear(device: Device, inputs: Float32Array[]): Promise<number> {
    const audio = await audioEncoder(await openEngine('onnx', device), wav2vec, LAYERS);
    demandSame(
      'Audio',
      (await audio.encode(device === 'gpu' ? inputs : inputs.slice(0, 1)))[0]!,
      peer.audio[1],
    );
    const seconds = await secondsOf(() => audio.encode(inputs), device === 'gpu' ? wallSeconds : cpuSeconds);
    await audio.dispose();
    return (16e6 * seconds) / inputs.reduce((sum, { length }) => sum + length, 0);
  }
  const onCpu = await hear('cpu', clips);
  yield {
    work: 'Audio embeddings',
    unit: 'ms/s of audio',
    ours: onCpu,
    peer: (16e6 * peer.audio[0]) / clips.reduce((sum, { length }) => sum + length, 0),
  };
  if (await openEngine('onnx', 'gpu').catch(() => undefined)) {
    const atEachLevel = clips.flatMap((clip) => Array.from({ length: 42 }, () => clip));
    yield {
      work: 'Audio embeddings, GPU against one core',
      unit: 'ms/s of audio',
      ours: await hear('gpu', atEachLevel),
      peer: onCpu,
      goal: 30,
    };
  } else yield 'No GPU was found, so its row is left out.';
}
