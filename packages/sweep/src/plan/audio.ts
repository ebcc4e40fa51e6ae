import { concat } from '@noisegrid/corpus';
import { embeddingName } from '@noisegrid/encoders';
import {
  ACOUSTIC_FEATURES,
  ACOUSTIC_SETS,
  denseTable,
  fillRows,
  SNR_CUE,
  type DenseTable,
} from '@noisegrid/features';
import { DRAWS, FIRST_LEVEL } from '../jobs/draws.ts';
import { keyOf } from '../run/store.ts';
import { gather, task, type Get } from '../run/task.ts';
import { audibleClips, measuredSnrs, noiseBeds, noisyInput, snrVariants } from './audio-noise.ts';
import { costs } from './costs.ts';
import type { Context, Inputs } from './inputs.ts';
import type { Encoding } from './pretrained.ts';
import { batches, clipKey, fileSeconds, type NumberedClip } from './clips.ts';
import type { Survey } from './survey.ts';

/** What acoustic features and embeddings share: the noise, and how a batch of clips is named and handed to a job. */
async function planNoise(survey: Survey, levels: number[], seed: number, draws: boolean) {
  const beds = await noiseBeds(survey, seed, draws || levels.some(Number.isFinite));
  const keyFor = (clips: NumberedClip[]): string =>
    keyOf(
      clips.map((clip) => [
        clipKey(survey, clip),
        survey.speech.get(survey.corpus.utterances[clip.utterance]!.recording),
      ]),
      beds.key,
      seed,
    );
  const key = keyFor(audibleClips(survey));
  const { utterances } = survey.corpus;
  const snrsOf = (id: string): number[] => [...new Set(snrVariants(id, levels, seed, draws))];
  return {
    key,
    keyFor,
    snrsOf,
    needs: [beds],
    /** It has a row for each of `snrsOf`. */
    emptyTable: (width: number, cues?: number[]): DenseTable =>
      denseTable(utterances.length, FIRST_LEVEL + levels.length, [width], cues, (at) =>
        snrVariants(utterances[at]!.id, levels, seed, draws),
      ),
    speech: (clips: NumberedClip[]): number =>
      clips.reduce((sum, { utterance }) => sum + survey.audio[utterance]!.seconds, 0),
    input: (clips: NumberedClip[], get: Get) => noisyInput(survey, clips, snrsOf, beds, seed, get),
    common: {
      distinct: levels.length,
      measured: gather(['snr', key, levels], [], () => measuredSnrs(survey, levels)),
    },
  };
}

export async function acousticInputs(
  survey: Survey,
  levels: number[],
  set: keyof typeof ACOUSTIC_SETS,
  { seed, draws }: Context,
): Promise<Inputs> {
  const noise = await planNoise(survey, levels, seed, draws);
  const parts = batches(audibleClips(survey)).map((clips) => {
    const seconds =
      costs.decode(fileSeconds(clips)) +
      costs.acoustic(noise.speech(clips), levels.length + (draws ? DRAWS - 1 : 0));
    return {
      clips,
      step: task('audioFeatures', {
        key: [noise.keyFor(clips), levels, draws],
        seconds,
        needs: noise.needs,
        input: (get) => noise.input(clips, get),
      }),
    };
  });
  const columns = ACOUSTIC_SETS[set];
  const table = gather(
    [set, parts.map(({ step }) => step.key), survey.order],
    parts.map(({ step }) => step),
    async (get) => {
      const own = noise.emptyTable(
        columns.length,
        columns.includes(SNR_CUE) ? [columns.indexOf(SNR_CUE)] : [],
      );
      const kept = ACOUSTIC_FEATURES.map((_, column) => columns.includes(column));
      const isKept = (_: number, at: number): boolean => kept[at % kept.length]!;
      await Promise.all(
        parts.map(async ({ clips, step }) => {
          for (const [at, rows] of (await get(step)).entries())
            fillRows(own, clips[at]!.utterance, set === 'acoustic' ? rows : rows.filter(isKept));
        }),
      );
      return own;
    },
  );
  const description = `statistics of ${set === 'acoustic' ? '25' : `the ${set}`} eGeMAPS-style descriptors`;
  return {
    ...noise.common,
    key: keyOf(noise.key, set),
    about: { description },
    table: () => table,
    width: columns.length + 1,
  };
}

/** Wav2Vec makes 50 frames a second, and its convolutions cost as much as this many of its layers. */
const [FRAME_RATE, CONVOLUTION_LAYERS] = [50, 9];

/** Mixtures in one task: enough to hide the loading of the model. */
const TASK_MIXTURES = 100;

export async function encodedAudioInputs(
  survey: Survey,
  levels: number[],
  encoding: Encoding,
  { seed, ...context }: Context,
): Promise<Inputs> {
  const draws = context.draws && survey.study.training.includes('mixed');
  const noise = await planNoise(survey, levels, seed, draws);
  const { embedding, description, width } = encoding;
  const [name, clips] = [await embeddingName(embedding), audibleClips(survey)];
  const mixtures = clips.reduce((sum, { id }) => sum + noise.snrsOf(id).length, 0) / clips.length;
  const parts = batches(clips, Math.ceil(TASK_MIXTURES / mixtures)).map((own) => {
    const seconds =
      costs.decode(fileSeconds(own)) +
      encoding.seconds(
        noise.speech(own) * mixtures * FRAME_RATE,
        embedding.model.config && embedding.layer + CONVOLUTION_LAYERS,
      );
    const step = task('embedAudio', {
      key: [noise.keyFor(own), levels, draws, name],
      seconds,
      needs: noise.needs,
      input: async (get) => ({ ...(await noise.input(own, get)), embedding }),
    });
    return { clips: own, step: { ...step, ...encoding.needs() } };
  });
  const table = gather(
    [parts.map(({ step }) => step.key), survey.order],
    parts.map(({ step }) => step),
    async (get) => {
      // Only its output tells how wide an ONNX model is.
      let own: DenseTable | undefined;
      await Promise.all(
        parts.map(async ({ clips: some, step }) => {
          for (const [at, vectors] of (await get(step)).entries()) {
            own ??= noise.emptyTable(vectors[0]!.length);
            fillRows(own, some[at]!.utterance, concat(vectors));
          }
        }),
      );
      return own!;
    },
  );
  return {
    ...noise.common,
    key: keyOf(noise.key, name),
    about: { description },
    embedding,
    table: () => table,
    width: width + 1,
  };
}
