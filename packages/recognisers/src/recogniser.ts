import type { Span } from '@noisegrid/corpus';
import type { Precision } from '@noisegrid/encoders';
import type { Device, Engine } from '@noisegrid/engine';

/** A recogniser whose files are on this machine. Plain data, so that it can cross to a worker. */
export interface SpeechModel<Details = unknown> {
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
  /** The `type` of its recogniser. */
  type: string;
  /** A safetensors file, or the index of its shards. */
  weights: string;
  /** What its recogniser read from its small files. */
  details: Details;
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

/** A model's small files. Asking for one that it lacks refuses the model. */
export interface ModelFiles {
  name: string;
  path(file: string): Promise<string>;
  json(file: string): Promise<Record<string, unknown>>;
  /** `cause` follows the model's name. The default fix is to name another model. */
  refuse(cause: string, fix?: string): never;
}

/** A model whose weights are loaded. */
export interface Listener {
  /** The most windows that `hear` takes. */
  batchSize: number;
  /** The cues of each window of up to 30 s, in order and inside it. No window's cues depend on another window. */
  hear(windows: Float32Array[]): Promise<Cue[][]>;
  dispose(): Promise<unknown>;
}

/** One family of models. `Details` is plain data. */
export interface Recogniser<Details = unknown> {
  /** The `model_type` of its config.json. */
  type: string;
  /** Our short names for hub ids. */
  names: Record<string, string>;
  /** The first is the default on a CPU. */
  precisions: Precision[];
  /** Reads all but the weights, and refuses a model or language that it cannot run. */
  describe(files: ModelFiles, language: string): Promise<Details>;
  /** The bytes that a worker needs. */
  memory(details: Details, precision: Precision): number;
  /** Seconds on one core: to load the weights, for each window, and for each second of sound. */
  cost(model: SpeechModel<Details>): { load: number; window: number; second: number };
  open(model: SpeechModel<Details>, engine: Engine): Promise<Listener>;
}
