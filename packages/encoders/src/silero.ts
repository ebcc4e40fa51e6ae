import { existsSync } from 'node:fs';
import { InputError, resolvePath, SAMPLE_RATE } from '@noisegrid/corpus';
import { loadRuntime, sessionOptions } from '@noisegrid/engine';
import { ACTIVITY_FRAME, type SpeechDetector } from '@noisegrid/noise';
import type { InferenceSession } from 'onnxruntime-node';
import { pinnedFile, type Pin } from './pinned.ts';
import type { DownloadOptions } from './request.ts';

/** Each step reads 512 new samples after the last 64 of the step before. Without those it fails, in silence. */
const [WINDOW, CARRIED] = [512, 64];

/** The makers' defaults: the probabilities that start and end speech, and the shortest speech and pause and the padding, in samples. */
const [STARTS, ENDS] = [0.5, 0.35];
const [SHORTEST_SPEECH, SHORTEST_PAUSE, PADDING] = [0.25, 0.1, 0.03].map(
  (seconds) => seconds * SAMPLE_RATE,
) as [number, number, number];

const MAKERS_MODEL: Pin = {
  url: 'https://raw.githubusercontent.com/snakers4/silero-vad/806dcba3f0b5d95282d0889a074954a2f8c6397b/src/silero_vad/data/silero_vad.onnx',
  sha256: '1a153a22f4509e292a94e67d6f9b85e8deb25b4988682b7e174c65279d8788e3',
  setting: 'noise.detector',
};

/** The ONNX file for a study's `noise.detector`: "silero" for the makers' own, or a path. */
export async function findSilero(name: string, folder: string, options?: DownloadOptions): Promise<string> {
  if (name === 'silero') return pinnedFile(MAKERS_MODEL, options);
  const file = resolvePath(folder, name);
  if (existsSync(file)) return file;
  throw new InputError({
    file,
    cause: "Silero's model is not there.",
    fix: 'noise.detector is "built-in", "silero" or the path of silero_vad.onnx.',
  });
}

const sessions = new Map<string, Promise<InferenceSession>>();

/** The probability of speech in each 32 ms of a recording. The model's state starts anew for every recording. */
export async function speechProbabilities(file: string, samples: Float32Array): Promise<Float32Array> {
  const { InferenceSession, Tensor } = await loadRuntime();
  if (!sessions.has(file)) sessions.set(file, InferenceSession.create(file, await sessionOptions()));
  const session = await sessions.get(file)!.catch(() => undefined);
  if (session?.inputNames.toSorted().join() !== 'input,sr,state') {
    throw new InputError({
      file,
      cause: 'it is not the ONNX model of Silero VAD 5 or later.',
      fix: 'Give silero_vad.onnx.',
    });
  }
  const [sr, input] = [
    new Tensor('int64', BigInt64Array.of(BigInt(SAMPLE_RATE)), []),
    new Float32Array(CARRIED + WINDOW),
  ];
  let state = new Tensor('float32', new Float32Array(2 * 128), [2, 1, 128]);
  const probabilities = new Float32Array(Math.ceil(samples.length / WINDOW));
  for (let step = 0; step < probabilities.length; step++) {
    input
      .copyWithin(0, WINDOW)
      .fill(0, CARRIED)
      .set(samples.subarray(step * WINDOW, (step + 1) * WINDOW), CARRIED);
    const results = await session.run({ input: new Tensor('float32', input, [1, input.length]), state, sr });
    probabilities[step] = results[session.outputNames[0]!]!.data[0] as number;
    state = results[session.outputNames[1]!] as typeof state;
  }
  return probabilities;
}

/** Stretches of speech, as first and last-plus-one sample, by the makers' default rule. */
export function speechSpans(probabilities: Float32Array, length: number): [number, number][] {
  const spans: [number, number][] = [];
  let [start, pause] = [-1, -1];
  for (const [step, probability] of probabilities.entries()) {
    const now = step * WINDOW;
    if (probability >= STARTS) [start, pause] = [start < 0 ? now : start, -1];
    else if (start >= 0 && probability < ENDS) {
      if (pause < 0) pause = now;
      if (now - pause < SHORTEST_PAUSE) continue;
      spans.push([start, pause]);
      start = -1;
    }
  }
  if (start >= 0) spans.push([start, length]);
  return spans
    .filter(([from, to]) => to - from > SHORTEST_SPEECH)
    .map(([from, to]) => [Math.max(0, from - PADDING), Math.min(length, to + PADDING)]);
}

export const sileroDetector =
  (file: string): SpeechDetector =>
  async (samples) => {
    const flags = new Uint8Array(Math.floor(samples.length / ACTIVITY_FRAME));
    for (const [from, to] of speechSpans(await speechProbabilities(file, samples), samples.length))
      flags.fill(1, Math.round(from / ACTIVITY_FRAME), Math.round(to / ACTIVITY_FRAME));
    return flags;
  };
