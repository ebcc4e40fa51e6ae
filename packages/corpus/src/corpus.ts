import type { Log, Problem } from './problems.ts';

export const MODALITIES = ['text', 'audio', 'face'] as const;
export type Modality = (typeof MODALITIES)[number];

export type PerModality<T> = Partial<Record<Modality, T>>;

export const perModality = <T>(
  modalities: readonly Modality[],
  valueOf: (modality: Modality, place: number) => T,
): PerModality<T> =>
  Object.fromEntries(modalities.map((modality, place) => [modality, valueOf(modality, place)]));

/** Seconds on the recording's audio clock. */
export interface Span {
  start: number;
  end: number;
}

/** Where an utterance lies in an audio, video or OpenFace file. */
export interface Excerpt {
  file: string;
  /** Seconds on the file's own clock. Absent: the whole file. */
  span?: Span;
  /** No other row names this file, so it may be a clip that is cut already. */
  alone: boolean;
}

export interface Sound extends Excerpt {
  /** From 0. Absent: the channels are averaged. */
  channel?: number;
  /** Where to keep what ffmpeg decodes, if the file needs it. */
  copy?: string;
  /** Where to keep this channel at 16 kHz, if the file is not that already. */
  mono?: string;
}

export interface Utterance {
  id: string;
  /** Where it was read, for messages. */
  file: string;
  row: number;
  /** Folds keep a group together. Empty if the corpus names no groups. */
  group: string;
  /** Utterances of one recording share a clock and a room. */
  recording: string;
  speaker?: string;
  /** Empty if the row has none; a sweep refuses that, an audit does not. */
  label: string;
  text?: string;
  span?: Span;
  /** Another speaker talks during part of it. */
  overlapped?: boolean;
  audio?: Sound;
  /** Its file is a video if the study has a tracker. `seat` is the speaker's, from 0 at image left, of `seats` in all. */
  face?: Excerpt & { seat?: number; seats: number };
  /** What each recogniser heard, in the order of `Corpus.recognisers`. */
  heard: (string | undefined)[];
  /** Every cell of the row, by canonical column name. */
  cells: Record<string, string>;
}

export interface Recogniser {
  name: string;
  /** The added-noise level of the audio that it was given; Infinity for the recording itself. */
  snr: number;
}

/** Ready-made features, a row for each utterance in order. An utterance with none has a row of NaN. */
export interface Vectors {
  /** In order of name, with numbers by their value. The columns of an array are f0, f1 and so on. */
  names: string[];
  width: number;
  values: Float32Array;
}

export interface Corpus {
  utterances: Utterance[];
  /** The rows that `where` or their labels leave out. Their talk is still in the recordings. */
  leftOut: Utterance[];
  /** In code-point order. */
  classes: string[];
  /** What must be settled before the labels can be learned. Rows in doubt have no label. */
  labelProblems: Problem[];
  /** How many utterances have no label because nobody gave them one. */
  uncoded: number;
  recognisers: Recogniser[];
  faces: { speaker?: Vectors; listener?: Vectors };
  /** By WER for text and by SNR for audio. */
  vectors: { text?: Map<number, Vectors>; audio?: Map<number, Vectors> };
  /** The tables, transcripts and feature files that were read. */
  sources: string[];
  /** Problems found so far, and notices for the user. */
  log: Log;
}

/** The members of `items` under each key, in order of first appearance. */
export function groupBy<T, K>(items: Iterable<T>, key: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const name = key(item);
    if (!groups.get(name)?.push(item)) groups.set(name, [item]);
  }
  return groups;
}

/** Numbers keys in the order in which they first come. */
export function numberIn<Key>(numbers: Map<Key, number>, key: Key): number {
  const known = numbers.get(key);
  if (known !== undefined) return known;
  numbers.set(key, numbers.size);
  return numbers.size - 1;
}

/** A function that works out each distinct argument's result once, as for the few values of a long column. */
export function memoised<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new Map<Key, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, compute(key));
    return values.get(key)!;
  };
}

/** As `lists.flat()`, which is tens of times slower. */
export function flatten<T>(lists: T[][]): T[] {
  const all: T[] = [];
  for (const list of lists) for (const item of list) all.push(item);
  return all;
}

export function concat(parts: Float32Array[]): Float32Array {
  const all = new Float32Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((at, part) => (all.set(part, at), at + part.length), 0);
  return all;
}

/** Orders text by code unit, which is the same on every machine. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

export const overlapOf = (a: Span, b: Span): number => Math.min(a.end, b.end) - Math.max(a.start, b.start);
