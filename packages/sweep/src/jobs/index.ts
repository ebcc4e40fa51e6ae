import { InputError, type Problem } from '@noisegrid/corpus';
import { EngineError } from '@noisegrid/engine';
import { saveTask } from '../run/store.ts';
import { audioFeatures, measureAudio, talker } from './audio.ts';
import { faces } from './faces.ts';
import { embedAudio, embedText, tune } from './encoders.ts';
import { fit } from './fit.ts';
import { writeClips, writeTracks } from './noisy-files.ts';
import { matched, predictions, score } from './score.ts';
import { corruptText, textTerms } from './text.ts';

/** Everything that a worker can be asked to do. Inputs and outputs are plain data. */
const jobs = {
  measureAudio,
  talker,
  audioFeatures,
  faces,
  corruptText,
  textTerms,
  embedText,
  embedAudio,
  tune,
  fit,
  score,
  matched,
  predictions,
  writeClips,
  writeTracks,
};

export type JobName = keyof typeof jobs;
export type InputOf<J extends JobName> = Parameters<(typeof jobs)[J]>[0];
export type OutputOf<J extends JobName> = Awaited<ReturnType<(typeof jobs)[J]>>;

export interface Order {
  job: JobName;
  input: unknown;
  /** Where to save the output, if anywhere. */
  file?: string;
}

/** Bad input comes back as data, since an error loses its class between threads. */
export type Delivery = { output: unknown; seconds: number } | { problems: Problem[] };

export async function runJob({ job, input, file }: Order): Promise<Delivery> {
  const started = performance.now();
  try {
    const output = await jobs[job](input as never);
    if (file) await saveTask(file, output, job === 'score' || job === 'matched' || job === 'corruptText');
    return { output, seconds: (performance.now() - started) / 1000 };
  } catch (error) {
    if (error instanceof InputError) return { problems: error.problems };
    if (error instanceof EngineError) return { problems: [{ cause: error.message, fix: '' }] };
    throw error;
  }
}
