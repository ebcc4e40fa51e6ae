import type { Span } from '@noisegrid/corpus';
import type { Device } from '@noisegrid/engine';

export type Precision = 'int8' | 'float32';

/** A recogniser whose files are on this machine. Plain data, so that it can cross to a worker. */
export interface SpeechModel {
  name: string;
  /** The hub's commit, or a hash of the local files. */
  revision: string;
  /** Stands for all that its words depend on, except the sound. */
  key: string;
  language: string;
  precision: Precision;
  device: Device;
  /** The bytes that a worker needs to run it. */
  memory: number;
}

/** A clip, or up to about five minutes of a recording, at 16 kHz. */
export interface Sound {
  /** The sound without added noise. It alone decides where a long sound is cut. */
  guide: Float32Array;
  /** What is heard at each level, each as long as `guide`. */
  mixtures: Float32Array[];
}

/** A segment or a word, in seconds from the start of its sound. */
export interface Cue {
  text: string;
  span: Span;
}
