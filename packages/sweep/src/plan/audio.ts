import { embeddingName } from '@noisegrid/encoders';
import { ACOUSTIC_FEATURES, ACOUSTIC_SETS, denseTable, SNR_CUE } from '@noisegrid/features';
import { FIRST_LEVEL } from '../jobs/draws.ts';
import { keyOf } from '../run/store.ts';
import { gather, task, type Get } from '../run/task.ts';
import { audibleClips, measuredSnrs, noiseBeds, noisyInput, snrVariants } from './audio-noise.ts';
import { costs } from './costs.ts';
import type { Context, Inputs } from './inputs.ts';
import type { Encoding } from './pretrained.ts';
import { batches, clipKey, fileSeconds, type NumberedClip, type Survey } from './survey.ts';

/** What acoustic features and embeddings share: the noise, and how a batch of clips is named and handed to a job. */
async function planNoise(survey: Survey, levels: number[], seed: number, draws: boolean) {
  const beds = await noiseBeds(survey, seed, draws || levels.some(Number.isFinite));
  const keyFor = (clips: NumberedClip[]): string =>
    keyOf(
      clips.map((clip) => [
        clipKey(survey, clip),
        survey.rooms.get(survey.corpus.utterances[clip.utterance]!.recording),
      ]),
      beds.key,
      seed,
    );
  const key = keyFor(audibleClips(survey));
  const snrsOf = (id: string): number[] => snrVariants(id, levels, seed, draws);
  return {
    key,
    keyFor,
    snrsOf,
    needs: [beds],
    variants: FIRST_LEVEL + levels.length,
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
  const { variants, ...noise } = await planNoise(survey, levels, seed, draws);
  const parts = batches(audibleClips(survey)).map((clips) => {
    const seconds =
      costs.decode(fileSeconds(clips)) +
      costs.acoustic(noise.speech(clips), draws ? variants - 2 : levels.length);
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
      const own = denseTable(
        survey.corpus.utterances.length,
        variants,
        [columns.length],
        columns.includes(SNR_CUE) ? [columns.indexOf(SNR_CUE)] : [],
      );
      for (const { clips, step } of parts) {
        for (const [at, rows] of (await get(step)).entries()) {
          for (
            let variant = 0, to = clips[at]!.utterance * variants * columns.length;
            variant < variants;
            variant++
          ) {
            for (const column of columns)
              own.rows.values[to++] = rows[variant * ACOUSTIC_FEATURES.length + column]!;
          }
        }
      }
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
  const { variants, ...noise } = await planNoise(survey, levels, seed, draws);
  const { embedding, description, width } = encoding;
  const [name, clips] = [await embeddingName(embedding), audibleClips(survey)];
  const mixtures = clips.reduce((sum, { id }) => sum + new Set(noise.snrsOf(id)).size, 0) / clips.length;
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
      const { length } = (await get(parts[0]!.step))[0]![0]!;
      const own = denseTable(survey.corpus.utterances.length, variants, [length]);
      for (const part of parts) {
        for (const [at, vectors] of (await get(part.step)).entries())
          vectors.forEach((vector, variant) =>
            own.rows.values.set(vector, (part.clips[at]!.utterance * variants + variant) * length),
          );
      }
      return own;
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
