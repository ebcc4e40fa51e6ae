import { InputError, type Modality } from '@noisegrid/corpus';
import type { Embedding, Tensors } from '@noisegrid/encoders';
import type { Device, EngineName } from '@noisegrid/engine';
import type { FeatureTable } from '@noisegrid/features';
import type { Fold } from '@noisegrid/models';
import type { EncoderSettings, Grid } from '@noisegrid/study';
import type { Job, Scheduler, Step } from '@noisegrid/tasks';
import type { Survey } from '../survey/survey.ts';
import type { SignalPlan } from './signals.ts';
import type { SoundPlan } from './sounds.ts';

/** What computes a study. */
export interface Compute {
  scheduler: Scheduler;
  engine: EngineName;
  device: Device;
}

/** A fold, with a key for who is in it and how they are labelled. */
export type KeyedFold = Fold & { key: string };

/** Variants that follow those of the levels, in this order. Text has the corpus's own recognisers before them. */
export interface Extras {
  otherErrors?: { kind: 'paper'; levels: number[] };
  /** Each utterance's words, as a built-in recogniser heard them at one SNR. */
  heard: Step<string[][]>[];
  /** The sounds of conditions, each with a variant for each of its SNRs. */
  sounds: SoundPlan[];
  /** For each condition with a camera, the steps that give some utterances a row of face features each. */
  cameras: { utterances: number[]; step: Step<{ features: Float32Array[] }> }[][];
}

/** What one seed's features are planned with. */
export interface Context extends Compute {
  seed: number;
  /** Whether training draws are made. Pretrained encoders make them only if the study trains `mixed`. */
  draws: boolean;
  extras?: Extras;
  /** The fine-tuned layers of an exported model, in place of training. */
  tuned?: { name: string; tensors: Tensors };
  /** Absent where nothing is trained, as in prediction. */
  training?: { folds: KeyedFold[]; labels: Int32Array; classes: number };
}

/** One modality's features for one seed. */
export interface Inputs {
  /** Stands for the features of any one level or draw, so it does not depend on the grid. */
  key: string;
  /** Stands for the clean features alone, whatever noise is tested. */
  cleanKey: string;
  /** For the methods paragraph. */
  about: { description: string; readyMade?: boolean; precision?: EncoderSettings['precision'] };
  /** Rows follow `corpus.utterances`. Folds differ only where something was learned from their training groups. */
  table: (fold: number) => Step<FeatureTable>;
  /** What the features are made from, in the same variants. */
  signals: SignalPlan;
  /** About how wide a network's input will be. */
  width: number;
  /** About how many distinct inputs an utterance has over the axis. */
  distinct: number;
  /** The noise that each level really has; NaN where that is unknown. */
  measured: Step<number[]>;
  /** Of ready-made features: their columns. */
  names?: string[];
  /** Of TF-IDF: the term that each number stands for. */
  dictionary?: (fold: number) => Step<string[]>;
  /** Of a pretrained encoder, with the fine-tuned layers of each fold if there are any. */
  embedding?: Embedding;
  tuned?: (fold: number) => Step<Tensors>;
}

/** A way to turn each utterance's noisy signal into a vector. `test/conformance.test.ts` holds every member to the same rules. */
export interface Features {
  name: string;
  modality: Modality;
  isChosen(survey: Survey): boolean;
  /** The jobs that are its own, for the workers. */
  jobs: Job[];
  plan(survey: Survey, grid: Grid, context: Context): Inputs | Promise<Inputs>;
}

/** The study's choice of text or audio features, in its long form. */
export function settingsOf({ study }: Survey, modality: 'text' | 'audio'): EncoderSettings {
  const given = study.features[modality];
  return typeof given === 'string' ? { model: given } : given;
}

/** Whether a study names these built-in features. They take none of an encoder's settings. */
export function namesBuiltIn(survey: Survey, modality: 'text' | 'audio', name: string): boolean {
  const { model, ...others } = settingsOf(survey, modality);
  if (model !== name) return false;
  if (Object.keys(others).length === 0) return true;
  throw new InputError({
    cause: `features.${modality}: ${model} has no layers to choose or fine-tune.`,
    fix: 'Name a pretrained model.',
  });
}
