import { SAMPLE_RATE } from '@noisegrid/corpus';
import {
  Checkpoint,
  frameEncoder,
  layerSize,
  parseConfig,
  standardised,
  type Config,
} from '@noisegrid/encoders';
import { z } from 'zod';
import type { Cue, Recogniser } from './recogniser.ts';

interface Details {
  config: Config;
  normalise: boolean;
  /** What each output of the head writes: a letter, a space between words, or nothing. */
  letters: string[];
}

const weightCount = ({ config }: Details): number => config.num_hidden_layers * layerSize(config);

/** Greedy CTC: a run of one output writes it once. A word lasts from its first letter's frame to the end of its last one's. */
export function wordsOf(outputs: number[], letters: string[], frameSeconds: number): Cue[] {
  const words: Cue[] = [];
  let word: Cue | undefined;
  for (const [frame, output] of outputs.entries()) {
    const letter = letters[output];
    if (letter === ' ') word = undefined;
    if (!letter || letter === ' ') continue;
    if (!word) {
      word = { text: '', span: { start: frame * frameSeconds, end: 0 } };
      words.push(word);
    }
    if (output !== outputs[frame - 1]) word.text += letter;
    word.span.end = (frame + 1) * frameSeconds;
  }
  return words;
}

function likeliestOutputs(scores: Float32Array, width: number): number[] {
  return Array.from({ length: scores.length / width }, (_, frame) => {
    const row = scores.subarray(frame * width, (frame + 1) * width);
    return row.indexOf(row.reduce((best, score) => Math.max(best, score)));
  });
}

/** Wav2Vec 2.0 with the CTC head that it was fine-tuned with. */
export const wav2vec: Recogniser<Details> = {
  type: 'wav2vec2',
  names: { wav2vec: 'facebook/wav2vec2-base-960h' },
  precisions: ['float32'],

  async describe(files, language) {
    const given = await files.json('config.json');
    const config = parseConfig(given) ?? files.refuse('is a kind of Wav2Vec that cannot be run.');
    if (!String(given.architectures).includes('ForCTC')) files.refuse('has no CTC head.');
    if (language !== 'en' && files.name.startsWith('facebook/wav2vec2-base-960h'))
      files.refuse(
        `knows only English, not "${language}".`,
        'Name whisper-base, or a model of that language.',
      );
    const vocabulary =
      z.record(z.string(), z.int().nonnegative()).safeParse(await files.json('vocab.json')).data ??
      files.refuse('has a vocab.json that is not one list of letters.');
    const letters: string[] = [];
    for (const [token, output] of Object.entries(vocabulary)) {
      const isSilent = output === (config.pad_token_id ?? 0) || /^(<.+>|\[.+\])$/.test(token);
      letters[output] = isSilent ? '' : token.replace('|', ' ');
    }
    const { do_normalize: normalise } = await files.json('preprocessor_config.json');
    return {
      config: { ...config, fusedAttention: true },
      normalise: normalise !== false,
      letters: Array.from(letters, (letter) => letter ?? ''),
    };
  },

  memory: (details) => 1e9 + 14 * weightCount(details),

  cost: ({ details }) => ({
    load: 1.5e-8 * weightCount(details),
    window: 0.02,
    second: 0.035 + 7e-10 * weightCount(details),
  }),

  async open({ weights, precision, details: { config, normalise, letters } }, engine) {
    const checkpoint = new Checkpoint(weights);
    const options = { layer: config.num_hidden_layers, precision, head: 'lm_head' };
    const encoder = await frameEncoder(engine, checkpoint, config, options).finally(() => checkpoint.close());
    const frameSeconds = config.conv_stride.reduce((product, stride) => product * stride) / SAMPLE_RATE;
    async function hear(window: Float32Array): Promise<Cue[]> {
      const frames = encoder.framesIn(window);
      if (frames < 1) return [];
      const scores = await encoder.run([normalise ? standardised(window) : window]);
      return wordsOf(likeliestOutputs(scores, scores.length / frames), letters, frameSeconds);
    }
    return { batchSize: 1, hear: async ([window]) => [await hear(window!)], dispose: encoder.dispose };
  },
};
