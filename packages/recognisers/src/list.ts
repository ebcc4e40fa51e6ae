import { openEngine } from '@noisegrid/engine';
import type { Listener, Recogniser, SpeechModel } from './recogniser.ts';
import { wav2vec } from './wav2vec.ts';
import { whisper } from './whisper/whisper.ts';

export const RECOGNISERS: Recogniser[] = [whisper, wav2vec];

export const recogniserOf = (model: SpeechModel): Recogniser =>
  RECOGNISERS.find(({ type }) => type === model.type)!;

/** Loads a model's weights. The caller disposes of it. */
export const openListener = async (model: SpeechModel): Promise<Listener> =>
  recogniserOf(model).open(model, await openEngine('onnx', model.device));
