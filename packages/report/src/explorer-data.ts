import type { AxisName, Levels, RunSummary } from '@noisegrid/metrics';

/** Scores are packed as whole numbers of this size. */
export const SCORE_UNIT = 1e-4;

/** Where each of a result's planes starts, counting in cells: macro-F1 and its interval, accuracy, each class's F1, then the confusion. */
export const PLANES = {
  macroF1: 0,
  low: 1,
  high: 2,
  accuracy: 3,
  f1: 4,
  confusion: (classes: number): number => 4 + classes,
};

/** What the page's explorer draws. */
export interface ExplorerData {
  levels: Levels;
  classes: string[];
  /** The majority-class baseline of each plane before the confusion. */
  baselines: number[];
  /** `at` is where the result's planes start in the unpacked numbers. */
  results: { model: string; training: string; axes: AxisName[]; at: number }[];
  /** For each training, where its two planes start: the best model's place among that training's results, and how many tie with it. */
  best: Record<string, number>;
  floors: { label: string; value: number }[];
  /** The study's own choice among `floors`. */
  floor: number;
  /** The corpus's own noise: each recogniser's WER, and the SNR of the audio that it was given. */
  recognisers: RunSummary['recognisers'];
  /** Int32 differences between neighbours, gzipped, in base64. */
  packed: string;
}
