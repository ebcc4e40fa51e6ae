import { join } from 'node:path';
import { InputError, type Modality } from '@noisegrid/corpus';
import { loadRuntime, sessionOptions } from '@noisegrid/engine';
import { observe, type Compute, type Context, type Survey } from '@noisegrid/inputs';
import { argmax, finite } from '@noisegrid/metrics';
import { inputBuffers, writeExample, type Source } from '@noisegrid/models';
import type { FaceLevel } from '@noisegrid/noise';
import { loadTask } from '@noisegrid/tasks';
import type { InferenceSession } from 'onnxruntime-node';
import type { Manifest } from './format.ts';
import { prepareInput, type PreparedInput } from './model-inputs.ts';
import { qualityMeter } from './quality.ts';
import { unsafety } from './safety.ts';

/** One utterance's label, with the quality of its input. Null is unknown. */
export interface Prediction {
  id: string;
  label: string;
  /** In the order of the model's classes. */
  probabilities: number[];
  /** The share of its words and word pairs that the model knows. */
  knownTerms: number | null;
  /** In dB, as the audit measures it. */
  snr: number | null;
  tracked: FaceLevel | null;
  /** From adaptive fusion: each modality's share of the weight. */
  weights?: Partial<Record<Modality, number>>;
  /** Why it is not safe, if it is not. */
  unsafe?: string;
}

type Answer = Pick<Prediction, 'probabilities' | 'weights'>;

const BATCH = 512;

const damaged = (folder: string, name: string): InputError =>
  new InputError({
    file: folder,
    cause: `its ${name} is missing or damaged.`,
    fix: 'Export the model again.',
  });

async function tunedLayers(folder: string, { features, inputs }: Manifest): Promise<Context['tuned']> {
  const encodesText = inputs.some(({ modality, columns }) => modality === 'text' && !columns);
  if (!encodesText || typeof features.text === 'string' || !features.text.tune) return undefined;
  const tuned = await loadTask<Context['tuned']>(join(folder, 'tuned.cbor.gz'));
  if (!tuned) throw damaged(folder, 'tuned.cbor.gz');
  return tuned;
}

async function runBatch(
  session: InferenceSession,
  { inputs, classes }: Manifest,
  sources: Source[],
  utterances: number[],
): Promise<Answer[]> {
  const { Tensor } = await loadRuntime();
  const count = utterances.length;
  const buffers = inputBuffers(sources, count);
  for (const [slot, utterance] of utterances.entries())
    writeExample(sources, { utterance, copy: 0 }, buffers, slot);
  const tensors = buffers.map((buffer) => new Tensor('float32', buffer, [count, buffer.length / count]));
  const outputs = await session.run(
    Object.fromEntries(session.inputNames.map((name, at) => [name, tensors[at]!])),
  );
  const output = (name: string): Float32Array => outputs[name]!.data as Float32Array;
  const weighed = inputs.map(({ modality }) => modality).filter((modality) => outputs[`${modality}_weight`]);

  return utterances.map((_, slot) => {
    const probabilities = [
      ...output('probabilities').subarray(slot * classes.length, (slot + 1) * classes.length),
    ];
    if (weighed.length === 0) return { probabilities };
    const weights = weighed.map((modality) => output(`${modality}_weight`)[slot]!);
    const total = weights.reduce((a, b) => a + b);
    const shares = weighed.map((modality, at) => [modality, weights[at]! / total || 0]);
    return { probabilities, weights: Object.fromEntries(shares) as Answer['weights'] };
  });
}

/** Labels every utterance of a corpus with an exported model. `wer` is the word error rate that the user expects its text to have. */
export async function predictCorpus(
  folder: string,
  manifest: Manifest,
  survey: Survey,
  compute: Compute,
  wer: number,
): Promise<Prediction[]> {
  const { InferenceSession } = await loadRuntime();
  const session = await InferenceSession.create(join(folder, 'model.onnx'), await sessionOptions()).catch(
    () => {
      throw damaged(folder, 'model.onnx');
    },
  );
  const context = {
    ...compute,
    seed: survey.study.seed,
    draws: false,
    tuned: await tunedLayers(folder, manifest),
  };
  const prepared = new Map<Modality, PreparedInput>();
  for (const input of manifest.inputs)
    prepared.set(input.modality, await prepareInput(input, manifest, survey, context));

  const sources = Array.from(prepared.values(), ({ source }) => source);
  const rows = [...survey.corpus.utterances.keys()];
  const answers: Answer[] = [];
  for (let from = 0; from < rows.length; from += BATCH)
    answers.push(...(await runBatch(session, manifest, sources, rows.slice(from, from + BATCH))));
  await session.release();

  const qualityOf = qualityMeter(manifest, survey);
  return answers.map((answer, row) => {
    const observation = observe(survey, row);
    const novelty = Object.fromEntries(
      Array.from(prepared, ([modality, input]) => [modality, input.novelty?.(row)]),
    );
    return {
      id: survey.corpus.utterances[row]!.id,
      label: manifest.classes[argmax(answer.probabilities)]!,
      ...answer,
      knownTerms: finite(prepared.get('text')?.knownTerms?.(row) ?? NaN),
      snr: finite(observation.snr),
      tracked: observation.tracked ?? null,
      unsafe: unsafety(manifest, { ...qualityOf(row, observation), wer, novelty }),
    };
  });
}
