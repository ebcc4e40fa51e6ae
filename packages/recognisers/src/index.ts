export { findRecogniser, type RecogniserSettings } from './find.ts';
export type { Cue, Sound, SpeechModel } from './recogniser.ts';
export { transcribe, transcriptionSeconds } from './transcribe.ts';
export { openListener } from './list.ts';
export { windowsOf } from './windows.ts';
