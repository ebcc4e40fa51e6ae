import type { Device, EngineName } from '@noisegrid/engine';
import type { FeatureTable } from '@noisegrid/features';
import type { Embedding, Tensors } from '@noisegrid/encoders';
import type { Fold } from '@noisegrid/models';
import type { Scheduler } from '../run/scheduler.ts';
import type { Step } from '../run/task.ts';
import type { Design } from './design.ts';

/** What computes a study. */
export interface Machinery {
  scheduler: Scheduler;
  engine: EngineName;
  device: Device;
}

/** What one seed's features are planned with. */
export interface Context extends Machinery {
  seed: number;
  /** Whether training draws are made. Pretrained encoders make them only if the study trains `mixed`. */
  draws: boolean;
  /** The fine-tuned layers of an exported model, in place of training. */
  tuned?: { name: string; tensors: Tensors };
  /** Absent where nothing is trained, as in prediction. */
  training?: { design: Design; folds: (Fold & { key: string })[] };
}

/** One modality's features for one seed. */
export interface Inputs {
  /** Stands for the features of any one level or draw, so it does not depend on the grid. */
  key: string;
  /** For the methods paragraph. */
  about: { description: string; readyMade?: boolean };
  /** Rows follow `corpus.utterances`. Folds differ only where something was learned from their training groups. */
  table(fold: number): Step<FeatureTable>;
  /** About how wide the network's input will be, and how many distinct inputs an utterance has over the axis. */
  width: number;
  distinct: number;
  /** The noise that each level really has; NaN where that is unknown. */
  measured: Step<number[]>;
  /** Of ready-made features: their columns. */
  names?: string[];
  /** Of TF-IDF: the term that each number stands for. */
  dictionary?: (fold: number) => Step<string[]>;
  /** Of a pretrained encoder, with the fine-tuned layers of each fold if there are any. */
  embedding?: Embedding;
  tuned?(fold: number): Step<Tensors>;
}
