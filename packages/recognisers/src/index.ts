import type { DownloadOptions } from '@noisegrid/encoders';
import type { Device } from '@noisegrid/engine';
import type { Cue, Precision, Sound, SpeechModel } from './recogniser.ts';

export type { Cue, Precision, Sound, SpeechModel } from './recogniser.ts';

export async function findRecogniser(
  _settings: { model: string; language?: string; precision?: Precision },
  _options: { folder: string; device: Device; downloads?: DownloadOptions },
): Promise<SpeechModel> {
  throw new Error('No recogniser is built in yet.');
}

export async function transcribe(_model: SpeechModel, _sounds: Sound[]): Promise<Cue[][][]> {
  throw new Error('No recogniser is built in yet.');
}

export function transcriptionSeconds(_model: SpeechModel, _seconds: number[], _mixtures: number): number {
  throw new Error('No recogniser is built in yet.');
}
