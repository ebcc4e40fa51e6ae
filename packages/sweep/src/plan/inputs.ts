import type { FeatureTable } from '@noisegrid/features';
import type { Step } from '../run/task.ts';

/** One modality's features for one seed. */
export interface Inputs {
  /** Stands for the features of any one level or draw, so it does not depend on the grid. */
  key: string;
  /** For the methods paragraph. */
  about: { description: string; readyMade?: boolean };
  /** Rows follow `corpus.utterances`. */
  table: Step<FeatureTable>;
  /** About how wide the network's input will be, and how many distinct inputs an utterance has over the axis. */
  width: number;
  distinct: number;
  /** The noise that each level really has; NaN where that is unknown. */
  measured: Step<number[]>;
}
