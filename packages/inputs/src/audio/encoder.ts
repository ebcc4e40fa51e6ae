import { concat } from '@noisegrid/corpus';
import { cacheOf, embedClips, embeddingName, type Embedding } from '@noisegrid/encoders';
import { mix } from '@noisegrid/noise';
import type { Job } from '@noisegrid/tasks';
import { encodingOf } from '../planning/encoding.ts';
import type { Features } from '../planning/features.ts';
import { mixturesIn, type AudioInput } from './mixtures.ts';
import { audioTable } from './table.ts';

/** Wav2Vec makes this many frames a second. */
const FRAME_RATE = 50;

/** Its convolutions cost as much as this many of its layers. */
const CONVOLUTION_LAYERS = 9;

/** Decibels between the levels of the default axis. An encoder pays in full for every level. */
export const ENCODER_SNR_STEP = 5;

/** Mixtures in one task: enough to hide the loading of the model. */
const TASK_MIXTURES = 100;

const embedAudioJob = {
  name: 'embedAudio',
  stage: 'audio embeddings',
  async run({ embedding, ...input }: AudioInput & { embedding: Embedding }): Promise<Float32Array[]> {
    const byClip: Float32Array[][] = [];
    for await (const [place, { speech, noise, gains }] of mixturesIn(input))
      byClip[place] = [...(byClip[place] ?? []), ...gains.map((gain) => mix(speech, noise, gain))];
    const vectors = await embedClips(embedding, byClip.flat());
    return byClip.map(({ length }) => concat(vectors.splice(0, length)));
  },
} satisfies Job;

/** Any name that is not built in is a pretrained model's. */
export const audioEncoderFeatures: Features = {
  name: 'audio encoder',
  modality: 'audio',
  isChosen: () => true,
  jobs: [embedAudioJob],
  async plan(survey, grid, context) {
    const encoding = await encodingOf(survey, 'audio', context);
    const { embedding, description, width } = encoding;
    const layers = embedding.model.config && embedding.layer + CONVOLUTION_LAYERS;
    const inputs = await audioTable(survey, grid.snr, context, {
      job: embedAudioJob,
      extra: { embedding },
      name: await embeddingName(embedding),
      cache: await cacheOf(embedding),
      drawStep: ENCODER_SNR_STEP,
      draws: context.draws && survey.study.training.includes('mixed'),
      batchSize: (mixtures) => Math.ceil(TASK_MIXTURES / mixtures),
      cost: (seconds, mixtures) => ({
        seconds: encoding.seconds(seconds * mixtures * FRAME_RATE, layers),
        ...encoding.needs(),
      }),
    });
    return { ...inputs, about: { description, precision: embedding.precision }, embedding, width: width + 1 };
  },
};
