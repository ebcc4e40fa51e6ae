import { InputError } from '@noisegrid/corpus';
import { findModel, layerSize, type Embedding, type Tuning } from '@noisegrid/encoders';
import { openEngine, type Device } from '@noisegrid/engine';
import type { Step } from '../run/task.ts';
import type { EncoderSettings } from '../study/schema.ts';
import { FLOP } from './costs.ts';
import type { Context } from './inputs.ts';
import type { Survey } from './survey.ts';

/** A study's encoder, with what it takes to run. */
export interface Encoding {
  embedding: Embedding;
  tuning?: Tuning;
  description: string;
  width: number;
  /** Seconds for so many tokens or frames to pass through so many layers, by default on the run's device. */
  seconds(positions: number, layers?: number, on?: Device): number;
  /** What a task that holds so many layers needs. */
  needs(layers?: number): Pick<Step<unknown>, 'memory' | 'device'>;
}

/** How much faster than one core a GPU is taken to be on inputs of mixed lengths, for estimates. */
const GPU_SPEED = 10;

export async function encodingOf(
  survey: Survey,
  modality: 'text' | 'audio',
  settings: EncoderSettings,
  { device, scheduler }: Context,
): Promise<Encoding> {
  await openEngine('onnx', device);
  const model = await findModel(settings.model, modality, survey.study.folder, scheduler.downloads);
  survey.models[model.name] = model.revision;
  const { config } = model;
  const depth = config?.num_hidden_layers ?? 0;
  const refuse = (cause: string): never => {
    throw new InputError({
      cause: `features.${modality}: ${cause}`,
      fix: config ? `${model.name} has ${depth} layers.` : 'An ONNX model can only be run as it is.',
    });
  };
  // Wav2Vec's top layers are specialised for spelling words; its middle ones keep more of the voice.
  const layer = settings.layer ?? (modality === 'audio' ? depth >> 1 : depth);
  if (layer > depth || (!config && settings.layer !== undefined)) refuse(`there is no layer ${layer}.`);
  const top = settings.tune === 'all' ? layer : (settings.tune ?? 0);
  if (top > layer || (settings.tune && (modality === 'audio' || !config)))
    refuse(`${settings.tune} layers of this model cannot be fine-tuned.`);

  const perLayer = config ? layerSize(config) : model.bytes / 8;
  const tuning =
    top > 0
      ? {
          from: layer - top,
          to: layer,
          epochs: settings.epochs ?? 3,
          rate: settings.rate ?? (top > 4 ? 5e-5 : 2e-4),
        }
      : undefined;
  return {
    embedding: { model, device, layer },
    tuning,
    description: `the mean output of ${config ? `layer ${layer} of ` : ''}${model.name}${tuning ? `, whose top ${top} layers were fine-tuned in each fold` : ''}`,
    width: config?.hidden_size ?? 768,
    seconds: (positions, layers = config ? layer : 1, on = device) =>
      (positions * layers * 2 * perLayer * 0.6 * FLOP) / (on === 'gpu' ? GPU_SPEED : 1),
    needs: (layers = config ? layer : 2) => ({ device, memory: 3e8 + 10 * layers * perLayer }),
  };
}
