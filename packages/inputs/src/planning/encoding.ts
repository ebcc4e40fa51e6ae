import { InputError } from '@noisegrid/corpus';
import {
  findModel,
  layerSize,
  type Embedding,
  type Precision,
  type Pretrained,
  type Tuning,
} from '@noisegrid/encoders';
import { openEngine, type Device } from '@noisegrid/engine';
import type { EncoderSettings } from '@noisegrid/study';
import type { Step } from '@noisegrid/tasks';
import type { Survey } from '../survey/survey.ts';
import { settingsOf, type Context } from './features.ts';

/** A study's encoder, with what it takes to run. */
export interface Encoding {
  embedding: Embedding;
  tuning?: Tuning;
  description: string;
  width: number;
  /** Seconds for a task to load so many layers and pass so many tokens or frames through them, by default as `embedding` does. */
  seconds(positions: number, layers?: number, how?: Pick<Embedding, 'device' | 'precision'>): number;
  /** What a task that holds so many layers needs. */
  needs(layers?: number): Pick<Step<unknown>, 'memory' | 'device'>;
}

/** How much faster than one core a GPU is taken to be on inputs of mixed lengths, for estimates. */
const GPU_SPEED = 10;

/** Seconds for one position to pass one weight, on one core of machine A in docs/speed.md. */
const WEIGHT_SECONDS = { float32: 1.1e-11, int8: 5e-12 };

/** Seconds to load one weight. */
const LOAD_SECONDS = 1.5e-8;

/** The layer whose output is used, and how many layers up to it are fine-tuned. */
function layersOf(
  { name, config }: Pretrained,
  modality: 'text' | 'audio',
  settings: EncoderSettings,
): { layer: number; tuned: number } {
  const depth = config?.num_hidden_layers ?? 0;
  const refusal = (cause: string): InputError =>
    new InputError({
      cause: `features.${modality}: ${cause}`,
      fix: config ? `${name} has ${depth} layers.` : 'An ONNX model can only be run as it is.',
    });
  // Wav2Vec's top layers are specialised for spelling words; its middle ones keep more of the voice.
  const layer = settings.layer ?? (modality === 'audio' ? Math.floor(depth / 2) : depth);
  if (layer > depth || (!config && settings.layer !== undefined))
    throw refusal(`there is no layer ${layer}.`);
  const tuned = settings.tune === 'all' ? layer : (settings.tune ?? 0);
  const canTune = modality === 'text' && config;
  if (tuned > layer || (settings.tune && !canTune))
    throw refusal(`${settings.tune} layers of this model cannot be fine-tuned.`);
  return { layer, tuned };
}

function tuningOf(settings: EncoderSettings, layer: number, tuned: number): Tuning | undefined {
  if (tuned === 0) return undefined;
  const { epochs = 3, rate = tuned > 4 ? 5e-5 : 2e-4 } = settings;
  return { from: layer - tuned, to: layer, epochs, rate };
}

function precisionOf(
  { name, config }: Pretrained,
  { precision }: EncoderSettings,
  device: Device,
): Precision {
  if (!config && precision === 'int8')
    throw new InputError({
      cause: `${name} is an ONNX model, which can only be run as it is.`,
      fix: 'Leave out its precision.',
    });
  return precision ?? (config && device === 'cpu' ? 'int8' : 'float32');
}

export async function encodingOf(
  survey: Survey,
  modality: 'text' | 'audio',
  context: Context,
): Promise<Encoding> {
  await openEngine('onnx', context.device);
  const settings = settingsOf(survey, modality);
  const model = await findModel(settings.model, modality, survey.study.folder, context.scheduler.downloads);
  survey.models[model.name] = model.revision;
  const { config } = model;
  const { layer, tuned } = layersOf(model, modality, settings);
  const precision = precisionOf(model, settings, context.device);
  // The runtime has no 8-bit products for a GPU.
  const device = precision === 'int8' ? 'cpu' : context.device;
  const embedding = { model, device, layer, precision };
  const source = config ? `layer ${layer} of ${model.name} in ${precision}` : model.name;
  const tunedNote = tuned > 0 ? `, whose top ${tuned} layers were fine-tuned in each fold` : '';
  const layerWeights = config ? layerSize(config) : model.bytes / 8;
  return {
    embedding,
    tuning: tuningOf(settings, layer, tuned),
    description: `the mean output of ${source}${tunedNote}`,
    width: config?.hidden_size ?? 768,
    seconds(positions, layers = config ? layer : 1, how = embedding) {
      if (positions === 0) return 0;
      const passing = positions * WEIGHT_SECONDS[how.precision ?? 'float32'];
      return layers * layerWeights * (how.device === 'gpu' ? passing / GPU_SPEED : passing + LOAD_SECONDS);
    },
    needs: (layers = config ? layer : 2) => ({ device, memory: 3e8 + 10 * layers * layerWeights }),
  };
}
