import { join } from 'node:path';
import { formatCsv, InputError, quoteSome, type Modality } from '@noisegrid/corpus';
import { loadRuntime, sessionOptions } from '@noisegrid/engine';
import { tfidf, widthOf } from '@noisegrid/features';
import { argmax } from '@noisegrid/metrics';
import { inputBuffers, rowOf, scalerOf, writeExample, type Source } from '@noisegrid/models';
import { measuredSnr, type FaceLevel } from '@noisegrid/noise';
import * as core from '@noisegrid/sweep';
import type { Manifest } from './format.ts';
import { unsafety } from './safety.ts';

/** One utterance's label, with the quality of its input. Null is unknown. */
export interface Prediction {
  id: string;
  label: string;
  /** In the order of the model's classes. */
  probabilities: number[];
  /** The share of its words and word pairs that the model knows. */
  knownTerms: number | null;
  /** Of its recording's speech over its own noise floor, in dB. */
  snr: number | null;
  tracked: FaceLevel | null;
  /** From adaptive fusion: each modality's share of the weight. */
  weights?: Partial<Record<Modality, number>>;
  /** Why it lies outside the safe region, if it does. */
  unsafe?: string;
}

const ROWS = 512;

/** The model's own scaling on a new corpus's clean features. */
async function sourceFor(
  { modality, columns, scaling, terms }: Manifest['inputs'][number],
  manifest: Manifest,
  survey: core.Survey,
  context: core.Context,
) {
  const refuse = (cause: string): never => {
    throw new InputError({
      cause: `The model needs ${modality} ${cause}`,
      fix: 'Give the study the same kinds of input as the one that the model was trained on.',
    });
  };
  if (!survey.order.some((at) => core.isGiven(survey, modality, at))) refuse('input, which no row has.');
  const inputs = await core.inputsOf(survey, modality, { wer: [], snr: [], face: [] }, context);
  if (inputs.names?.join() !== columns?.join())
    refuse(
      columns
        ? `features that are ready-made, with the columns ${quoteSome(columns)}.`
        : 'input that is not ready-made.',
    );
  if (inputs.embedding?.model.revision !== manifest.revisions[modality])
    refuse(`features from revision ${manifest.revisions[modality]} of its encoder.`);
  context.scheduler.expect([inputs.table(0)]);
  const [table] = await context.scheduler.all([inputs.table(0)]);
  const { rows } = table!;
  if (rows.kind === 'dense' && rows.parts.join() !== scaling.parts.map(({ width }) => width).join())
    refuse(`features ${scaling.mean.length} wide, not ${widthOf(rows)}.`);
  const numbers = new Map(
    (inputs.dictionary ? await context.scheduler.get(inputs.dictionary(0)) : []).map((term, at) => [
      term,
      at,
    ]),
  );
  const vocabulary = scaling.vocabulary && {
    ...scaling.vocabulary,
    terms: terms!.map((term) => numbers.get(term) ?? -1),
  };
  const source: Source = { table: table!, variants: [0], scaler: scalerOf(rows, { ...scaling, vocabulary }) };
  const words = rows.kind === 'terms' ? tfidf(rows, vocabulary!) : undefined;
  return {
    source,
    knownTerms: words && ((at: number): number => words.values[words.weigh(rowOf(source, at, 0)) - 1]!),
  };
}

/** Labels every utterance of a corpus with an exported model. `wer` is the word error rate that the user expects its text to have. */
export async function predictCorpus(
  folder: string,
  manifest: Manifest,
  survey: core.Survey,
  machinery: core.Machinery,
  wer: number,
): Promise<Prediction[]> {
  const { features, inputs, classes } = manifest;
  const isTuned =
    typeof features.text === 'object' &&
    features.text.tune &&
    inputs.some(({ modality, columns }) => modality === 'text' && !columns);
  const tuned = isTuned
    ? await core.loadTask<core.Context['tuned']>(join(folder, 'tuned.cbor.gz'))
    : undefined;
  const { InferenceSession, Tensor } = await loadRuntime();
  const session = await InferenceSession.create(join(folder, 'model.onnx'), await sessionOptions()).catch(
    () => undefined,
  );
  if (!session || (isTuned && !tuned))
    throw new InputError({
      file: folder,
      cause: `its ${session ? 'tuned.cbor.gz' : 'model.onnx'} is missing or damaged.`,
      fix: 'Export the model again.',
    });
  const prepared = [];
  for (const input of inputs)
    prepared.push(
      await sourceFor(input, manifest, survey, {
        ...machinery,
        seed: survey.study.seed,
        draws: false,
        tuned,
      }),
    );
  const [sources, knownTerms] = [
    prepared.map(({ source }) => source),
    prepared.find((each) => each.knownTerms)?.knownTerms,
  ];

  const { utterances, vectors } = survey.corpus;
  const predictions: Prediction[] = [];
  for (let from = 0; from < utterances.length; from += ROWS) {
    const count = Math.min(ROWS, utterances.length - from);
    const buffers = inputBuffers(sources, count);
    for (let slot = 0; slot < count; slot++)
      writeExample(sources, { utterance: from + slot, copy: 0 }, buffers, slot);
    const outputs = await session.run(
      Object.fromEntries(
        session.inputNames.map((name, at) => [
          name,
          new Tensor('float32', buffers[at]!, [count, buffers[at]!.length / count]),
        ]),
      ),
    );
    for (let slot = 0, at = from; slot < count; slot++, at++) {
      const probabilities = [
        ...(outputs.probabilities!.data as Float32Array).subarray(
          slot * classes.length,
          (slot + 1) * classes.length,
        ),
      ];
      const weights = inputs.flatMap(({ modality }) =>
        outputs[`${modality}_weight`]
          ? [[modality, outputs[`${modality}_weight`]!.data[slot] as number] as const]
          : [],
      );
      const total = weights.reduce((sum, [, weight]) => sum + weight, 0);
      const { missing, tracked, face } = core.observe(survey, at);
      const [room, floor] = [survey.rooms.get(utterances[at]!.recording), survey.audio[at]?.powers?.floor];
      const snr =
        room && floor !== undefined
          ? measuredSnr({ active: room.active, floor: Number.isNaN(floor) ? room.floor : floor })
          : NaN;
      // Pooled faces all count as the speaker's, and ready-made audio features have only their clean level.
      const quality = {
        wer,
        missing,
        snr: vectors.audio ? Infinity : snr,
        tracked: tracked ?? { speaker: Number(face === 'one' || face === 'both'), listener: 0 },
      };
      predictions.push({
        id: utterances[at]!.id,
        label: classes[argmax(probabilities)]!,
        probabilities,
        knownTerms: core.finite(knownTerms?.(at) ?? NaN),
        snr: core.finite(snr),
        tracked: tracked ?? null,
        weights:
          weights.length > 0
            ? Object.fromEntries(weights.map(([modality, weight]) => [modality, weight / total || 0]))
            : undefined,
        unsafe: unsafety(manifest.safe, quality),
      });
    }
  }
  await session.release();
  return predictions;
}

export function predictionsCsv({ classes }: Manifest, predictions: Prediction[]): string {
  const weighed = Object.keys(predictions[0]?.weights ?? {});
  return formatCsv([
    [
      'id',
      'predicted',
      ...classes.map((name) => `p_${name}`),
      'known_terms',
      'snr',
      'speaker_tracked',
      'listener_tracked',
      ...weighed.map((modality) => `weight_${modality}`),
      'safe',
      'why_not',
    ],
    ...predictions.map(({ id, label, probabilities, knownTerms, snr, tracked, weights = {}, unsafe }) => [
      ...[id, label],
      ...[
        ...probabilities,
        knownTerms,
        snr,
        tracked?.speaker ?? null,
        tracked?.listener ?? null,
        ...Object.values(weights),
      ].map(core.decimal),
      ...[Number(!unsafe), unsafe],
    ]),
  ]);
}
