import type { Interval } from './jackknife.ts';
import type { Surface } from './surface.ts';

/** A number as JSON can hold it. */
export const finite = (value: number): number | null => (Number.isFinite(value) ? value : null);

export const AXES = ['wer', 'snr', 'face'] as const;
export type AxisName = (typeof AXES)[number];

/** The levels of a finished sweep, cleanest first. An axis that no model reads is empty. */
export interface Levels {
  wer: { level: number; measured: number | null }[];
  /** A level of null is no added noise. `measured` is null where it is unknown or infinite. */
  snr: { level: number | null; measured: number | null }[];
  face: { level: string; speaker: number; listener: number }[];
}

/** One model under one way of training. Its cells cover `axes`, the last of which varies fastest. */
export interface ModelResult {
  model: string;
  training: string;
  axes: AxisName[];
  surface: Surface;
}

export type Named = Pick<ModelResult, 'model' | 'training'>;

export const isSameModel = (a: Named, b: Named): boolean => a.model === b.model && a.training === b.training;

/** One model on one bin's utterances. Its surface has only `cells`, and a replicate for every group of the corpus. */
export interface BinResult extends ModelResult, Pick<Bin, 'column' | 'value'> {
  cells: number[];
  /** How many groups have such utterances. */
  groups: number;
  /** The same for everyone else, in the cleanest cell. */
  rest?: { surface: Surface; groups: number };
}

/** One model under one way of training, off the grid. Its cells are some of the run's points, by their numbers. */
export interface PointResult extends Omit<ModelResult, 'axes'> {
  points: number[];
}

/** A condition, or one of the corpus's own recognisers, at one SNR. Null is no added noise, or unknown. */
export interface ConditionLevel {
  name: string;
  point: number;
  snr: number | null;
  measuredWer: number | null;
  /** Before any device, and counting reverberation as speech. */
  measuredSnr: number | null;
  /** The share of the time for which the faces are tracked. */
  tracked: number | null;
  /** Its words are a recogniser's, from sound with nothing but added noise. */
  isOnPlane: boolean;
  /** The axes of the modalities that it does not leave as they are. */
  changes: AxisName[];
}

/** A level's place on each axis. */
export type Position = Record<AxisName, number>;

export const CLEANEST: Position = { wer: 0, snr: 0, face: 0 };

type Sizes = Record<AxisName, { length: number }>;

/** The cell of a model that reads `axes`. It ignores the other axes. */
export const cellAt = (levels: Sizes, axes: AxisName[], position: Position): number =>
  axes.reduce((cell, axis) => cell * levels[axis].length + position[axis], 0);

export const cellCount = (levels: Sizes, axes: readonly AxisName[]): number =>
  axes.reduce((count, axis) => count * levels[axis].length, 1);

/** The position of a cell, with 0 on the axes that the model does not read. `axes` are in the order of AXES. */
export function positionOf(levels: Sizes, axes: AxisName[], cell: number): Position {
  const faces = axes.includes('face') ? levels.face.length : 1;
  const snrs = axes.includes('snr') ? levels.snr.length : 1;
  return { wer: Math.floor(cell / faces / snrs), snr: Math.floor(cell / faces) % snrs, face: cell % faces };
}

/** The cleanest cell, and those that have noise on only one axis. */
export function lineCells(levels: Sizes, axes: AxisName[]): number[] {
  const cells = axes.flatMap((axis) =>
    Array.from({ length: levels[axis].length }, (_, place) =>
      cellAt(levels, axes, { ...CLEANEST, [axis]: place }),
    ),
  );
  return [...new Set([0, ...cells])];
}

export interface NamedScore {
  model: string;
  training: string;
  score: Interval;
}

/** The utterances with one value of a column that splits the scores, and each model's macro-F1 on them in the cleanest cell. */
export interface Bin {
  column: string;
  value: string;
  utterances: number;
  groups: number;
  classSizes: Record<string, number>;
  /** Too small for its scores to mean much. */
  tooSmall: boolean;
  /** The WER of each real recogniser on them, with no added noise. */
  wers?: { name: string; wer: number | null }[];
  scores: NamedScore[];
}

/** The settings that readers of a run use; the record holds the rest of the study too. */
export interface StudyRecord {
  noise: { audio: string; text?: string; normalise: boolean };
  folds: { grouped: boolean };
  fit: { epochs: number; patience: number; batch: number; recipe?: string };
  seed: number;
  repeats: number;
  tolerance: number;
  floor?: number;
  /** The class by whose F1 the limits go, in place of macro-F1. */
  target?: string;
  within?: string;
  /** The user's own models, by name. */
  external?: Record<string, { reads: string; trains: boolean }>;
}

/** Where an output comes from. */
export interface Origin {
  /** The name of the study's file. */
  study: string;
  date: string;
  /** Hashes that change with the corpus as it is read and measured, and with anything behind a sweep's numbers. */
  corpus: string;
  results?: string;
  /** Says so, once a newer output in its folder has shown that it is out of date. */
  stale?: string;
}

/** The contents of `summary.json`, less the findings and the analysis, which are derived from the counts. */
export interface RunSummary {
  format: number;
  /** Absent in format 1. */
  origin?: Origin;
  /** The study file with its defaults and flags filled in, less what may name someone. */
  study: StudyRecord;
  /** SHA-256 by path from the study file. */
  inputs: Record<string, string>;
  versions: Record<string, string>;
  corpus: {
    utterances: number;
    groups: number;
    classes: string[];
    classSizes: number[];
    groupClassSizes: number[][];
    synthetic: boolean;
  };
  /** For each modality in use. `withinSpeakers` is the share of the folds that standardised it within each speaker. */
  /** The SNR axis is an audio encoder's default one. */
  hasWideSnrSteps?: true;
  features: Record<
    string,
    { description: string; readyMade?: boolean; precision?: 'int8' | 'float32'; withinSpeakers?: number }
  >;
  folds: number;
  levels: Levels;
  notices: string[];
  /** Each recogniser's WER, and the macro-F1 of the models on its output. `snr` is that of the audio it heard; null for no added noise. */
  recognisers: { name: string; snr: number | null; wer: number; scores: NamedScore[] }[];
  /** These three are absent in format 1. `otherErrors` is a second kind of word errors, scored with the other axes clean. */
  conditions?: ConditionLevel[];
  otherErrors?: { kind: string; levels: { wer: number; point: number }[] };
  pointModels?: (Omit<PointResult, 'surface'> & { tasks: string[][] })[];
  /** For each fusion that weighs its modalities: the mean weight of the modality of each axis, at each of its levels. */
  weights: { model: string; training: string; axes: Partial<Record<AxisName, number[]>> }[];
  /** Only in format 1: the folder that the study's paths start from, relative to the run folder. */
  studyFolder?: string;
  /** Each unit of the counts: its group's number, and its value in each column of `splits`. */
  units: { group: number; values: string[] }[];
  splits: string[];
  bins: Bin[];
  /** `tasks` names, for each repeat, the files in the run's task folder whose counts add up to the result. */
  models: (Omit<ModelResult, 'surface'> & { tasks: string[][] })[];
  /** Seconds on the clock, and worker seconds by stage. Reused tasks took none. */
  timing: {
    seconds: number;
    workers: number;
    stages: Record<string, number>;
    tasksRun: number;
    tasksReused: number;
    peakMemoryMb: number;
  };
}

/** A finished sweep. */
export interface Run {
  summary: RunSummary;
  results: ModelResult[];
  points?: PointResult[];
  bins?: BinResult[];
}
