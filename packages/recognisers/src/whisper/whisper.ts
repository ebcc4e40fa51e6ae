import type { Recogniser } from '../recogniser.ts';
import { BATCH_SIZE, openWhisper } from './listener.ts';
import { POSITIONS, readSettings, type Settings } from './settings.ts';

const encoderWeights = ({ config }: Settings): number => 12 * config.encoder_layers * config.d_model ** 2;

const decoderWeights = ({ config }: Settings): number =>
  16 * config.decoder_layers * config.d_model ** 2 + config.vocab_size * config.d_model;

const allWeights = (settings: Settings): number => encoderWeights(settings) + decoderWeights(settings);

/** At most, for one window: the sound's states, and the keys and values of its text. */
const rowBytes = ({ config }: Settings): number =>
  8 * config.d_model * (POSITIONS + config.decoder_layers * config.max_target_positions);

/** OpenAI's Whisper, and models fine-tuned from it. */
export const whisper: Recogniser<Settings> = {
  type: 'whisper',
  names: {
    'whisper-tiny': 'openai/whisper-tiny',
    'whisper-base': 'openai/whisper-base',
    'whisper-small': 'openai/whisper-small',
  },
  precisions: ['int8', 'float32'],
  describe: readSettings,
  open: openWhisper,

  memory: (settings, precision) =>
    3e8 + (precision === 'int8' ? 8 : 16) * allWeights(settings) + BATCH_SIZE * rowBytes(settings),

  cost({ details, precision }) {
    const slowness = precision === 'int8' ? 0.8 : 1.5;
    return {
      load: 3e-8 * allWeights(details),
      window: slowness * (0.1 + 1.5e-8 * encoderWeights(details)),
      second: slowness * 3e-10 * rowBytes(details),
    };
  },
};
